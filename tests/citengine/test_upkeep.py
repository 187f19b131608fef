"""Suites that are kept in files: pytest's cases, and the command that brings one up to date."""

import random
import shlex
from importlib import util

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import citengine
from citengine import OptionError, cli, exports, upkeep
from citengine.suites import numbered, read_suite_file
from tests.citengine.full_systems import random_full_system, random_full_tests

MODEL = """Model M Parameters: os: {Mac, Linux, ~DOS} guest: Boolean
Constraints: "R1": # os = Mac => guest #
Results: fee: if guest then 5 else 0
"""
SUITE = "os,guest,fee,Test ID\nMac,true,5,T1\nLinux,true,5,T2\nLinux,false,0,T4\nDOS,true,5,T5\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """It is below the working folder, and its name needs quotes."""
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "Ann's tests").mkdir()
    (folder / "m.ctw").write_text(MODEL)
    (folder / "s.csv").write_text(SUITE)
    return folder


def collected(folder, arguments=""):
    """Each case's values by its name."""
    (path := folder / f"module{len(list(folder.iterdir()))}.py").write_text(
        "from citengine.testing import parametrize\n"
        f"@parametrize('m.ctw', suite='s.csv', negative_tests='once', {arguments})\n"
        "def test(os, guest, fee, Breaks_rule): ..."
    )
    spec = util.spec_from_file_location("module", path)
    spec.loader.exec_module(module := util.module_from_spec(spec))
    return {case.id: case.values for case in module.test.pytestmark[0].args[1]}


def test_the_cases_are_the_files_tests_by_their_ids(folder):
    assert collected(folder) == {
        "T1": ("Mac", True, 5),
        "T2": ("Linux", True, 5),
        "T4": ("Linux", False, 0),
        "T5": ("DOS", True, 5),
    }


@pytest.mark.parametrize(
    ("model", "suite", "arguments", "words"),
    [
        (MODEL.replace("Linux,", "Linux, BSD,"), SUITE, "", "no longer covers the model"),
        (MODEL, SUITE + "Mac,false,0,T6\n", "", "the seeds have it: T6."),
        (MODEL.replace("Linux", "Li_nux"), SUITE, "", "the seeds have it: T2 and T4."),
        (MODEL.replace("then 5", "then 6"), SUITE, "", "out of date: T1, T2 and T5."),
        (MODEL.replace("guest:", "disk: {SSD} guest:"), SUITE, "", "Without a value"),
        (MODEL, SUITE.replace("T4", "T2"), "", "Without an ID of its own: T2."),
        (MODEL, SUITE + "Mac,true,5,T1\n", "", "Without an ID of its own: T1."),
        (MODEL, SUITE.replace("Test ID", "Note"), "", "--ids"),
        (MODEL, SUITE, "break_rules=True, strength=3, max_tests=9", "--break-rules"),
        (MODEL, SUITE, "seeds='seeds.csv'", "--seeds"),
        (MODEL, None, "", "does not exist"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*seeds.csv")
def test_collection_gives_the_command_that_mends_a_suite(folder, model, suite, arguments, words):
    (folder / "m.ctw").write_text(model)
    (folder / "seeds.csv").write_text("os,guest\nDOS,false\nMac,false\n")
    (folder / "s.csv").write_text(suite) if suite else (folder / "s.csv").unlink()
    with pytest.raises(pytest.Collector.CollectError, match=words) as stale:
        collected(folder, arguments)
    (line,) = (line for line in str(stale.value).splitlines() if line.startswith("    "))
    pasted = shlex.split(line)
    with pytest.raises(SystemExit, match="0"):
        cli.run(pasted[pasted.index("citengine") + 1 :])
    assert "T1" in collected(folder, arguments)


def test_a_test_that_breaks_a_rule_says_so(folder):
    lines = SUITE.replace("\n", ",\n").replace("ID,", "ID,Breaks rule") + "Mac,false,Rejected,T6,R1"
    (folder / "s.csv").write_text(lines)
    cases = collected(folder, "break_rules=True")
    assert (cases["T1"][3], cases["T6"]) == (None, ("Mac", False, "Rejected", "R1"))


def test_follow_ups_come_last_and_must_fit(folder):
    assert len(collected(folder, "follow_ups='f.csv'")) == 4
    (folder / "f.csv").write_text("Test ID,os,guest\nF1,DOS,false\n")
    assert collected(folder, "follow_ups='f.csv'").popitem() == ("F1", ("DOS", False, 0))
    for row in ("F1,Mac,false", "T1,DOS,false", "F1,DOS,"):
        (folder / "f.csv").write_text(f"Test ID,os,guest\n{row}\n")
        with pytest.raises(pytest.Collector.CollectError, match="Delete the file"):
            collected(folder, "follow_ups='f.csv'")


def test_what_no_command_could_repeat_is_refused(folder):
    with pytest.raises(OptionError, match="files alone"):
        collected(folder, "constraints=['guest']")


@settings(max_examples=settings().max_examples // 2)
@given(st.integers(0, 10**9), st.integers(1, 3), st.sampled_from(["pairs", "once"]), st.booleans())
def test_one_update_is_enough_whatever_became_of_the_model(seed, strength, negatives, breaking):
    rng = random.Random(seed)
    old, new = random_full_system(rng), random_full_system(rng)
    options = {"effort": "fast", "negative_tests": negatives, "break_rules": breaking}
    first = numbered(citengine.generate(old.model, strength, **options))
    tests = random_full_tests(rng, new, rng.randint(0, 3))
    options["seeds"] = [{n: "N/A" if c is None else c for n, c in t.items()} for t in tests]

    def updated(data):
        file = read_suite_file(data, new.model, header_row=1 + data.startswith(b"#"))
        update = citengine.update_file(new.model, file, strength, **options)
        return file, update, exports.suite_csv(update.suite, like=file)

    _, update, data = updated(exports.suite_csv(first))
    ids = zip(update.suite.ids, update.old_indexes, strict=True)
    assert all(n > len(first) if was is None else n == first.ids[was] for n, was in ids)
    file, update, again = updated(data)
    assert again.decode() == data.decode()
    assert list(upkeep._faults(file, update)) == []
    assert citengine.verify(new.model, file.table, strength, negative_tests=negatives).complete


def test_a_model_with_errors_is_shown_without_a_traceback(folder):
    (folder / "m.ctw").write_text(MODEL.replace("}", ""))
    with pytest.raises(pytest.Collector.CollectError, match=r"m\.ctw:1:"):
        collected(folder)


def test_a_misspelt_option_is_named(folder):
    with pytest.raises(OptionError, match="Did you mean 'follow_ups'"):
        collected(folder, "followups='f.csv'")


@pytest.mark.parametrize(("more", "is_suggested"), [("", True), ("BSD, ", False)])
def test_once_is_suggested_only_if_it_would_help(folder, more, is_suggested):
    model = citengine.parse_model(MODEL.replace("~", more + "~"), "m.ctw")
    with pytest.raises(citengine.TableError, match="no longer covers") as stale:
        upkeep.current_suite(model, folder / "s.csv", 2, None, {})
    assert ("negative_tests='once'" in str(stale.value)) == is_suggested


def test_a_last_column_that_goes_leaves_no_delimiter_behind():
    model = citengine.parse_model(MODEL)
    old = SUITE.replace("\n", ",\n").replace("ID,", "ID,Note").replace("T2,", "T2,Slow")
    file, plain = (read_suite_file(text.encode(), model) for text in (old, SUITE))
    suite = citengine.update_file(model, plain, negative_tests="once", effort="fast").suite
    assert exports.suite_csv(suite, like=file).decode() == SUITE
