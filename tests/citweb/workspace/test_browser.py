from openpyxl import load_workbook
from playwright.sync_api import expect

import citengine

MODEL = """Model Shop
Parameters:
  browser : { Chrome, Firefox, Safari }
  system : { Linux, macOS }
  items : [1 .. 3]
  guest : Boolean
Constraints:
"""
CONSTRAINT = "# browser = Safari => system = macOS #"
SEEDS = (
    "Case\tBrowser\tsystem\titems\tguest\n"
    "=1+1\tchrome\tLinux\t2\tyes\n"
    "Partial\tFirefox\t\t\t\n"
    "Outdated\tSafari\tLinux\t1\tno\n"
)


def test_the_first_suite_is_two_clicks_away(page, finish_run):
    page.goto("/")
    page.locator(".examples button").first.click()
    finish_run()
    expect(page.locator("#suite tbody tr").first).to_be_visible()


def test_from_a_model_and_pasted_seeds_to_a_workbook(page, open_model, finish_run, tmp_path):
    open_model(MODEL, "Café shop.ctw")
    page.locator("#editor").click()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text(CONSTRAINT)

    page.get_by_role("tab", name="Seeds").click()
    page.get_by_role("button", name="Paste from a spreadsheet").click()
    page.get_by_label("Table to paste").fill(SEEDS)
    page.get_by_role("button", name="Add rows").click()
    expect(page.locator("#tab-seeds .count")).to_have_text("3")

    finish_run()
    suite = page.locator("#suite")
    expect(suite).to_contain_text("Covers all 36 pairs")
    expect(suite.locator("td.from-filled")).to_have_count(3)
    expect(suite.locator("td.from-repaired")).to_have_text("Linux → macOS")
    suite.get_by_text("1 seed repaired").click()
    expect(suite.locator(".constraint-quote code")).to_have_text(CONSTRAINT.strip("# "))
    ids = suite.locator("td.test-id").all_inner_texts()

    page.get_by_role("tab", name="Coverage").click()
    expect(page.locator("#curve-reading")).to_contain_text("100% of pairs")

    page.get_by_role("tab", name="Suite").click()
    suite.get_by_role("button", name="Download").click()
    with page.expect_download() as download:
        suite.get_by_role("button", name="Excel workbook").click()
    assert download.value.suggested_filename == "Café shop - run 1.xlsx"
    download.value.save_as(tmp_path / "suite.xlsx")

    book = load_workbook(tmp_path / "suite.xlsx")
    header, *rows = book["Tests"].values
    assert header == ("browser", "system", "items", "guest", "Test ID", "Case")
    assert rows[0] == ("Chrome", "Linux", 2, True, "T1", "=1+1")
    assert book["Tests"]["F2"].data_type == "s"
    assert rows[2] == ("Safari", "macOS", 1, False, "T3", "Outdated")
    assert [row[4] for row in rows] == ids
    assert {"Coverage", "Seed changes", "Model"} <= set(book.sheetnames)
    report = citengine.verify(citengine.parse_model(MODEL + CONSTRAINT), tmp_path / "suite.xlsx")
    assert (report.invalid, report.missing) == (0, 0)

    suite.get_by_role("button", name="Copy").click()
    expect(suite.get_by_role("button", name="Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert (copied[0], len(copied)) == ("\t".join(header), len(rows) + 1)
