"""Classes, N/A and expected results in the Suite tab and the Seeds tab."""

import re

from playwright.sync_api import expect

MODEL = """Model Cover
Parameters:
  age     : { young = 17 .. 24, adult = 25 .. 69 }
  claims  : { 0, 1, 3 }
  atFault : Boolean when claims > 0
Constraints:
  "BR-2": # claims = 3 => age >= 25 #
Results:
  premium:
    if claims = 3 && age = young then Decline
    else if claims > 0 then High
"""
SEEDS = [
    {"age": "20", "claims": "0"},
    {"age": "30", "claims": "0", "atFault": "yes"},
    {"age": "21", "claims": "3", "atFault": "no"},
]


def test_members_are_stored_exported_and_carried_over(desk):
    desk.save(model_text=MODEL)
    desk.seed(SEEDS)
    desk.do()
    first = desk.tests()
    assert list(first["T1"].values()) == ["20", "0", "N/A", ""]
    assert "It breaks this constraint: BR-2" in desk.text("suite/")
    assert desk.imported(desk.get("project.citweb")).tests() == first
    desk.edit("young = 17 .. 24", "young = 18 .. 24")
    desk.edit("25 .. 69", "25 .. 60")
    desk.do("runs/1/update/")
    now = desk.tests()
    moved = {"17": "18", "69": "60"}
    assert any(test["age"] in moved for test in first.values())
    for label, test in first.items():
        assert now[label] == test | {"age": moved.get(test["age"], test["age"])}


def test_seeds_name_their_classes_in_a_language_that_has_none(desk):
    desk.save(model_text=MODEL)
    desk.seed(SEEDS)
    desk.do("model/convert/?language=pict")
    assert [seed["age"] for seed in desk.seeds] == ["young", "adult", "young"]


def test_a_test_that_breaks_a_rule_is_marked_and_reaches_no_result(desk):
    desk.save(model_text=MODEL.replace("Decline", "Rejected"))
    desk.seed([])
    desk.do(break_rules="on")
    page = desk.get("suite/").decode()
    assert page.count('aria-label="Breaks a rule" title="It breaks BR-2 on purpose"') == 1
    assert "No test expects “Rejected”" in page


def test_a_tester_reads_seeds_and_results(page, open_model, finish_run):
    open_model(MODEL)
    page.get_by_role("tab", name="Seeds").click()
    page.evaluate(
        "text => navigator.clipboard.writeText(text)",
        "age\tclaims\tatFault\n20\t0\t\n30\t0\tyes\n21\t3\tno\n",
    )
    page.keyboard.press("Control+v")
    expect(page.locator("#seed-counts")).to_contain_text("1 valid2 in conflict")
    expect(page.locator("#seed-grid .not-applicable")).to_have_count(1)
    for reason in ("atFault must be N/A here: it applies only when claims > 0.", "(BR-2)"):
        page.get_by_role("button", name="2 in conflict").click()
        expect(page.locator("#seed-details")).to_contain_text(reason)

    finish_run()
    suite = page.locator("#suite")
    rows, counts = suite.locator("tbody tr"), suite.locator(".result-counts")
    expect(suite.locator(".suite-head")).to_contain_text("2 without an expected result")
    expect(counts).to_contain_text("No test expects “Decline”")
    counts.get_by_role("button", name="Show them").click()
    expect(rows).to_have_text([re.compile("N/A.*not settled")] * 2)
    high = counts.get_by_role("button", name="High")
    high.click()
    expect(rows).to_have_count(int(high.locator("strong").inner_text()))

    suite.get_by_role("button", name="Clear all").click()
    suite.get_by_role("button", name="Filter", exact=True).click()
    suite.get_by_label("Column to filter by").select_option(label="age")
    suite.get_by_role("checkbox", name="young").check()
    expect(rows.locator("td:nth-child(4)")).to_have_text(["20", "21", "17"])
