"""The form view, in a real browser."""

import pytest
from playwright.sync_api import expect

from citengine import parse_model
from citengine.model import meaning_digest
from tests.citweb.support.form import Form

pytestmark = pytest.mark.slow

SHOP = """Model Shop
Parameters:
  browser : { Chrome, Safari }  // by share
  device  : { Phone, Android }
  guest   : Boolean
Constraints:
  # browser = Safari => device != Android #
  # guest => (browser = Chrome <=> device = Phone) #
"""


@pytest.fixture
def prefers_text():
    return False


def test_a_part_of_the_quote_model_is_built_without_an_operator(page, editor):
    form = Form(page)
    page.goto("/")
    page.get_by_role("button", name="New project").click()
    page.get_by_role("button", name="Start empty").click()
    form.paste("vehicle\tCar\tMotorcycle\tVan\r\nclaims\t0\t1\t3\r\n")
    expect(form.notice).to_contain_text("2 parameters, with the names down the side")
    page.keyboard.type("age\nyoung, adult\n16\n\nat fault?\n")
    form.row("at fault?").get_by_role("button", name="true / false").click()
    form.value("age", "young", ends=(17, 24))
    form.value("age", "adult", ends=(25, 69))
    form.value("age", "16", invalid=True)
    form.when("at fault?", ("claims", "is more than", "0"))
    form.constraint([("vehicle", "is", "Van")], [("age", "must be at least", "25")], "BR-2 vans")
    form.result("premium")
    form.rule([("claims", "is", "3"), ("at fault?", "is", "true")], "Decline")
    form.rule([("any input is invalid",)], "Error")
    form.rule([], "Low")
    page.get_by_role("button", name="If any input is invalid").press("Alt+ArrowUp")
    page.get_by_role("button", name="Add a group").click()
    for name in ("vehicle", "claims", "age"):
        form.inset.get_by_label(name).check()
    page.keyboard.press("Control+Enter")

    expect(page.locator("#verdict")).to_have_text("No problems")
    expect(page.locator("#measures")).to_contain_text("Feasible combinations")
    expect(page.locator("#measures")).to_contain_text("under Plan")
    page.locator("#plan-options summary").click()
    page.get_by_label("Test each invalid input once").check()
    expect(page.locator("#measures")).not_to_contain_text("under Plan")
    expect(page.get_by_role("heading", name="No suite yet")).to_be_visible()
    wanted = """Model Quote Parameters:
      vehicle : { Car, Motorcycle, Van }  claims : { 0, 1, 3 }
      age : { young = 17 .. 24, adult = 25 .. 69, ~16 }
      "at fault?" : Boolean when claims > 0
    Constraints: "BR-2 vans": # vehicle = Van => age >= 25 #
    Relations: { vehicle, claims, age } strength 3
    Results: premium:
      if invalid then Error
      else if claims = 3 && "at fault?" then Decline
      else Low"""
    assert meaning_digest(parse_model(editor.text())) == meaning_digest(parse_model(wanted))


def test_edits_share_an_undo_take_the_seeds_along_and_survive_a_colleague(
    page, new_page, open_model, editor
):
    form = Form(page)
    open_model(SHOP)
    page.get_by_role("tab", name="Seeds").click()
    page.get_by_role("button", name="Paste from a spreadsheet").click()
    page.get_by_label("Table to paste").fill("browser,guest\nSafari,false")
    page.get_by_role("button", name="Add rows").click()
    seeds = page.locator("#seeds")
    expect(seeds).to_contain_text("1 partial")
    page.get_by_role("radio", name="Form", exact=True).check()

    form.value("browser", "Safari", name="Safari 17")
    form.row("guest").get_by_label("Name of the parameter").fill("not signed in")
    page.keyboard.press("Enter")
    expect(form.root).to_contain_text('"not signed in" => (browser = Chrome')
    expect(form.root).to_contain_text("If browser is Safari 17, then device must not be Android")
    expect(seeds.get_by_role("gridcell", name="Safari 17")).to_be_visible()
    expect(seeds.get_by_role("columnheader", name="not signed in")).to_be_visible()
    page.keyboard.press("Control+z")
    expect(seeds.get_by_role("columnheader", name="guest")).to_be_visible()
    editor.show()
    page.locator("#editor .ace_scroller").click()
    page.keyboard.press("Control+z")
    expect(seeds.get_by_role("gridcell", name="Safari", exact=True)).to_be_visible()
    assert editor.text() == SHOP

    page.get_by_role("radio", name="Form", exact=True).check()
    form.row("device").get_by_role("button", name="Android").press("Delete")
    expect(page.get_by_role("dialog")).to_contain_text("If browser is Safari, then device")
    page.get_by_role("button", name="Delete it alone").click()
    expect(form.root.locator(".row-problems .error")).to_contain_text("has no value 'Android'")
    expect(page.locator("#problems .muted:visible")).to_have_text("Constraint 1")
    form.notice.get_by_role("button", name="Undo").click()
    expect(form.root.locator(".row-problems .error")).to_have_count(0)

    form.value("browser", "Chrome", name="Edge")
    form.row("browser").get_by_label("Add a value").fill("Chrome")
    page.keyboard.press("Enter")
    expect(form.notice).to_contain_text("“Chrome” is the old name of “Edge”")

    # A colleague puts a constraint above the one that is open here.
    page.get_by_role("button", name="If browser is Safari").click()
    form.inset.get_by_label("Name").fill("No Safari on")
    expect(page.locator("#save-state")).to_have_text("Saved")
    other = new_page()
    other.goto(page.url)
    other.evaluate("ace.edit('editor').session.insert({ row: 6, column: 0 }, '  # !guest #\\n')")
    expect(form.root).to_contain_text("guest must be false")
    page.keyboard.type(" Android\n")
    expect(other.locator("#editor")).to_contain_text('"No Safari on Android": # browser = Safari')
    assert "  # !guest #\n" in editor.text()

    # What is being typed stays when its parameter goes.
    form.row("guest").get_by_label("Add a value").fill("maybe")
    other.evaluate("ace.edit('editor').session.doc.removeFullLines(4, 4)")
    expect(form.row("guest")).to_contain_text("renamed or deleted while you were typing")
    expect(form.row("guest").get_by_label("Add a value")).to_have_value("maybe")


def test_a_pict_model_is_offered_conversion(page, open_model):
    open_model("os: Windows 11, Linux\nsize: 1, 2\n", "m.pict")
    page.get_by_role("radio", name="Form", exact=True).check()
    page.get_by_role("button", name="Convert to CTWedge").click()
    expect(Form(page).row("os")).to_contain_text("Windows 11")
