import csv

from playwright.sync_api import expect

import citengine

PRINTER = """Model Printer
Parameters:
  paper : { A4, A3, Letter }
  duplex : Boolean
  colour : Boolean
  fax : Boolean
Constraints:
  # paper = A3 => !duplex #
"""
RELEASES = [
    ("  fax : Boolean\n", "  fax : Boolean\n  stapler : Boolean\n"),
    ("Constraints:\n", "Constraints:\n  # stapler => duplex && colour #\n"),
    ("  fax : Boolean\n", ""),
    ("A3, Letter", "A3"),
]


def downloaded(page, number):
    response = page.request.get(f"{page.url.split('?')[0]}runs/{number}/suite.csv")
    rows = csv.DictReader(response.body().decode("utf-8-sig").splitlines())
    return {row.pop("Test ID"): row for row in rows}


def press(page, name):
    return page.get_by_role("button", name=name).click


def update(page):
    def confirmed():
        press(page, "Update for the changed model")()
        page.locator("#preview").get_by_role("button", name="Update").click()

    return confirmed


def test_a_suite_evolves_and_its_history_is_restored_and_exported(
    page, editor, finish_run, tmp_path
):
    page.goto("/")
    page.locator(".examples button").first.click()
    finish_run()
    original, first = editor.text(), downloaded(page, 1)

    expect(page.locator("#model-size")).to_contain_text("6 parameters")
    edited = original.replace("delivery :", "shipping :").replace("Edge }", "Edge, Opera }")
    editor.replace(edited)
    expect(page.locator("#seed-notice")).to_contain_text("“delivery” is now “shipping”")
    finish_run(update(page))
    expect(page.locator("#suite .tally")).to_contain_text(f"{len(first)} kept, 0 repaired")
    expect(page.locator("#suite .changes")).to_contain_text("'delivery' is now 'shipping'")
    second = downloaded(page, 2)

    finish_run(press(page, "Raise the strength"))
    expect(page.locator("#suite .tally")).to_contain_text(f"From run 2: {len(second)} kept")
    page.reload()
    expect(page.locator("#run-options [name=strength]")).to_have_value("3")

    page.get_by_role("tab", name="History").click()
    page.locator("#history summary", has_text="Generated").click()
    expect(page.locator("#history del").last).to_contain_text("delivery :")
    press(page, "View the suite")()
    expect(page.locator("#suite h2")).to_have_text(f"{len(first)} tests")
    page.get_by_role("tab", name="Coverage").click()
    expect(page.locator("#curve-reading")).to_contain_text("100% of pairs")
    assert "run=1" in page.url
    page.get_by_role("tab", name="Suite").click()
    with page.expect_event("load"):
        press(page, "Use as seeds")()
    expect(page.locator("#tab-seeds .count")).to_have_text(str(len(first)))

    editor.replace(edited + "// Not yet run")
    page.get_by_role("tab", name="History").click()
    page.locator("#history summary", has_text="Generated").click()
    expect(page.locator("#out-of-date")).to_contain_text("changed seeds")
    with page.expect_event("load"):
        press(page, "Restore the model and seeds")()
    assert editor.text() == original
    expect(page.locator("#tab-seeds .count")).to_have_text("5")
    with page.expect_event("load"):
        page.locator("#replaced").get_by_role("button", name="Undo").click()
    assert editor.text() == edited + "// Not yet run"

    page.get_by_title("Project actions").click()
    with page.expect_download() as download:
        press(page, "Export the project")()
    download.value.save_as(tmp_path / download.value.suggested_filename)
    page.goto("/")
    page.get_by_label("Open a model or project").set_input_files(next(tmp_path.iterdir()))
    page.wait_for_selector(".ace_editor")
    page.get_by_role("tab", name="History").click()
    expect(page.locator("#history")).to_contain_text("Added “// Not yet run”")
    page.get_by_label("Only runs").check()
    expect(page.locator("#history .entry")).to_have_count(3)
    page.locator("#history summary", has_text="Generated").click()
    page.get_by_placeholder("Such as Release 1").fill("First")
    page.keyboard.press("Enter")
    expect(page.locator("#history summary").last).to_contain_text("First · Generated")
    assert downloaded(page, 2) == second


def test_a_series_of_releases_loses_no_test_that_is_still_valid(
    page, editor, open_model, finish_run
):
    open_model(text := PRINTER)
    finish_run()
    before = downloaded(page, 1)
    issued = set(before)
    for version, change in enumerate(RELEASES, start=2):
        editor.replace(text := text.replace(*change))
        finish_run(update(page))
        model, after = citengine.parse_model(text), downloaded(page, version)
        old = [
            {name: test[name] for name in model.names if name in test} for test in before.values()
        ]
        invalid = {test.index for test in citengine.verify(model, old).invalid_tests}
        for index, test_id in enumerate(before):
            assert (old[index].items() <= after[test_id].items()) == (index not in invalid)
        assert not issued & (after.keys() - before.keys())
        report = citengine.verify(model, after.values())
        assert (report.invalid, report.missing) == (0, 0)
        kept, added = len(old) - len(invalid), len(after) - len(old)
        tally = f"{kept} kept, {len(invalid)} repaired, {added} added"
        expect(page.locator("#suite .tally")).to_contain_text(f"From run {version - 1}: {tally}")
        before, issued = after, issued | after.keys()
