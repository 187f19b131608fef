from playwright.sync_api import expect


def test_the_first_suite_is_two_clicks_away(page, finish_run):
    page.goto("/")
    page.locator(".examples button").first.click()
    finish_run()
    expect(page.locator("#suite tbody tr").first).to_be_visible()
