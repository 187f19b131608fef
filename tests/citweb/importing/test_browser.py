from pathlib import Path

from playwright.sync_api import expect

from tests.browser import PATIENCE_MS

CASES = Path(__file__).parents[2] / "cases"
SHOP = (CASES / "shop.ctw").read_text()


def column(page, position):
    return page.locator(f'#seed-grid .grid-body [data-column="{position}"]')


def open_seeds(page, open_model):
    open_model(SHOP)
    expect(page.locator("#model-size")).to_contain_text("parameters")
    page.get_by_role("tab", name="Seeds").click()


def test_a_clean_paste_asks_nothing_and_is_corrected_afterwards_by_keys(page, dialog, open_model):
    open_seeds(page, open_model)
    dialog.paste("ID\tbrowser\tos\nT1\tChrome\tLinux\nT2\tEdge\tmacOS\nT3\tEdge\tLinux")
    expect(column(page, 0)).to_have_text(["T1", "T2", "T3", ""])
    expect(dialog.root).to_have_count(0)

    page.get_by_role("button", name="How it was read").press("Enter")
    expect(dialog.summary).to_have_text("3 tests · 2 of 5 parameters")
    for key in ["Shift+Tab"] * 3 + ["ArrowDown"] * 3 + ["Enter", "l", "Enter"]:
        page.keyboard.press(key)
    expect(dialog.label("Row 3")).to_have_accessible_name("Row 3: Left out")
    expect(dialog.label("Row 3")).to_be_focused()
    for key in ["Enter", "Escape"]:
        page.keyboard.press(key)
    expect(dialog.label("Row 3")).to_be_focused()
    page.keyboard.press("Control+Enter")
    expect(column(page, 0)).to_have_text(["T1", "T3", ""])
    expect(page.locator("#seed-grid")).to_be_focused()

    # More rows, with no header.
    page.locator("#seeds").get_by_role("button", name="Paste", exact=True).focus()
    dialog.paste("T4\tSafari\tmacOS\nT5\tFirefox\tLinux")
    expect(dialog.notes).to_contain_text("no header")
    page.keyboard.press("Enter")
    expect(column(page, 0)).to_have_text(["T1", "T3", "T4", "T5", ""])

    # Notes that happen to be parameters' names.
    for text, notes in [("payment\nitems", ["payment", "items"]), ("os\nLinux", ["os", "Linux"])]:
        column(page, 0).first.click()
        dialog.paste(text)
        expect(column(page, 0)).to_have_text([*notes, "T4", "T5", ""])
    expect(page.get_by_role("button", name="How it was read")).to_be_hidden()


def test_a_table_in_the_users_own_words_and_order_overwrites_no_seed(page, dialog, open_model):
    open_seeds(page, open_model)
    dialog.paste("browser\tos\nChrome\tLinux")
    column(page, 0).first.click()
    dialog.paste("Operating system\tWeb client\nmacOS\tSafari\nLinux\tFirefox")
    expect(dialog.label("Column 1")).to_have_accessible_name("Column 1: os")
    dialog.accept.click()
    expect(column(page, 0)).to_have_text(["Chrome", "Safari", "Firefox", ""])

    column(page, 0).last.click()
    dialog.paste("Linux\tEdge\nmacOS\tChrome")
    expect(dialog.label("Column 1")).to_have_accessible_name("Column 1: os")
    dialog.accept.click()
    expect(column(page, 0)).to_have_text(["Chrome", "Safari", "Firefox", "Edge", "Chrome", ""])


def test_columns_and_rows_are_given_their_parts(page, dialog, open_model):
    open_seeds(page, open_model)
    table = "browser,Signed out,Was,<b>Who</b>\nEdge,yes,no,Ann\nChrome,no,no,Bo\nEdge,no,no,Cy"
    dialog.paste(table)
    expect(dialog.notes).to_contain_text("Signed out")
    expect(dialog.root.get_by_role("cell", name="<b>Who</b>")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#seeds")).to_contain_text("Bring the tests you already have")

    dialog.drop(".seeds", "tests.csv", table)
    dialog.correct("Column 3", "guest")
    dialog.correct("Column 2", "guest")
    expect(dialog.label("Column 3")).to_have_accessible_name("Column 3: Note")
    dialog.correct("Column 3", "Left out")
    dialog.correct("Row 4", "Left out")
    dialog.correct("Row 2", "End the table")
    expect(dialog.summary).to_contain_text("1 test ")
    dialog.root.get_by_label("Last row").fill("3")
    page.keyboard.press("Enter")
    expect(dialog.summary).to_contain_text("2 tests")
    dialog.accept.click()
    names = ["browser", "os", "payment", "guest", "items", "<b>Who</b>"]
    expect(page.locator("#seed-grid .grid-head [data-column]")).to_have_text(names)
    expect(column(page, 3)).to_have_text(["yes", "no", ""])


def test_a_draft_follows_each_correction(page, dialog):
    page.goto("/")
    page.get_by_role("button", name="Start from a table").click()
    dialog.upload(CASES / "tables" / "first-sheet.xlsx")
    dialog.choose("Sheet", "Cover")
    expect(dialog.model).not_to_contain_text("Soil")
    dialog.root.get_by_role("button", name="Undo my corrections").click()
    expect(dialog.model).to_contain_text("Soil")

    dialog.upload(CASES / "tables" / "two-header-rows.xlsx")
    dialog.choose("Header", "Row 1")
    expect(dialog.label("Row 2")).not_to_contain_text("Header")
    dialog.choose("Header", "Rows 1 and 2")
    expect(dialog.model).to_contain_text("Room : { twin, suite }")

    data = "\n".join(["цвет;красный;синий", "длина;мал;велик"]).encode("cp1251")
    dialog.upload({"name": "Склад.csv", "mimeType": "text/csv", "buffer": data})
    expect(dialog.notes).to_contain_text("Windows-1252 is assumed")
    dialog.choose("Encoding", "Cyrillic (Windows-1251)")
    dialog.choose("Layout", "A parameter in each row")
    dialog.choose("Header", "None")
    dialog.label("Row 2").click()
    dialog.root.get_by_label("Its name").fill("size")
    page.keyboard.press("Enter")
    expect(dialog.model).to_contain_text("цвет : { красный, синий } size : { мал, велик }")
    dialog.accept.click()
    expect(page.locator("#editor")).to_contain_text("size : { мал, велик }")
    expect(page).to_have_title("Склад · citweb")
    expect(page.locator("#tab-seeds .count")).to_be_empty()


def test_a_suites_unknown_column_is_named_until_it_is_given_its_parameter(page, dialog, open_model):
    open_model("os: Linux, macOS\nguest: yes, no", "Model.pict")
    page.get_by_role("tab", name="Coverage").click()
    panel = page.locator("#coverage")
    panel.get_by_role("button", name="Check another suite").click()
    dialog.paste("os,Signed out\nLinux,yes\nLinux,no\nmacOS,yes")
    expect(dialog.notes).to_contain_text("'Signed out', is no parameter")
    dialog.accept.click()
    expect(panel.locator(".figure")).to_have_text("0%", timeout=PATIENCE_MS)
    expect(panel).to_contain_text("'Signed out', is no parameter")
    panel.get_by_role("radio", name="Missing").click()
    panel.get_by_role("button", name="Complete this suite").click()
    expect(page.locator("#complete-suite")).to_contain_text("may contradict “Signed out”")
    page.keyboard.press("Escape")

    panel.get_by_role("button", name="How it was read").click()
    dialog.correct("Column 2", "guest")
    dialog.accept.click()
    expect(panel.locator(".figure")).to_have_text("75%")
    expect(panel.get_by_label("Suite to check", exact=True).locator("option")).to_have_count(1)


def test_corrections_outlast_changes_that_move_no_cell(page, dialog):
    page.goto("/")
    page.get_by_role("button", name="Start from a table").click()
    dialog.paste("Mode,Fare\ntram,adult\nbus,child\nferry,adult\nbus,senoir")
    dialog.correct("Row 4", "Left out")
    dialog.root.get_by_label("Last row").fill("")
    page.keyboard.press("Tab")
    expect(dialog.root.get_by_label("Last row")).to_have_value("5")
    expect(dialog.label("Row 4")).to_have_accessible_name("Row 4: Left out")

    dialog.root.get_by_role("textbox").click()
    for key in ["ControlOrMeta+End", *["Backspace"] * 3, *"ior"]:
        page.keyboard.press(key)
    expect(dialog.model).to_contain_text("senior")
    expect(dialog.label("Row 4")).to_have_accessible_name("Row 4: Left out")

    page.keyboard.type("\ntram,child")
    expect(dialog.label("Row 4")).to_have_accessible_name("Row 4: Test")
