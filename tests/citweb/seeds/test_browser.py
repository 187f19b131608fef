import csv
import io
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

CASES = Path(__file__).parents[2] / "cases"
SHOP = (CASES / "shop.ctw").read_text()
NAMES = ["browser", "os", "payment", "guest", "items"]
THREE = "browser\tos\tNote\nChrome\tLinux\tone\nEdge\tWindows\ttwo\nFirefox\tmacOS\tthree\n"


class Seeds:
    """The seeds panel. Rows and columns count from 0, and the header is row -1."""

    def __init__(self, page):
        self.page, self.grid = page, page.get_by_role("grid", name="Seeds")
        self.panel, self.details = page.locator("#seeds"), page.locator("#seed-details")
        self.statuses = self.grid.locator(".grid-body .status")
        self.headers = self.grid.locator(".grid-head [data-column]")

    def cell(self, row, column):
        return self.grid.locator(f'[data-row="{row}"][data-column="{column}"]')

    def gutter(self, row):
        return self.grid.locator(f'.gutter[data-row="{row}"]')

    def button(self, name):
        return self.panel.get_by_role("button", name=name, exact=True)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def paste(self, text):
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.press("ControlOrMeta+v")

    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")

    def expect_column(self, column, *texts):
        cells = self.grid.locator(f'.grid-body [data-column="{column}"]')
        expect(cells).to_have_text([*texts, ""])

    def expect_statuses(self, *words):
        expect(self.statuses).to_have_text([*words, "New seed"])

    def expect_active(self, row, column):
        active = self.cell(row, column).get_attribute("id")
        expect(self.grid).to_have_attribute("aria-activedescendant", active)

    def edit_model(self, *olds_and_news):
        text = self.page.evaluate("ace.edit('editor').getValue()")
        for old, new in zip(olds_and_news[::2], olds_and_news[1::2], strict=True):
            text = text.replace(old, new)
        self.page.evaluate("text => ace.edit('editor').setValue(text)", text)

    def reload(self):
        expect(self.page.locator("#save-state")).to_have_text("Saved")
        self.page.reload()


@pytest.fixture
def open_seeds(page, open_model):
    def open_seeds(table=None, model=SHOP):
        open_model(model)
        expect(page.locator("#model-size")).to_contain_text("parameters")
        page.get_by_role("tab", name="Seeds").click()
        seeds = Seeds(page)
        if table:
            seeds.paste(table)
            expect(seeds.grid).to_be_focused()
        return seeds

    return open_seeds


def test_seeds_are_typed_and_picked_from_the_keyboard_alone(page, open_seeds):
    seeds = open_seeds()
    expect(seeds.panel).to_contain_text("Bring the tests you already have")
    seeds.button("Type a row").press("Enter")
    expect(seeds.headers).to_have_text(NAMES)
    for text in ["saf", "macos", "Card", "no"]:
        page.keyboard.type(text)
        seeds.press("Tab")
    page.keyboard.type("2\n")
    seeds.expect_active(1, 0)
    seeds.press("Enter")
    options = ["Chrome", "Firefox", "Safari", "Edge", "any value"]
    expect(page.get_by_role("listbox", name="Values").get_by_role("option")).to_have_text(options)
    seeds.press("ArrowDown", "ArrowDown", "Tab", "x", "Escape")
    seeds.expect_column(0, "Safari", "Firefox")
    seeds.expect_column(1, "macOS", "")
    seeds.expect_statuses("Valid", "Partial")
    seeds.reload()
    seeds.expect_column(3, "no", "")


def test_keys_move_and_select_as_in_a_spreadsheet(open_seeds):
    seeds = open_seeds(THREE)
    for key, row, column in [
        ("ArrowRight", 0, 1),
        ("ArrowDown", 1, 1),
        ("End", 1, 5),
        ("Tab", 2, 0),
        ("Shift+Tab", 1, 5),
        ("Home", 1, 0),
        ("PageDown", 2, 0),
        ("PageUp", 0, 0),
        ("ArrowUp", -1, 0),
        ("Control+End", 2, 5),
        ("Control+Home", 0, 0),
    ]:
        seeds.press(key)
        seeds.expect_active(row, column)
    seeds.press("Shift+ArrowDown", "Shift+ArrowRight")
    selected = seeds.grid.get_by_role("gridcell", selected=True)
    expect(selected).to_have_text(["Chrome", "Linux", "Edge", "Windows"])
    seeds.press("Delete")
    seeds.expect_column(1, "", "", "macOS")
    seeds.press("Escape", "Tab")
    expect(seeds.grid).not_to_be_focused()


def test_the_mouse_selects_picks_and_drags_rows(page, open_seeds):
    seeds = open_seeds(THREE)
    selected = seeds.grid.get_by_role("gridcell", selected=True)
    seeds.cell(1, 0).drag_to(seeds.cell(2, 1))
    expect(selected).to_have_text(["Edge", "Windows", "Firefox", "macOS"])
    seeds.cell(0, 0).click(modifiers=["Shift"])
    expect(selected).to_have_text(["Chrome", "Edge"])
    seeds.cell(0, 1).dblclick()
    page.get_by_role("option", name="macOS").click()
    seeds.expect_column(1, "macOS", "Windows", "macOS")
    seeds.gutter(0).click()
    seeds.gutter(0).drag_to(seeds.gutter(2))
    seeds.expect_column(0, "Edge", "Firefox", "Chrome")
    seeds.cell(1, 1).click(button="right")
    page.get_by_role("menuitem", name="Delete rows").click()
    seeds.expect_column(0, "Edge", "Chrome")


def test_rows_are_added_moved_and_deleted_and_each_step_is_undone(open_seeds):
    seeds = open_seeds(THREE)
    steps = {
        "Alt+ArrowDown": ["Edge", "Chrome", "Firefox"],
        "Alt+Enter": ["Edge", "Chrome", "", "Firefox"],
        "Alt+ArrowUp": ["Edge", "", "Chrome", "Firefox"],
        "Control+Delete": ["Edge", "Chrome", "Firefox"],
    }
    for key, browsers in steps.items():
        seeds.press(key)
        seeds.expect_column(0, *browsers)
    for browsers in [*list(steps.values())[-2::-1], ["Chrome", "Edge", "Firefox"]]:
        seeds.press("Control+z")
        seeds.expect_column(0, *browsers)
    seeds.press("Control+z")
    expect(seeds.grid).to_be_hidden()
    seeds.press("Control+y", "Control+Shift+z")
    seeds.expect_column(0, "Edge", "Chrome", "Firefox")


def test_blocks_are_cut_and_pasted_and_the_grid_grows_to_hold_them(open_seeds):
    seeds = open_seeds(THREE)
    seeds.press("Shift+ArrowDown", "Shift+ArrowRight", "ControlOrMeta+x")
    assert seeds.clipboard() == "Chrome\tLinux\nEdge\tWindows"
    seeds.press("Control+ArrowDown", "ArrowDown", "ControlOrMeta+v")
    seeds.expect_column(0, "", "", "Firefox", "Chrome", "Edge")
    seeds.cell(-1, 2).click()
    seeds.paste("Card")
    seeds.expect_column(2, *["Card"] * 5)
    seeds.cell(0, 5).click()
    awkward = '"two\nlines, ""quoted"""\t\'=1+1\n<b>bold</b>\t-5'
    seeds.paste(awkward + "\r\n")
    expect(seeds.cell(0, 6)).to_have_text("=1+1")
    expect(seeds.cell(1, 5)).to_have_text("<b>bold</b>")
    seeds.press("ControlOrMeta+c")
    assert seeds.clipboard() == awkward


def test_tables_with_a_header_are_added_below_by_column_name(page, open_seeds):
    seeds = open_seeds(THREE)
    seeds.paste("| os | **Browser** |\n|--|--|\n| macOS | Safari |")
    expect(seeds.cell(3, 0)).to_have_text("Safari")
    seeds.paste("Edge,Linux,Card,true,1")
    add = page.get_by_role("button", name="Add rows")
    add.click()
    expect(seeds.cell(4, 2)).to_have_text("Card")
    seeds.button("Paste").click()
    page.get_by_label("Table to paste").fill("browser,os")
    expect(page.get_by_role("dialog")).to_contain_text("No tests were found")
    page.get_by_label("Table to paste").fill("os,browser\nLinux,Firefox")
    add.click()
    seeds.expect_column(0, "Chrome", "Edge", "Firefox", "Safari", "Edge", "Firefox")


def test_conflicts_in_an_uploaded_file_are_marked_quoted_and_repaired(page, open_seeds):
    seeds = open_seeds()
    page.locator("#seed-file").set_input_files(CASES / "shop-seeds.csv")
    seeds.expect_statuses("Valid", "Partial", "Valid", "Conflict", "Conflict")
    seeds.press("F8")
    marked = seeds.grid.locator('[data-row="3"][aria-invalid]')
    expect(marked).to_have_text(["Windows", "Safari"])
    expect(seeds.details).to_contain_text("browser = Safari => os = macOS")
    seeds.button("Repair all").click()
    seeds.expect_statuses("Valid", "Partial", "Valid", "Valid", "Valid")
    seeds.button("Undo").last.click()
    seeds.cell(4, 1).click()
    expect(seeds.details).to_contain_text("payment has no value “Cheque”")
    seeds.button("Clear payment").click()
    seeds.expect_statuses("Valid", "Partial", "Valid", "Conflict", "Partial")


def test_a_mistyped_value_and_header_are_put_right_in_one_click(page, open_seeds):
    seeds = open_seeds()
    seeds.paste("browser,gest\nFirefx,yes\nFirefox,yes")
    page.get_by_role("button", name="Add rows").click()
    seeds.button("Change browser to Firefox").click()
    seeds.button("Use as guest").click()
    expect(seeds.headers).to_have_count(len(NAMES))
    seeds.expect_statuses("Partial", "Duplicate")
    seeds.press("ArrowDown")
    expect(seeds.details).to_contain_text("Row 2 has the same values as row 1")


def test_statuses_and_columns_follow_the_model(open_seeds):
    seeds = open_seeds(THREE)
    seeds.expect_statuses("Partial", "Partial", "Partial")
    seeds.edit_model("Constraints:", "vip : Boolean\nConstraints:\n# os != Linux #")
    seeds.expect_statuses("Conflict", "Partial", "Partial")
    expect(seeds.headers).to_have_text([*NAMES, "vip", "Note"])
    seeds.edit_model("vip : Boolean", "vip : ")
    expect(seeds.panel).to_contain_text("once the model has no errors")
    seeds.edit_model("vip : ", "")
    expect(seeds.headers).to_have_text([*NAMES, "Note"])
    seeds.edit_model("browser", "client")
    expect(seeds.headers).to_have_text(["client", *NAMES[1:], "Note"])
    seeds.expect_column(0, "Chrome", "Edge", "Firefox")
    seeds.edit_model("client", "agent", "Chrome", "Opera")
    seeds.button("Use as agent").click()
    seeds.reload()
    expect(seeds.headers).to_have_text(["agent", *NAMES[1:], "Note"])
    seeds.expect_column(0, "Chrome", "Edge", "Firefox")


def test_extra_columns_are_added_renamed_and_deleted(page, open_seeds):
    seeds = open_seeds(THREE)
    seeds.button("Add column").click()
    page.keyboard.type("Owner\nme\n")
    expect(seeds.cell(0, 6)).to_have_text("me")
    seeds.cell(-1, 6).dblclick()
    page.keyboard.type("note\n")
    expect(page.locator("#toast")).to_contain_text("already a column “Note”")
    seeds.cell(-1, 5).click()
    seeds.press("Shift+F10")
    page.get_by_role("menuitem", name="Delete column").press("Enter")
    expect(seeds.cell(-1, 5)).to_have_text("Owner")
    seeds.press("Control+z")
    seeds.expect_column(5, "one", "two", "three")


def test_coverage_is_shown_before_generation_at_the_chosen_strength(page, open_seeds, finish_run):
    seeds = open_seeds("browser,os,guest\nEdge,Linux,no\nEdge,Linux,\nEdge,macOS,no")
    coverage = page.locator("#seed-coverage")
    expect(coverage).to_contain_text(re.compile(r": 5 of \d+ pairs"), timeout=120_000)
    expect(seeds.grid.locator(".grid-body .gain")).to_have_text(["+3", "none", "+2", ""])
    page.get_by_label("Strength").first.select_option("1")
    expect(coverage).to_contain_text("25%: 4 of 16 values")
    seeds.button("Delete it").click()
    seeds.expect_column(1, "Linux", "macOS")
    seeds.cell(0, 0).click()
    page.keyboard.type("fire")
    finish_run(lambda: seeds.press("Control+Enter"))
    suite = page.request.get(page.url.split("?")[0] + "runs/1/suite.csv").text()
    assert next(csv.DictReader(io.StringIO(suite.lstrip("\ufeff"))))["browser"] == "Firefox"


def test_text_in_an_open_cell_is_saved_unless_it_is_cancelled(page, open_seeds):
    seeds = open_seeds(THREE)
    seeds.cell(0, 5).click()
    page.keyboard.type("unwanted")
    expect(page.locator("#save-state")).to_have_text("Saved")
    seeds.press("Escape", "ArrowDown")
    page.keyboard.type("half a wo")
    seeds.reload()
    seeds.expect_column(5, "one", "half a wo", "three")


def test_an_edit_made_while_a_table_is_read_is_kept(page, open_seeds):
    seeds = open_seeds(THREE)
    held = []
    page.route("**/seeds/read/", lambda route: held.append(route), times=1)
    with page.expect_request("**/seeds/read/"):
        seeds.paste("browser,os\nSafari,macOS")
    page.keyboard.type("Edge\n")
    held[0].continue_()
    seeds.expect_column(0, "Edge", "Edge", "Firefox", "Safari")


def test_a_large_grid_draws_only_what_is_in_sight(page, open_seeds):
    names = [f"p{n}" for n in range(50)]
    model = "Model Wide\nParameters:\n" + "".join(f"{name} : [0 .. 9]\n" for name in names)
    rows = ["\t".join(f"{row:050}") for row in range(5000)]
    seeds = open_seeds("\n".join(["\t".join(names), *rows]), model)
    expect(seeds.grid).to_have_attribute("aria-rowcount", "5002")
    seeds.press("Control+End")
    expect(seeds.cell(4999, 49)).to_be_in_viewport()
    assert seeds.grid.get_by_role("gridcell").count() < 500
    page.keyboard.type("77\n")
    expect(seeds.gutter(4999)).to_contain_text("Conflict")
    expect(page.locator("#seed-counts")).to_contain_text("4,999 valid")
