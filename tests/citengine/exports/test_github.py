import json

import pytest

from citengine import TableError, coverage, generate, parse_model
from citengine.exports import export
from citengine.suites import assign_ids

MODEL = parse_model("""Model Build
Parameters:
  os : { "ubuntu-latest", "say \\ héllo" }
  python : { 3.10, 3.9 }
  cache : Boolean
  size : { 1, 1234567890123456789 } when cache
Results:
  slow: if cache then no else yes
""")


def jobs(tests):
    data = export(tests, "github")
    assert data.count(b"\n") == 1
    (key, found), *others = json.loads(data).items()
    assert (key, others) == ("include", [])
    return found


def test_each_test_is_a_job_and_no_value_changes_on_the_way():
    suite = generate(MODEL)
    found = jobs(suite)
    assert [job["os"] for job in found] == [test["os"] for test in suite]
    assert {job["python"] for job in found} == {"3.10", "3.9"}
    assert {(job["cache"], job["size"], job["slow"]) for job in found} == {
        (True, 1, "no"),
        (True, "1234567890123456789", "no"),
        (False, None, "yes"),
    }


def test_a_job_has_its_tests_id():
    assert jobs(assign_ids(generate(MODEL)))[0]["Test ID"] == "T1"


def test_a_value_that_does_not_matter_is_still_given():
    suite = generate(parse_model("a: 1, 2, 3\nb: 1, 2, 3\nc: 1, 2"), dont_care=True)
    assert any(suite.free)
    assert jobs(suite) == list(suite)


@pytest.mark.parametrize(
    ("tests", "message"),
    [
        (lambda: generate(parse_model("Model M Parameters: a: [1..257]")), "--max-tests 256"),
        (
            lambda: generate(parse_model("Model M Parameters: a: {1} A: {2}")),
            "'a' from 'A'",
        ),
        (lambda: coverage.review(MODEL, [{"os": "ubuntu-latest"}]), "leaves 'python' open"),
        (lambda: coverage.review(MODEL, []), "has 0 tests"),
    ],
)
def test_what_github_would_refuse_is_refused_here(tests, message):
    with pytest.raises(TableError, match=message):
        export(tests(), "github")
