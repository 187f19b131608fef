"""Posting outcomes, and reading the diagnosis."""

import pytest

from citweb.models import Outcome, Round

JUNIT = """<testsuite><testcase name="test_shop[T1]"/>
<testcase name="test_shop[T2]"><failure message="Wrong total"/></testcase></testsuite>"""
TWO = [{"id": "T1", "status": "passed"}, {"id": "T2", "status": "failed", "comment": "Wrong total"}]


@pytest.fixture
def post(script):
    def post(body, query="", status=200, name="nightly"):
        kind = "text/plain" if isinstance(body, str) else "application/json"
        return script.send("POST", f"/rounds/{name}/outcomes{query}", body, status, kind)

    script.run()
    return post


@pytest.mark.parametrize(
    "body",
    [
        [*TWO, {"id": "T3", "status": "skipped"}],
        JUNIT,
        "Test ID;Result;Comment\nt1;OK;\n2;FAIL;Wrong total",
    ],
    ids=["json", "junit", "table"],
)
def test_outcomes_start_a_round_and_can_be_sent_twice(post, body):
    first = post(body, name="release/1.2")
    assert [first[key] for key in ("recorded", "passed", "failed", "left_out")] == [2, 1, 1, []]
    assert post(body, name="Release/1.2") == first | {"recorded": 0}
    assert Round.objects.get().name == "release/1.2"
    said = Outcome.objects.values_list("test_id", "status", "comment")
    assert list(said) == [(1, "passed", None), (2, "failed", "Wrong total")]


def test_a_contradiction_records_nothing_until_a_side_is_chosen(post):
    post(TWO)
    news = [{"id": "T2", "status": "passed"}, {"id": "T3", "status": "passed"}]
    assert [each["place"] for each in post(news, status=409)["details"]] == ["T2"]
    assert Outcome.objects.count() == 2
    kept = post(news, "?winner=theirs")
    assert (kept["passed"], kept["failed"], kept["left_out"][0]["place"]) == (2, 1, "T2")
    replaced = post(news, "?winner=mine")
    assert (replaced["passed"], replaced["failed"], replaced["left_out"]) == (3, 0, [])


def test_what_is_left_out_is_listed(script, post):
    other = next(name for name in ("Edge", "Safari") if name != script.tests()["T2"]["browser"])
    same = {label: test["browser"] for label, test in script.tests().items()}
    rows = [f"T1,{same['T1']},pass", f"T2,{other},pass", "T99,Edge,pass", f"T3,{same['T3']},meh"]
    answer = post("\n".join(["Test ID,browser,Status", *rows]))
    assert answer["recorded"] == 1
    assert [each["place"] for each in answer["left_out"]] == ["T2", "T99", "meh"]


@pytest.mark.parametrize("body", [[{"id": "T99", "status": "passed"}], "<testsuite/>", "a,b\n1,2"])
def test_a_refusal_leaves_no_round_behind(script, post, body):
    post(body, status=422)
    assert "Posting outcomes" in script.get("/rounds/nightly/diagnosis", 404)["message"]


def test_a_round_with_an_older_suite_must_be_meant(script, post):
    post(TWO[:1])
    script.run(random_seed=1)
    assert post(TWO, status=409)["code"] == "other_suite"
    assert post(TWO, "?run=1")["run"] == 1
    assert script.get()["rounds"] == [{"name": "nightly", "run": 1}]


def test_follow_ups_lead_to_the_cause(script, post):
    tests, fault = script.tests(), {"browser": "Safari", "payment": "cash"}
    while tests:
        fails = {label for label, test in tests.items() if test.items() >= fault.items()}
        post([{"id": t, "status": "failed" if t in fails else "passed"} for t in tests])
        added = script.send("POST", "/rounds/nightly/follow-ups")["tests"]
        tests = {test["id"]: test["values"] for test in added}
    found = script.get("/rounds/nightly/diagnosis")
    assert [cause["combination"] for cause in found["causes"]] == [fault]
    assert len(found["causes"][0]["tests"]) == found["failed"]
    assert (found["open"], found["follow_ups"], found["waiting"]) == (0, 0, [])
