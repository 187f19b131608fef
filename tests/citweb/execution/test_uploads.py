import io
import json
import re

import openpyxl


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
    for words in (
        "2 tests to record",
        "payment is “Cash”",
        "T99",
        "“Done” means",
        "1 is not executed",
    ):
        assert words in shown
    assert tester.statuses() == {}
    ids = tester.upload(file, record="true", word="Done", meaning="blocked").json()["ids"]
    assert tester.statuses() == {1: "passed", 2: "failed", 4: "blocked"}
    assert tester.tests()[1]["history"][0]["source"] == "filled.csv"
    assert tester.upload(file, record="true").json()["ids"] == []
    tester.do("withdraw/", ids=json.dumps(ids))
    assert tester.statuses() == {}


def test_a_remark_in_a_status_and_the_testers_name_are_kept(tester):
    file = "Test ID,Status,Comment,Tested by\nT1,Failed (see BUG-7),Slow,Zoë\nT2,Passed.,,"
    tester.upload(file, record="true")
    said = [tester.tests()[test_id]["history"][0] for test_id in (1, 2)]
    assert [(each["status"], each["comment"], each["source"]) for each in said] == [
        ("failed", "Failed (see BUG-7)\nSlow", "filled.csv, executed by Zoë"),
        ("passed", None, "filled.csv"),
    ]
    assert tester.upload(file, record="true").json()["ids"] == []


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


def test_a_renamed_plan_of_another_round_is_known_by_its_heading(tester):
    tester.desk.do("rounds/", name="Release 2")
    for number, is_other in ((1, False), (2, True)):
        shown = tester.upload(tester.desk.get(f"rounds/{number}/plan.xlsx"), "final.xlsx").text
        assert ("which is another round" in shown) == is_other


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_every_guess_about_a_file_can_be_corrected(tester):
    book = openpyxl.Workbook()
    for title, status in (("First", "Failed"), ("Retest", "Passed")):
        sheet = book.create_sheet(title)
        sheet.append(["Test ID", "Status"])
        sheet.append(["T1", status])
    assert '<option value="Retest">' in tester.upload(saved(book), "a.xlsx").text
    tester.upload(saved(book), "a.xlsx", sheet="Retest", record="true")

    russian = "Test ID;Status;Comment\nT2;Failed;Ошибка".encode("cp1251")
    assert "reads “Ошибка”" in tester.upload(russian, encoding="windows-1251").text
    assert 'name="encoding"' in tester.upload(russian, encoding="utf-8", record="true").text
    tester.upload(russian, encoding="windows-1251", record="true")
    assert tester.tests()[2]["comment"] == "Ошибка"

    japanese = "Test ID;Status;Comment\nT2;Failed;失敗、再試行".encode("cp932")
    assert 'name="encoding"' in tester.upload(japanese).text

    odd = "Build|Owner\nID|Mine\nT3|n/a\nT4|OK"
    assert 'name="header_row"' in tester.upload(odd).text
    chosen = {"delimiter": "|", "header_row": 2, "status_column": "Mine"}
    shown = tester.upload(odd, **chosen).text
    assert "“n/a” means" in shown
    assert "“OK” means" in shown
    tester.upload(odd, **chosen, word=["n/a", "OK"], meaning=["blocked", "untested"], record="true")
    assert tester.statuses() == {1: "passed", 2: "failed", 3: "blocked"}


def test_a_value_typed_over_in_the_steps_is_an_edit_and_a_note_or_a_rewording_is_none(tester):
    tester.desk.edit("Results:", "Steps:\n  - Start {os}.\n  - Pay by {payment} now.\nResults:")
    book = openpyxl.load_workbook(io.BytesIO(tester.desk.get("rounds/1/plan.xlsx")))
    rows = {row[0].value: row for row in book.active.iter_rows()}
    steps, status = ([c.value for c in rows["Test ID"]].index(t) for t in ("Steps", "Status"))
    for label in ("T1", "T2", "T3"):
        rows[label][status].value = "Passed"
    rows["T1"][steps].value = re.sub(r"by \w+", "by Cash", rows["T1"][steps].value)
    rows["T2"][steps].value += " Took a while."
    tester.desk.edit("Start {os}", "Boot {os}")
    assert "step 2 is “Pay by Cash now.”" in tester.upload(saved(book), "plan.xlsx").text
    tester.upload(saved(book), "plan.xlsx", record="true")
    assert tester.statuses() == {2: "passed", 3: "passed"}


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
