"""The coverage of a table whose tests have been executed."""

import json

import pytest

from citengine import OptionError, coverage, parse_model

MODEL = "Model M Parameters: a: {x, y} b: {u, v} c: {p, q}"
TESTS = ["x,u,p", "x,v,q", "y,u,q", "y,v,p"]


@pytest.fixture
def review(run, folder):
    def review(statuses, options=""):
        (folder / "m.ctw").write_text(MODEL)
        rows = map(",".join, zip(TESTS, statuses, strict=True))
        (folder / "t.csv").write_text("\n".join(["a,b,c,Result", *rows]))
        return run(f"coverage m.ctw t.csv {options}").out

    return review


def test_failed_and_blocked_tests_come_before_the_word_complete(review, folder):
    statuses = ["OK", "fail", "Blocked", "Hm"]
    lines = review(statuses, "-o report.html").splitlines()
    verdict = "1 passed, 1 failed, 1 is blocked and 1 is not executed"
    assert lines[0] == f"Of 4 tests, {verdict}. The tests that passed cover 25%."
    assert "column 'Result'. Not understood there, and so not executed: 1 test." in lines[4]
    assert "Complete and valid" not in (folder / "report.html").read_text("utf-8")
    fields = json.loads(review(statuses, "--json"))["execution"]
    assert fields["covered"] == {"planned": 12, "executed": 6, "passed": 3}
    assert review(statuses, "--tests 2").startswith("Of 2 tests, 1 passed and 1 failed.")


def test_verify_says_what_passed_and_still_judges_the_plan(review, run):
    review(["OK", "fail", "Blocked", ""])
    status, out, _ = run("verify m.ctw t.csv")
    assert (status, "The tests that passed cover 25%." in out.splitlines()[0]) == (0, True)
    fields = json.loads(run("verify m.ctw t.csv --json").out)
    assert (fields["complete"], fields["execution"]["covered"]["passed"]) == (True, 3)


def test_a_plan_that_nobody_has_filled_in_has_no_outcomes(review):
    assert review(["", "Not run", "", ""]).startswith("Complete at strength 2")


@pytest.mark.parametrize("statuses", [[], ["great"]])
def test_each_test_needs_a_known_status(statuses):
    with pytest.raises(OptionError, match="a status for each"):
        coverage.review(parse_model(MODEL), [{"a": "x"}], statuses=statuses)
