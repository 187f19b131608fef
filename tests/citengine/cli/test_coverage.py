import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from citengine import CitError, load_model, verify
from citengine.cli import app

CASES = Path(__file__).parents[2] / "cases"
MODEL, SUITE = CASES / "shop.ctw", CASES / "shop-seeds.csv"


def run(*options):
    arguments = map(str, ["coverage", MODEL, SUITE, *options])
    result = CliRunner().invoke(app, list(arguments), catch_exceptions=False)
    assert result.exit_code == 0
    return result


def test_the_review_gives_the_verdict_the_curve_and_the_weakest_parameters():
    lines = [" ".join(line.split()) for line in run().stdout.splitlines()]
    assert lines[0].startswith("Not complete at strength 2: 21 of 97 feasible pairs")
    assert "By row: 7 and 8." in lines[1]
    assert {"1 10.3% 3.5% ####", "12.5% browser × items (2 of 16 pairs)"} <= set(lines)


def test_json_has_the_whole_curve():
    fields = json.loads(run("--json").stdout)
    assert fields["curves"][0] == {
        "strength": 2,
        "feasible": 97,
        "covered": [0, 10, 11, 21, 21, 21],
    }
    assert fields["weakest"][0] == {
        "parameters": ["browser", "items"],
        "covered": 2,
        "feasible": 16,
    }


@pytest.mark.parametrize("cut", [("--tests", 2), ("--percent", 11)])
def test_a_cut_is_written_with_a_warning(tmp_path, cut):
    assert "cut to 2 of its 5 tests" in run(*cut, "-o", tmp_path / "cut.md").stderr
    report = verify(load_model(MODEL), tmp_path / "cut.md")
    assert (report.tests, report.covered) == (2, 11)


@pytest.mark.parametrize(
    ("text", "name", "value"),
    [("", None, None), ("OS", "os", None), ("os = linux", "os", "Linux"), ("=Card", None, "Card")],
)
def test_a_filter_lists_the_missing_tuples_that_pass(text, name, value):
    expected = [
        found
        for found in verify(load_model(MODEL), SUITE).missing_tuples
        if any(name in (None, n) and value in (None, v) for n, v in found.items())
    ]
    fields = json.loads(run("--missing", text, "--json").stdout)
    assert fields == {"missing": len(expected), "missing_tuples": expected}


@pytest.mark.parametrize(
    ("other", "answer"),
    [
        ("guest=yes", "Covered by 1 test: 2."),
        ("os=Linux", "Infeasible: 'browser = Safari => os = macOS' (line 9) forbids it."),
        ("os=macOS", "Missing: "),
    ],
)
def test_a_pair_is_explained(other, answer):
    assert run("--pair", "browser=safari", other).stdout.startswith(answer)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--pair", "browsr=Edge", "os=Linux"], "Did you mean 'browser'"),
        (["--pair", "browser", "os=Linux"], "It has Chrome, Firefox"),
        (["--pair", "os=macOS", "os=Linux"], "two different parameters"),
        (["--missing", "os=Linx"], "Did you mean 'Linux'"),
        (["--tests", 1, "--percent", 5], "not both"),
        (["-o", "report.pdf"], r"\.html"),
    ],
)
def test_a_mistaken_option_is_refused_with_the_cause(options, message):
    with pytest.raises(CitError, match=message):
        run(*options)


def test_a_table_with_each_negative_value_once_needs_the_option_and_is_told_so(tmp_path):
    model, table = CASES / "quote.ctw", tmp_path / "quote.csv"

    def command(*words):
        return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)

    command("generate", model, "--negative-tests", "once", "--break-rules", "-o", table)
    untold = command("verify", model, table)
    assert untold.exit_code == 1
    assert "With --negative-tests once, this suite is complete." in untold.stderr
    told = command("verify", model, table, "--negative-tests", "once")
    assert told.exit_code == 0
    assert "Broken on purpose, by 7 tests: 'BR-" in told.stdout
    pair = ["coverage", model, table, "--negative-tests", "once", "--pair", "vehicle=Van"]
    assert command(*pair, "age=16").stdout.startswith("Not needed: age = 16 is an invalid input.")
    assert "(BR-2 vans from 25) forbids it" in command(*pair, "age=20").stdout
