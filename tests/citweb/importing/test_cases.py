"""Every table among the cases gives its right result through the browser, with no correction."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser import PATIENCE_MS

TABLES = Path(__file__).parents[2] / "cases" / "tables"
# The parameters, and a word of the note that must come with them.
DRAFTS = {
    "parameters-in-rows.md": (
        "Bread {rye, white, spelt} Filling {cheese, egg} Toasted {hot, cold}",
        "parameter in each row",
    ),
    "value-per-row.csv": (
        "Paper {matte, gloss} Binding {staple, spiral, glue} Sides {single, double}",
        "value in each row",
    ),
    "decision-table.xlsx": ("Member {Y, N} Overdue {N, Y} Reserved {N, Y}", "each column"),
    "no-header.csv": (
        '"Column 1" {tram, bus, ferry} "Column 2" {adult, child, senior} '
        '"Column 3" {single, weekly}',
        "no header",
    ),
    "two-header-rows.xlsx": ("Room {twin, suite} Guests {1, 2} Breakfast {with, without}", "one"),
    "second-table.md": ("Fill {low, full} Heat {warm, boil} Lid {open, shut}", "another table"),
    "comment-rows.csv": ("Plan {free, team} Billing {monthly, yearly} Seats {1, 9}", "caption"),
    "totals-row.csv": (
        "Room {single, double} Nights {1, 2, 7} Breakfast {Yes, No} Price {0.5, 2.50}",
        "totals",
    ),
    "result-columns.csv": ("Door {open, shut} Alarm {armed, off}", "column 4"),
    "first-sheet.xlsx": ("Soil {clay, sand, loam} Light {sun, shade} Bed {raised, flat}", "Cover"),
    "allpairs-tilde.txt": (
        "size {small, medium, large} lid {flat, dome} drink {tea, juice, milk}",
        "pairings",
    ),
}
SEEDS = {
    "decision-table.xlsx": ["Valid"] * 3 + ["Partial"] * 2,
    "header-spacing.csv": ["Valid"] * 4,
    "formatted-cells.xlsx": ["Valid"] * 2,
}
# Each is valid and complete, with this many tests.
SUITES = {
    "second-table.md": 4,
    "comment-rows.csv": 4,
    "merged-cells.xlsx": 4,
    "header-spacing.csv": 4,
    "quoted-values.tsv": 5,
    "allpairs-tilde.txt": 9,
}


def use_model(page, table):
    """It waits for the model to be read, which would clear the notice of a later paste."""
    text = (TABLES / table).with_suffix(".pict").read_text(encoding="utf-8")
    page.evaluate(
        """text => new Promise((resolve) => {
            document.addEventListener("model:parsed", ({ detail }) => {
                if (detail.parameters[0].name !== "a") resolve();
            });
            ace.edit("editor").setValue(text);
        })""",
        text,
    )


def test_each_case_is_drafted(page, dialog):
    page.goto("/")
    page.get_by_role("button", name="Start from a table").click()
    for name, (parameters, note) in DRAFTS.items():
        dialog.upload(TABLES / name)
        declared = re.findall(r"  (.*) : \{ (.*) \}", dialog.model.text_content())
        assert " ".join(f"{name} {{{values}}}" for name, values in declared) == parameters
        assert dialog.model.text_content().count(" : ") == len(declared)
        expect(dialog.notes).to_contain_text(note, ignore_case=True)
    dialog.upload(TABLES / "acts-report.txt")
    expect(dialog.error).to_contain_text("export the test set as CSV")
    expect(dialog.accept).to_be_disabled()


def test_each_case_becomes_seeds(page, dialog, open_model):
    open_model("a: 1, 2", "Model.pict")
    page.get_by_role("tab", name="Seeds").click()
    for name, statuses in SEEDS.items():
        if page.locator("#seed-notice").is_visible():
            page.locator("#seed-notice").get_by_role("button", name="Undo").click()
        use_model(page, name)
        page.get_by_role("button", name="Paste from a spreadsheet").click()
        dialog.upload(TABLES / name)
        dialog.accept.click()
        expect(page.locator(".grid-body .status")).to_have_text([*statuses, "New seed"])
    shown = ["TC-001", "10:30", "7%", "$10", "12/31/2025"]
    expect(page.locator('#seed-grid [data-row="0"][data-column]')).to_have_text(shown)


def test_each_case_is_verified(page, dialog, open_model):
    open_model("a: 1, 2", "Model.pict")
    page.get_by_role("tab", name="Coverage").click()
    panel = page.locator("#coverage")
    for name, tests in SUITES.items():
        panel.get_by_role("radio", name="Generated suite").click()
        use_model(page, name)
        panel.get_by_role("button", name="Check another suite").click()
        dialog.upload(TABLES / name)
        dialog.accept.click()
        expect(panel.locator("#coverage-other :checked")).to_contain_text(f"{name} · {tests} tests")
        verdicts = panel.locator(".verdicts strong")
        expect(verdicts).to_have_text(["Valid", "Complete"], timeout=PATIENCE_MS)
    panel.get_by_role("button", name="Add a suite to check").click()
    dialog.upload(TABLES / "acts-report.txt")
    expect(dialog.error).to_contain_text("export the test set as CSV")
