import re
import threading
from pathlib import Path

import pytest
from hypothesis import given, settings

import citengine
from citengine import limits
from citengine.generators.registry import catalogue
from tests.citengine.faulty import survivors
from tests.citengine.strategies import systems

TEXT = 'Model M Parameters: "a, b": {"x y", z} n: [1 .. 2] Constraints: # "a, b" = z => n = 2 #'
MODEL = citengine.parse_model(TEXT)
VALID = [{"a, b": "x y", "n": 1}, {"a, b": "x y", "n": 2}, {"a, b": "z", "n": 2}]
INSTALLED = [entry.name for entry in catalogue() if not entry.missing]


def test_the_competitions_convention_needs_only_the_command(declare, tmp_path):
    declare("tool", """echo "$1" > seen; cat "$2" >> seen; printf '"a, b",n\nx y,1\nx y,2\nz,2'""")
    assert list(citengine.generate(MODEL, generator="tool")) == VALID
    assert (tmp_path / "seen").read_text() == f"2\n{TEXT}"


def test_no_shell_reads_the_arguments(declare, tmp_path):
    declare("tool", 'echo "$1" > seen', 'arguments = ["$(touch ran); {strength} *"]')
    with pytest.raises(citengine.CitError, match="wrote no tests"):
        citengine.generate(MODEL, generator="tool")
    assert (tmp_path / "seen").read_text() == "$(touch ran); 2 *\n"


@pytest.mark.parametrize(
    ("name", "script", "line"),
    [
        ("pict", r"printf 'p0\tp1\nv0\t1\nv0\t2\nv1\t2\n'", "model.txt /o:2"),
        (
            "acts",
            r"printf '# ACTS Test Suite Generation\n# Degree: 2\np0,p1\nv0,1\nv0,2\nv1,2\n' > $5",
            "-Ddoi=2 -Dmode=scratch -Doutput=csv model.txt output.txt",
        ),
        (
            "cagen",
            r"printf 'v0,v0\nv0,v1\nv1,v1\n'",
            "--instance model.txt --strength 2 --print --randomize",
        ),
        (
            "casa",
            r"printf '3\n0 2\n0 3\n1 3\n' > $2",
            "--output output.txt --constrain constraints.txt --seed 0 model.txt",
        ),
        ("medici", r"printf '3\n0 2 \n0 3 \n1 3 \n' > $4", "--m model.txt --o output.txt"),
    ],
)
def test_an_adapter_calls_its_program_and_reads_its_format(declare, tmp_path, name, script, line):
    declare(name, f'echo "$@" > seen; {script}')
    assert list(citengine.generate(MODEL, generator=name)) == VALID
    assert re.sub(r"/\S+/", "", (tmp_path / "seen").read_text()).strip() == line


def test_seeds_reach_a_program_and_come_first_in_its_suite(declare, tmp_path):
    declare("pict", r"cat ${3#/e:} > seen; printf 'p0\tp1\nv0\t1\nv0\t2\nv1\t2\n'")
    suite = citengine.generate(MODEL, seeds=[{"a, b": "z"}], generator="pict")
    assert (tmp_path / "seen").read_text() == "p0\tp1\nv1\t\n"
    assert list(suite) == [VALID[2], *VALID[:2]]


def test_a_comma_in_a_name_is_quoted_among_the_seeds(declare):
    declare("tool", 'cat "$3"', 'seed_arguments = ["{seeds}"]')
    assert list(citengine.generate(MODEL, seeds=VALID, generator="tool")) == VALID


@pytest.mark.parametrize(
    ("script", "output", "message"),
    [
        ("echo no licence >&2; exit 3", "table", "tool exited with status 3. no licence"),
        ("kill -KILL $$", "table", "ended by a signal"),
        (r"printf '\0\0\0'", "table", "Its output cannot be read"),
        (r"printf '2\n0 2\n'", "numbers", "announces 2 tests, and has 1"),
        (r"printf '1\n0 9\n'", "numbers", "9 is no value"),
        ("echo []", "json", "cannot be read as json"),
        (r"printf 'n\n7\n'", "table", "is invalid"),
    ],
)
def test_a_programs_failure_is_a_message(declare, script, output, message):
    declare("tool", script, f'output = "{output}"')
    with pytest.raises(citengine.CitError, match=re.escape(message)):
        citengine.generate(MODEL, generator="tool")


def test_a_flood_is_cut_off(declare, pids, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_BYTES", 1_000_000)
    declare("tool", "echo $$ > $PIDS; exec yes")
    with pytest.raises(citengine.CitError, match="more than the limit of 1 MB"):
        citengine.generate(MODEL, generator="tool")
    assert survivors(pids) == []


def test_stopping_a_run_ends_the_program_and_its_helpers(declare, pids):
    class Started(threading.Event):
        def is_set(self):
            return pids.exists()

    declare("tool", "sleep 600 & echo $$ $! > draft; mv draft $PIDS; wait")
    with pytest.raises(citengine.CancelledError):
        citengine.generate(MODEL, generator="tool", stop=Started())
    assert survivors(pids) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[tool]\ncommand = ", "generators.toml: Invalid value"),
        ("[tool]\ncommand = x\n", "generators.toml:2:11: Invalid value"),
        ("command = 'x'", "needs a table"),
        ("[tool]\ncomand = 'x'", "[tool]: command: Field required"),
        ("[tool]\ncommand = 'x'\nmodel = 'xml'", "[tool]: model: Input should be 'ctwedge'"),
        ("[tool]\ncommand = ['x', '{modle}']", "no placeholder {modle}"),
        ("[tool]\ncommand = 'x'\nadapter = 'jenny'", "no adapter 'jenny'"),
        ("[tool]\ncommand = 'x'\ntakes = ['seeds']", "needs {seeds}"),
        ("[default]\ncommand = 'x'", "Choose another name"),
        ("\ufeff[tool]\r\ncommand = './absent'\r\n", "'./absent', is not an executable file"),
    ],
)
def test_a_wrong_declaration_is_explained(declare, tmp_path, text, message):
    (tmp_path / "generators.toml").write_text(text, "utf-8")
    with pytest.raises(citengine.CitError, match=re.escape(message)):
        citengine.generate(MODEL, generator="tool")


@pytest.mark.parametrize("name", ["pict", "casa", "coverwise", "covertable"])
def test_a_real_generator_covers_a_constrained_model(name):
    if name not in INSTALLED:
        pytest.skip(f"{name} is not installed.")
    model = citengine.load_model(Path(__file__).parents[2] / "cases" / "shop.ctw")
    seeds = citengine.generate(model, 1)[:2] if name != "casa" else []
    suite = citengine.generate(model, seeds=seeds, generator=name)
    assert suite[: len(seeds)] == seeds
    assert suite.notes == ()
    assert citengine.verify(model, suite).complete


@pytest.mark.parametrize("name", ["pict", "coverwise"])
@settings(max_examples=settings().max_examples // 2)
@given(systems(parameters=(2, 3)))
def test_a_real_generator_finds_just_the_valid_tests(name, system):
    if name not in INSTALLED:
        pytest.skip(f"{name} is not installed.")
    suite = citengine.generate(system.model, len(system.domains), generator=name)
    assert {frozenset(t.items()) for t in suite} == {frozenset(t.items()) for t in system.valid}
