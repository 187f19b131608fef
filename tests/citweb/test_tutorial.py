"""The tutorial, followed in a browser. It takes the tutorial's pictures on the way."""

import re
from itertools import dropwhile
from pathlib import Path

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.browser import PATIENCE_MS
from tests.citweb.support.form import Form

pytestmark = pytest.mark.slow

TUTORIAL = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text("utf-8")


class Reader:
    """Takes the steps in order. What a step quotes must be on the screen at its end."""

    def __init__(self, page, pictures):
        self.page, self.pictures = page, pictures
        self.step, *self.later = re.split(r"^## \d+\. ", TUTORIAL, flags=re.MULTILINE)[1:]

    def block(self):
        [text] = re.findall(r"```\n(.*?)\n```", self.step, re.DOTALL)
        return text

    def click(self, name, role="button"):
        assert f"**{name}**" in self.step
        self.page.get_by_role(role, name=re.compile(rf"^{name}( [\d.]\w*)?$")).click()

    def next_step(self, height=640):
        self.page.set_viewport_size({"width": 1280, "height": height})
        screen = self.page.locator("main")
        for quote in re.findall("“(.*?)”", self.step):
            words = r"\s+".join(map(re.escape, quote.split()))
            whole = re.compile(rf"(?<!\w){words}(?!\w)")
            expect(screen).to_contain_text(whole, use_inner_text=True, timeout=PATIENCE_MS)
        for name in re.findall(r"\(pictures/(.*?)\)", self.step):
            expect(self.page.locator("#save-state")).to_have_text("Saved")
            expect(self.page.locator(".spinner:visible")).to_have_count(0)
            expect(self.page.locator("#verdict")).to_have_text("No problems")
            self.page.mouse.move(0, 0)
            self.page.evaluate("document.activeElement.blur(); form.scrollTo(0, 0)")
            self.page.screenshot(path=self.pictures / name, animations="disabled")
        self.step = self.later.pop(0)


@pytest.fixture
def prefers_text():
    return False


def test_the_tutorial_leads_to_its_spreadsheet(page, finish_run, tmp_path):
    reader, form = Reader(page, tmp_path), Form(page)
    page.goto("/")
    reader.click("New project")
    reader.next_step()

    reader.click("Start empty")
    form.paste(reader.block())
    reader.next_step()

    form.value("order total", "small", ends=(1, 49))
    form.value("order total", "large", ends=(50, 500))
    form.value("order total", "0", invalid=True)
    form.when("use points", ("customer", "is", "Member"))
    reader.next_step()

    invoices = [("payment", "is", "Invoice")], [("customer", "must be", "Member")]
    form.constraint(*invoices, "Invoices are for members")
    reader.next_step(height=760)

    form.result("message")
    form.rule([("any input is invalid",)], "Refused")
    form.rule([("order total", "is", "large")], "Free delivery")
    form.rule([], "Delivery charged")
    reader.next_step()

    reader.click("Seeds", "tab")
    reader.click("Paste from a spreadsheet")
    page.get_by_label("Table to paste").fill(seeds := reader.block())
    reader.click("Add rows")
    expect(page.locator("#seed-coverage")).to_contain_text("of 116", timeout=PATIENCE_MS)
    reader.next_step(height=520)

    page.locator("#plan-options summary").click()
    page.get_by_label("Test each invalid input once").check()
    finish_run(lambda: reader.click("Generate"))
    expect(page.locator("#suite td.from-repaired")).to_have_count(1)
    first = page.locator("#suite tbody tr").all_inner_texts()
    reader.next_step(height=690)

    reader.next_step()

    reader.click("Coverage", "tab")
    expect(page.locator("#coverage .curve-chart .line")).to_have_count(2)
    reader.next_step(height=670)

    form.row("browser").get_by_label("Add a value").fill("Safari")
    page.keyboard.press("Enter")
    expect(page.locator("#out-of-date")).to_be_visible()
    reader.click("Update for the changed model")
    finish_run(lambda: reader.click("Update"))
    reader.next_step(height=772)

    reader.click("Download")
    with page.expect_download() as download:
        reader.click("Test plan")
    with download.value.path().open("rb") as file:
        rows = load_workbook(file).worksheets[0].values
        header, *tests = dropwhile(lambda row: row[0] != "Test ID", rows)
    assert not reader.later
    assert "Status" in header
    assert [test[header.index("Test ID")] for test in tests] == [f"T{n}" for n in range(1, 19)]
    assert [test[header.index("browser")] for test in tests] == [
        re.search("Chrome|Firefox|Edge", row)[0] for row in first
    ] + ["Safari"] * 4
    notes = [line.split(",")[-1] for line in seeds.splitlines()[1:]]
    assert [test[header.index("Note")] for test in tests[:3]] == notes
