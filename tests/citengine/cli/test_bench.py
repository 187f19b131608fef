import re
import subprocess
import sys
from pathlib import Path

import pytest

import citengine
from citengine.generators import Request
from citengine.options import Options

pytestmark = [pytest.mark.slow, pytest.mark.posix, pytest.mark.usefixtures("declare")]

MANUAL = (Path(__file__).parents[3] / "docs" / "bench.md").read_text("utf-8")


def test_a_campaign_on_synthetic_models_is_run_and_reported(run, folder):
    assert run("bench synthesize models --category boolc --count 2").status == 0
    done = run("bench run models -g default:effort=fast -g pmedici --folder c -o a.xlsx -o a.html")
    assert (done.status, done.err) == (0, "")
    assert re.search(r"pmedici +2 +2 +2 +0", done.out)
    assert "<svg" in (folder / "a.html").read_text("utf-8")
    assert run("bench report c").out == run("bench resume c").out == done.out


def test_an_experiment_prints_table_ii_and_its_tests(run):
    done = run("experiment tscp shop.ctw -r 2")
    assert done.status == 0
    assert re.search(r"pmedici +RQ1: size +1 +0 +0", done.out)


def test_an_assumed_encoding_is_said(run, folder):
    (folder / "old.pict").write_bytes("Größe: S, M\nFarbe: rot, grün".encode("cp1252"))
    assert "Windows-1252 is assumed" in run("bench run old.pict --match none").err


def test_growth_has_a_row_for_each_shape(run):
    out = run("bench growth --parameters 5 --parameters 10 --seeds 30").out
    assert re.findall(r"(\d+) +(\d+) +success", out) == [("5", "0"), ("10", "0"), ("50", "30")]


def test_uniform_models_are_made_from_a_table_of_records(run, folder):
    table = folder / "best.csv"
    table.write_text("Strength,Values,Parameters,Tests,Source\n2,3,4,9,a\n3,2,4,4,b\n")
    out = run("bench uniform best.csv -g default:effort=fast").out
    assert re.search(r"default:effort=fast +2 +1.414 +0 +1 +1", out)
    assert "larger on v2_k4 t=3 (8 against 4). The worst ratio of default:effort=fast is 2.0" in out
    table.write_text("strength,values,parameters,tests\n2,3,4,9\n2,many,4,9\n")
    assert "best.csv:3:2: values: Input should be" in run("bench uniform best.csv").err


def test_a_missing_generator_is_listed_with_how_to_get_it(run):
    assert re.search(r"acts +no .*Get its jar", run("bench generators").out)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("bench run shop.ctw -g acts", "is not installed"),
        ("bench run shop.ctw -g default:efort=fast", "no option 'efort'"),
        ("bench run shop.ctw -g default:jobs=many", "jobs cannot be 'many'"),
        ("bench run shop.ctw -g default:time-limit=200", "always pass the time-out"),
        ("bench run shop.ctw -g default -g default", "named twice"),
        ("bench run shop.ctw --timeout nan", "--timeout: Input should be"),
        ("bench run shop.ctw --every 0", "--every: Input should be"),
        ("bench run shop.ctw --match (", "no regular expression"),
        ("bench run shop.ctw --match other", "No model fits"),
        ("bench run shop.ctw --where size>3", "The measures are"),
        ("bench run shop.ctw --feature dnf", "no feature 'dnf'"),
        ("bench run shop.ctw --tool acts", "need --published"),
        ("bench run shop.ctw --published shop-seeds.csv", "need a column for 'model'"),
        ("bench run shop.ctw -o report.pdf", "not '.pdf'"),
        ("bench run typo.ctw", "typo:"),
        ("bench uniform shop-seeds.csv", "need a column for 'strength'"),
        ("bench report .", "holds no campaign"),
        ("bench synthesize models --category X", "no category 'X'"),
        ("experiment tscp shop.ctw --share 2", "--share: Input should be"),
        ("experiment sinc shop.ctw -g tool", "does not support seeds"),
    ],
)
def test_bad_input_gets_a_message(run, declare, line, message):
    declare("tool", "")
    status, out, err = run(line)
    assert (status, out) == (2, "")
    assert message in err


def test_the_manuals_generator_works():
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], names := {})
    model = citengine.parse_model("Model M Parameters: a: Boolean b: [1 .. 3]")
    tests = names["Exhaustive"]().generate(Request(model, 2, (), Options(jobs=1)))
    assert citengine.verify(model, tests).complete


def test_reports_and_the_list_of_generators_load_no_numba():
    script = (
        "import sys, citengine.bench.reports.writing, citengine.generators.registry as r; "
        "r.catalogue(); sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
