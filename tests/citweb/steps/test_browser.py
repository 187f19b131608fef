from openpyxl import load_workbook
from playwright.sync_api import expect

from citengine.steps import find_steps

MODEL = """Model Shop
Parameters:
  browser : { Chrome, ~Lynx }
  guest   : Boolean
"""
AWKWARD = """/*
Steps:
- hidden
*/
STEPS: // mine
  when: guest
Plain {browser}
    deeper, and a step
 1) Don't /* stop
      runs on
      // kept
    |
    | - not a step
  Expected result : this
  expect: and that
  * when: no condition
Constraints:
  # guest || !guest #
"""
READ = """async (text) => (await import("/static/js/steps/template.js")).readSection(text).steps
  .map(({ action, expected, condition }) => ({ action, expected, condition }))"""


def test_steps_are_written_without_syntax_previewed_and_handed_out(
    page, new_page, open_model, editor, finish_run, tmp_path
):
    open_model(MODEL)
    finish_run()
    page.get_by_role("tab", name="Steps").click()
    tab, preview = page.locator("#steps"), page.locator("#steps-preview")
    actions = tab.get_by_label("What to do")
    tab.get_by_role("button", name="Write the first step").click()
    page.keyboard.type("Open")
    tab.get_by_role("button", name="Insert a value").click()
    tab.get_by_role("button", name="browser").click()
    page.keyboard.type("\nSign in {gest}")
    expect(tab.locator(".step-problems").last).to_contain_text("Did you mean 'guest'?")
    actions.last.fill("Sign <b>in</b>")
    tab.get_by_role("button", name="Expected result").last.click()
    page.keyboard.type("A welcome")
    tab.get_by_role("button", name="Only if").last.click()
    tab.get_by_label("Parameter", exact=True).select_option("browser")
    tab.get_by_label("Value", exact=True).select_option("Chrome")
    tab.get_by_role("button", name="Done").click()
    expect(tab.locator(".sentence").last).to_have_text("browser is Chrome")
    assert editor.text() == MODEL + (
        "Steps:\n  - Open {browser}\n  - Sign <b>in</b>\n"
        "    expect: A welcome\n    when: browser = Chrome\n"
    )
    expect(preview.locator("li")).to_have_text(["Open Chrome", "Sign <b>in</b>Expected: A welcome"])
    preview.get_by_role("button", name="Previous test").click()
    expect(preview.locator("li")).to_have_text(["Open Lynx"])
    expect(preview).to_contain_text("Invalid input: browser = Lynx")

    # A colleague's new step goes above the one that is being typed in.
    other = new_page()
    other.goto(page.url)
    actions.last.focus()
    other.get_by_label("What to do").first.press("Enter")
    other.keyboard.type("Wait")
    expect(actions.nth(1)).to_have_value("Wait")
    page.keyboard.press("End")
    page.keyboard.type(" now")
    page.keyboard.press("Alt+ArrowUp")
    tab.get_by_role("button", name="Remove the step").first.click()
    expect(actions).to_have_count(2)
    tab.get_by_role("button", name="Undo").click()
    expect(other.get_by_label("What to do").nth(1)).to_have_value("Sign <b>in</b> now")

    actions.last.fill("Leave")
    page.get_by_role("tab", name="Suite").click()
    page.locator("#suite").get_by_role("button", name="Download").click()
    with page.expect_download() as download:
        page.locator("#suite .popup [data-download]").first.click()
    download.value.save_as(tmp_path / "plan.xlsx")
    cells = {cell for row in load_workbook(tmp_path / "plan.xlsx").active.values for cell in row}
    assert "1. Open Lynx\n2. Leave" in cells
    page.locator("#suite").get_by_role("button", name="Download").click()
    page.get_by_label("Mark invalid inputs").check()
    page.get_by_role("button", name="Copy", exact=True).click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert "browser = Lynx" in page.evaluate("navigator.clipboard.readText()")

    # The page reads a template as the engine does, and an edit changes nothing else.
    steps = [vars(step) for step in find_steps(MODEL + AWKWARD).steps]
    assert page.evaluate(READ, MODEL + AWKWARD) == steps
    page.get_by_role("tab", name="Steps").click()
    editor.replace(MODEL + AWKWARD)
    for index in (1, 3):
        steps[index]["action"] += "\nexpect: x\nResults:"
        actions.nth(index).fill(steps[index]["action"])
    assert [vars(step) for step in find_steps(editor.text()).steps] == steps
    assert "// kept" in editor.text()
    assert editor.text().endswith("Constraints:\n  # guest || !guest #\n")
