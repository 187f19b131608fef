import re

import pytest
from playwright.sync_api import expect


class Dialog:
    """The import dialog that is open."""

    def __init__(self, page):
        self.page, self.root = page, page.locator("dialog.importing[open]")
        self.notes, self.error = self.root.locator(".import-notes"), self.root.get_by_role("alert")
        self.summary, self.accept = self.root.get_by_role("status"), self.root.locator(".primary")
        self.model = self.root.get_by_role("group", name="The model")

    def upload(self, file):
        self.root.locator("[type=file]").set_input_files(file)
        self.settle()

    def paste(self, text):
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("ControlOrMeta+v")

    def drop(self, place, name, text):
        drop = """(place, [name, text]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], name));
            place.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }"""
        self.page.locator(place).evaluate(drop, [name, text])

    def settle(self):
        expect(self.root).to_be_visible()
        expect(self.root).not_to_have_attribute("aria-busy", "true")

    def choose(self, control, option):
        self.root.get_by_role("combobox", name=control).select_option(label=option)
        self.settle()

    def label(self, place):
        return self.root.get_by_role("button", name=f"{place}:")

    def correct(self, place, item):
        self.label(place).click()
        self.root.get_by_role("menu").locator("button", has_text=re.compile(f"^{item}")).click()
        self.settle()


@pytest.fixture
def dialog(page):
    return Dialog(page)
