import io
from pathlib import Path

import openpyxl
from playwright.sync_api import expect

from tests.browser import PATIENCE_MS
from tests.citweb.support.form import Form

QUOTE = (Path(__file__).parents[2] / "cases" / "quote.ctw").read_text()
STEPS = """Steps:
  - Choose {vehicle}, and enter {age}.
  - Press Quote.
    expect: The premium is {premium}.
"""
FEE = """Model M
Parameters:
  os : { Linux, Mac }
  guest : Boolean
Results:
  fee:
    otherwise Low
Steps:
  - Pay.
    expect: It costs {fee}.
"""
INVALID = {"16", "100", "-1", "499", "150001", "Malformed", "Blank"}
MOST_ROUNDS = 12


def start_round(page, open_model, finish_run, text):
    open_model(text)
    finish_run()
    page.get_by_role("tab", name="Execution").click()
    page.get_by_role("button", name="Start a round").click()
    page.get_by_role("dialog").get_by_label("Name").fill("Release 1")
    page.keyboard.press("Enter")
    expect(page.locator("#round-test-title")).to_have_text("T1")


def download_plan(page):
    """The workbook, and each test's cells by their titles."""
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the plan").click()
    book = openpyxl.load_workbook(io.BytesIO(Path(download.value.path()).read_bytes()))
    rows = list(book.active.iter_rows())
    header = next(at for at, row in enumerate(rows) if row[0].value == "Test ID")
    titles = [cell.value for cell in rows[header]]
    return book, [dict(zip(titles, row, strict=True)) for row in rows[header + 1 :]]


def test_a_round_of_the_quote_model_names_a_planted_pair_and_triple(page, open_model, finish_run):
    start_round(page, open_model, finish_run, QUOTE + STEPS)
    expect(page.locator("#round-test-steps")).to_contain_text("Expected: The premium is")
    book, rows = download_plan(page)
    tests = [{title: str(cell.value) for title, cell in row.items()} for row in rows]
    valid = [test for test in tests if test["premium"] != "Error"]
    pair = {"usage": "Commute", "payment": "Monthly"}
    # A pairwise suite need not hold a given triple, so it is taken from one of the tests.
    host = next(test for test in valid if test["usage"] != "Commute" and test["postcode"] != "NI")
    triple = {name: host[name] for name in ("vehicle", "cover", "channel")}

    def fails(test):
        is_refused = not INVALID.isdisjoint(test.values())
        return not is_refused and any(fault.items() <= test.items() for fault in (pair, triple))

    for row, test in zip(rows, tests, strict=True):
        row["Status"].value = "Failed" if fails(test) else "Passed"
    book.create_sheet("Cover", 0).append(["Signed off by"])
    book.save(filled := io.BytesIO())
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload outcomes").click()
    chooser.value.set_files({"name": "plan.xlsx", "mimeType": "", "buffer": filled.getvalue()})
    for sheet, words in (
        ("Cover", "Row 1: Signed off"),
        ("Test plan", f"{len(tests)} tests to record"),
    ):
        page.get_by_role("dialog").get_by_label("Sheet").select_option(sheet)
        expect(page.get_by_role("dialog")).to_contain_text(words)
    page.get_by_role("button", name="Record").click()
    expect(page.locator("#round-tally")).to_contain_text(f"{sum(map(fails, tests))} failed")

    view = page.locator("[data-round-view=diagnosis]")
    for _ in range(MOST_ROUNDS):
        page.get_by_role("radio", name="Diagnosis").check()
        page.wait_for_selector("[data-round-view=diagnosis][aria-busy=false]", timeout=PATIENCE_MS)
        if "Nothing is left to execute" in view.inner_text():
            break
        view.locator("[data-adds]").click()
        waiting = page.locator("#round-tests [data-status='']:visible")
        expect(waiting.first).to_be_visible(timeout=PATIENCE_MS)
        for test_id in waiting.evaluate_all("(rows) => rows.map((row) => row.dataset.test)"):
            expect(page.locator("#round-test-title")).to_have_text(f"T{test_id}")
            cells = page.locator("#round-test-values :is(dt, dd)").all_text_contents()
            has_failed = fails(dict(zip(cells[::2], cells[1::2], strict=True)))
            page.keyboard.type("f\n" if has_failed else "p")
        expect(page.locator("#round-tally")).not_to_contain_text("not executed")
    expect(view).to_contain_text("Nothing is left to execute")
    named = [" and ".join(map(" = ".join, fault.items())) for fault in (pair, triple)]
    assert sorted(view.locator(".causes strong").all_inner_texts()) == sorted(named)


def test_two_people_mark_tests_at_once_and_lose_nothing(
    page, new_page, open_model, finish_run, console_errors
):
    start_round(page, open_model, finish_run, "Model M Parameters: a: {x, y, z} b: {u, v}")
    other = new_page()
    other.goto(page.url)
    comment, theirs = page.get_by_label("Comment", exact=True), other.locator("#round-comment")
    expect(other.locator("#round-test-title")).to_have_text("T1")

    # The key that follows an undo is for the test that was undone.
    page.keyboard.type("ppuf")
    expect(comment).to_be_focused()
    page.keyboard.type("popup blocked\nb\nb")
    page.keyboard.press("Control+z")
    expect(page.locator("#execution")).to_contain_text("Undone: T4")
    for each in (page, other):
        expect(each.locator("#round-tally")).to_have_text("1 passed1 failed1 blocked3 not executed")
    expect(page.locator("#round-test-title")).to_have_text("T4")

    other.locator("[data-test='2']").click()
    expect(theirs).to_have_value("popup blocked")
    other.keyboard.press("Home")
    page.keyboard.press("Home")
    page.keyboard.type("cSlow <b>page")
    theirs.fill("Fine for me")
    theirs.press("Enter")
    expect(page.locator("#round-test-history")).to_contain_text("Fine for me")
    expect(comment).to_have_value("Slow <b>page")
    comment.press("Enter")
    expect(page.locator("#round-troubles")).to_contain_text("to “Fine for me”")
    assert "409" in console_errors.pop()
    page.get_by_role("button", name="Record mine").click()
    expect(theirs).to_have_value("Slow <b>page")

    link = other.locator("#round-defect-link")
    for text, is_link in (("https://bugs.test/1", True), ("javascript:alert(1)", False)):
        page.get_by_label("Defect", exact=True).fill(text)
        page.keyboard.press("Enter")
        expect(other.locator("#round-defect")).to_have_value(text)
        expect(link).to_be_visible(visible=is_link)
    other.keyboard.press("f")
    expect(page.locator("#round-test-notes")).to_contain_text("Flaky")

    page.get_by_role("tab", name="Coverage").click()
    page.get_by_role("button", name="See what has passed").click()
    expect(page.get_by_role("radio", name="Progress")).to_be_checked()
    page.get_by_role("button", name="Actions for rounds").click()
    page.get_by_role("button", name="Delete this round").click()
    other.close()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_role("button", name="Start a round")).to_be_visible()


def test_a_result_renamed_in_the_form_keeps_its_steps_and_outcomes(page, open_model, finish_run):
    start_round(page, open_model, finish_run, FEE)
    page.locator("[data-mark=passed]").click()
    form = Form(page)
    page.get_by_role("radio", name="Form", exact=True).check()
    form.row("fee").get_by_label("Name of the result").fill("price")
    page.keyboard.press("Enter")
    form.row("price").get_by_role("button", name="Otherwise Low").click()
    form.inset.get_by_role("combobox", name="Expected result").fill("Little")
    form.done()
    finish_run()
    page.get_by_role("tab", name="Execution").click()
    expect(page.locator("#round-test-steps")).to_contain_text("It costs Low.")
    page.get_by_role("button", name="Use it in this round").click()
    page.get_by_label("“Little” is only a new name").check()
    page.get_by_role("button", name="Use the new suite").click()
    expect(page.locator("#round-test-steps")).to_contain_text("It costs Little.")
    expect(page.get_by_role("option", name="Passed T1")).to_be_visible()
