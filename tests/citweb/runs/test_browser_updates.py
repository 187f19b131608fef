from playwright.sync_api import expect

from tests.browser import PATIENCE_MS


def test_an_update_asks_shows_and_then_does_it(page, editor, finish_run):
    page.goto("/")
    page.get_by_role("button", name="Checkout").click()
    finish_run()
    editor.replace(editor.text().replace("Edge", "Brave"))
    page.get_by_role("tab", name="Seeds").click()
    page.locator("#seed-grid").get_by_text("Any Apple Pay order").click()
    page.keyboard.press("Control+Delete")

    dialog, update = page.locator("#preview"), page.get_by_role("button", name="Update for the")
    update.click()
    expect(dialog).to_contain_text("browser: Edge → ", timeout=PATIENCE_MS)
    page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
    expect(page.locator("#run-status [data-run]")).to_have_attribute("data-run", "1")

    update.click()
    dialog.get_by_label("Yes, it is the same thing").check()
    expect(dialog).to_contain_text("'Edge' of 'browser' is now 'Brave'")
    dialog.get_by_label("Remove the test too").check()
    expect(dialog).to_contain_text("1 removed")
    expect(dialog.get_by_label("Remove the test too")).to_be_focused()

    colleague = page.context.new_page()
    colleague.goto(page.url)
    colleague.locator("#editor").click()
    colleague.keyboard.press("Control+End")
    colleague.keyboard.insert_text("?")
    expect(dialog).to_contain_text("the model has an error for now", timeout=PATIENCE_MS)
    expect(dialog.get_by_role("button", name="Update")).to_be_disabled()
    colleague.keyboard.press("Backspace")
    expect(dialog).to_contain_text("1 removed", timeout=PATIENCE_MS)
    colleague.close()

    tally = dialog.locator(".outcome strong").inner_text()
    with page.expect_navigation():
        dialog.get_by_role("button", name="Update").click()
    expect(page.locator("#suite .tally")).to_have_text(f"From run 1: {tally}.", timeout=PATIENCE_MS)

    finish_run(page.get_by_role("button", name="Raise the strength").click)
    expect(page.locator("#run-options [name=strength]")).to_have_value("3")


def test_the_grid_follows_no_guess_and_generate_asks_about_it(page, editor):
    page.goto("/")
    page.get_by_role("button", name="Checkout").click()
    page.get_by_role("tab", name="Seeds").click()
    expect(page.locator("#model-size")).to_contain_text("6 parameters")
    editor.replace(editor.text().replace("coupon", "voucher"))
    expect(page.locator("#seed-offers")).to_contain_text("Did you mean “voucher”?")

    page.keyboard.press("Control+Enter")
    page.locator("#preview").get_by_label("Yes, it is the same thing").check()
    page.keyboard.press("Enter")
    expect(page.locator("#run-status")).to_contain_text("coupon → voucher", timeout=PATIENCE_MS)

    is_ignored_for_a_viewer = """() => {
      document.body.dataset.viewOnly = "";
      const keys = { key: "Enter", ctrlKey: true, cancelable: true };
      return document.body.dispatchEvent(new KeyboardEvent("keydown", { ...keys, bubbles: true }));
    }"""
    expect(page.locator("#generate")).to_be_enabled(timeout=PATIENCE_MS)
    assert page.evaluate(is_ignored_for_a_viewer)
