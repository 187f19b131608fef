import json
import re
from itertools import combinations

from citweb.execution.blocked import Candidate


def pairs(tests):
    return {pair for test in tests for pair in combinations(map(tuple, test["values"]), 2)}


def test_coverage_is_planned_executed_and_passed(tester):
    for test_id, status in enumerate(["passed", "passed", "passed", "failed", "blocked"], 1):
        tester.mark(test_id, status, comment=f"<b>{test_id}")
    tests = list(tester.tests().values())
    report = tester.desk.get("rounds/1/report.html").decode()
    for page in (tester.text("progress/"), report):
        assert "3 passed, 1 failed, 1 is blocked" in page
        for count in (len(tests), 4, 3):
            assert f"{len(pairs(tests[:count]))} of {len(pairs(tests))}, by {count} tests" in page
    assert "&lt;b&gt;4" in report
    assert "Complete and valid" not in report


def test_blocked_tests_are_replaced_and_the_rest_is_deferred(tester):
    every = pairs(tester.tests().values())
    tester.execute("blocked", os="Linux")
    assert re.search(r"Executed tests os = Linux \d+ 0", tester.text("replace/form/"))
    tester.do("replace/", unavailable='["os", "Linux"]')
    added = tester.tests(show="added")
    assert added
    assert not added.keys() & set(tester.holding(os="Linux"))
    left = every - pairs(t for t in tester.tests().values() if t["status"] != "blocked")
    assert left == {pair for pair in every if ("os", "Linux") in pair}
    assert f"{len(left)} pairs are deferred" in tester.text("progress/")
    assert "No test needs" in tester.do("replace/", unavailable='["os", "Linux"]').text


def test_a_value_that_blocks_many_tests_is_likeliest_though_one_test_had_it():
    many, one = Candidate("os", "Mac", 8, 1, False), Candidate("payment", "Card", 1, 0, False)
    assert many.likelihood > one.likelihood


def test_follow_ups_name_the_cause_and_then_cover_again_what_failed(tester):
    cause = {"os": "Mac", "payment": "Invoice"}
    every = pairs(tester.tests().values())
    for _ in range(8):
        tester.execute("failed", **cause)
        tester.do("follow-up/")
    text = tester.text("diagnosis/")
    assert "Confirmed cause os = Mac and payment = Invoice" in text
    assert "Nothing is left" in text
    left = every - pairs(tester.tests(show="passed").values())
    # Safari runs only on a Mac.
    assert left == {tuple(cause.items()), (("browser", "Safari"), ("payment", "Invoice"))}


def test_a_follow_up_says_why_and_can_be_removed_until_it_has_an_outcome(tester):
    tester.execute("failed", os="Mac", payment="Invoice")
    ids = tester.do("follow-up/").json()["added"]
    tester.desk.do("runs/1/update/")
    tester.do("move/")
    assert all(re.search("Narrows|cause", tester.tests()[n]["reason"]) for n in ids)
    outcome = tester.mark(ids[-1], "passed")
    assert "Withdraw that first" in tester.post("remove/", ids=json.dumps(ids)).text
    assert "of the suite" in tester.post("remove/", ids="[1]").text
    assert list(tester.tests(show="added")) == ids
    tester.do("withdraw/", ids=json.dumps(outcome))
    tester.do("remove/", ids=json.dumps(ids))
    assert not tester.tests(show="added")
    assert min(tester.do("follow-up/").json()["added"]) > max(ids)


def test_the_report_links_a_defect_and_names_its_tests_together(tester):
    for test_id, defect in enumerate(["https://bugs.test/7"] * 2 + ["javascript:alert(1)"], 1):
        tester.mark(test_id, "failed", defect=defect)
    report = tester.desk.get("rounds/1/report.html").decode()
    assert re.search(r'<td>T1, T2</td>\s*<td><a href="https://bugs.test/7"', report)
    assert 'href="javascript' not in report


def test_the_report_does_not_give_a_seeds_old_defect_for_a_new_failure(tester):
    tester.desk.seed([dict(tester.tests()[1]["values"]) | {"Defect": "OLD-1"}])
    tester.desk.do()
    tester.do("move/")
    tester.mark(1, "failed", defect="NEW-2")
    report = tester.desk.get("rounds/1/report.html").decode()
    assert ("NEW-2" in report, "OLD-1" in report) == (True, False)


def test_added_tests_and_later_runs_never_share_an_id(tester):
    tester.execute("blocked", os="Linux")
    tester.desk.post("runs/")
    assert "being generated" in tester.post("replace/", unavailable='["os", "Linux"]').text
    tester.desk.do("runs/2/cancel/")
    tester.do("replace/", unavailable='["os", "Linux"]')
    added = tester.tests(show="added")
    tester.desk.do("runs/1/raise/")
    assert not {f"T{n}" for n in added} & tester.desk.tests().keys()
    tester.do("move/")
    assert tester.tests(show="added") == added
    tester.desk.edit("  express :", "  gift : Boolean\n  express :")
    tester.desk.do("runs/3/update/")
    assert "not fit the new model" in tester.text("move/form/")
    tester.do("move/")
    assert not tester.tests(show="added")
