import json
import re


def filled(tester, statuses, **edits):
    """The round's tests as a CSV file."""
    tests = tester.tests()
    lines = ["Test ID;os;browser;payment;express;Status;Comment"]
    for test_id, status in statuses.items():
        values = dict(tests.get(test_id, tests[1])["values"]) | edits.get(f"T{test_id}", {})
        lines.append(";".join([f"T{test_id}", *values.values(), status, ""]))
    return "\r\n".join(lines)


def test_a_file_is_shown_first_and_each_odd_row_is_reported(tester):
    statuses = {1: "pass", 2: "FAILED", 3: "Passed", 4: "Done", 5: "", 99: "Passed"}
    file = filled(tester, statuses, T3={"payment": "Cash"})
    shown = tester.upload(file).text
    for words in ("2 tests to record", "payment is “Cash”", "T99", "“Done” means", "1 has no"):
        assert words in shown
    assert tester.statuses() == {}
    ids = tester.upload(file, record="true", word="Done", meaning="blocked").json()["ids"]
    assert tester.statuses() == {1: "passed", 2: "failed", 4: "blocked"}
    assert tester.tests()[1]["history"][0]["source"] == "filled.csv"
    assert tester.upload(file, record="true").json()["ids"] == []
    tester.do("withdraw/", ids=json.dumps(ids))
    assert tester.statuses() == {}


def test_a_file_replaces_only_the_outcome_that_the_user_saw_and_ticked(tester):
    file = filled(tester, {1: "Passed", 2: "Passed", 3: "Passed", 4: "Passed"})
    for test_id in (1, 2, 3):
        tester.mark(test_id, "blocked")
    ticks = re.findall(r'name="replace" id="\S+" value="(\S+)"', tester.upload(file).text)
    tester.mark(2, "failed")
    said = tester.upload(file, record="true", replace=ticks[:2]).json()["message"]
    assert tester.statuses() == {1: "passed", 2: "failed", 3: "blocked", 4: "passed"}
    assert "Left out: 2 that the round contradicts" in said
    assert tester.upload(file, replace_all="true").text.count(" checked") == 2


JUNIT = """<testsuite>
<testcase name="test_shop[T1]"/>
<testcase name="test_shop[T2]"><failure message="Wrong fee"/></testcase>
<testcase name="test_shop[T3]"><flakyFailure message="Timeout"/></testcase>
</testsuite>"""


def test_junit_xml_is_matched_by_id(tester):
    tester.upload(JUNIT, "report.xml", record="true")
    tests = tester.tests()
    assert tester.statuses() == {1: "passed", 2: "failed", 3: "passed"}
    assert (tests[2]["comment"], tests[3]["flaky"]) == ("Wrong fee", True)
    assert "Nothing to record" in tester.upload(JUNIT, "report.xml").text


def test_an_old_file_does_not_pass_a_test_that_has_changed(tester):
    fast = tester.holding(express="true")[0]
    tester.mark(fast, "passed")
    plan = tester.desk.get("rounds/1/plan.xlsx")
    tester.desk.edit("then High", "then Double")
    tester.desk.do("runs/1/update/")
    tester.do("move/")
    tester.upload(plan, "plan.xlsx", record="true")
    tester.upload(f"Test ID,Status\nT{fast},Passed", record="true")
    assert tester.statuses() == {}


def test_a_file_without_outcomes_says_so(tester):
    assert "no column holds outcomes" in tester.upload("Test ID,Owner\nT1,Kim").text.lower()


def test_the_plan_of_another_round_is_pointed_out(tester):
    tester.desk.do("rounds/", name="Release 2")
    for name, is_other in (("Release 1", False), ("Release 2", True)):
        shown = tester.upload("Test ID,Status\nT1,Passed", f"Shop - {name} - test plan.csv").text
        assert ("which is another round" in shown) == is_other


def test_a_plan_with_a_test_that_breaks_a_rule_reads_back(tester):
    tester.desk.edit("# browser", '"Mac only": # browser')
    tester.desk.do(break_rules="on")
    tester.do("move/")
    (breaking,) = (n for n, test in tester.tests().items() if test["brokenRule"] == "Mac only")
    tester.mark(breaking, "failed", comment="Safari was offered")
    shown = tester.upload(tester.desk.get("rounds/1/plan.xlsx"), "plan.xlsx").text
    assert "1 is already in the round" in shown
    assert shown.count(">Breaks rule") == 1
    report = tester.desk.get("rounds/1/report.html").decode()
    assert "may not enforce the rule" in report
    assert "invalid test" not in report
