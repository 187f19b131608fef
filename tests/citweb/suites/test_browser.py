from playwright.sync_api import expect

LONG = "Comprehensive cover with breakdown assistance, legal expenses and a courtesy car"
MODEL = f"""Model Claims
Parameters:
  customer_billing_address_country : {{ France, Italy }}
  customer_billing_address_county : {{ Kent, Essex }}
  customer_shipping_address_country : {{ France, Italy }}
  plan : {{ "{LONG} (annual)", "{LONG} (monthly)" }}
  browser : {{ Chrome, Safari, ~Lynx }}
  age : {{ 100, 9, 25 }}
Results:
  outcome : if age < 18 then Decline otherwise Accept
"""
IS_WHOLE = "node => node.scrollWidth <= node.clientWidth && node.scrollHeight <= node.clientHeight"


def test_a_suite_is_searched_filtered_sorted_and_read(page, open_model, finish_run):
    open_model(MODEL)
    finish_run()
    suite = page.locator("#suite")
    rows, ages = suite.locator("tbody tr"), suite.locator("tbody td:nth-last-child(2)")
    suite.get_by_role("button", name="Filter", exact=True).click()
    suite.get_by_label("Column to filter by").select_option(label="browser")
    suite.get_by_role("checkbox", name="~Lynx").check()
    expect(suite.locator(".filter-chips")).to_contain_text("browser: ~Lynx")
    page.keyboard.press("Escape")
    for order in (["9", "25", "100"], ["100", "25", "9"]):
        suite.get_by_role("button", name="age", exact=True).click()
        expect(ages).to_have_text(order)
    expect(suite.get_by_role("button", name="age", exact=True)).to_be_focused()
    assert suite.locator(".sheet").evaluate("sheet => sheet.scrollLeft") > 0
    expect(suite.locator("td.test-id").first).to_be_in_viewport(ratio=0.95)
    assert suite.locator(".long").first.evaluate(IS_WHOLE)

    suite.get_by_label("Search the tests").fill("accept")
    expect(ages).to_have_text(["100", "25"])
    page.get_by_role("button", name="Fold the model away").click()
    page.reload()
    expect(ages).to_have_text(["100", "25"])
    expect(suite.get_by_label("Search the tests")).to_have_value("accept")
    expect(suite.locator("#suite-matches")).to_contain_text("2 of ")
    expect(page.locator("#model")).to_be_hidden()
    page.get_by_role("button", name="Show the model").click()
    expect(page.locator("#editor .ace_keyword").first).to_be_visible()

    suite.locator("td.test-id button").first.click()
    expect(page.locator("#whole-test")).to_contain_text(LONG)
    page.keyboard.press("Escape")
    suite.get_by_label("Search the tests").fill("nonsense")
    suite.get_by_role("button", name="Show all").click()
    expect(rows).to_have_count(int(page.locator("#tab-suite .count").inner_text()))

    # The matrix has less room, and its labels must still differ.
    page.get_by_role("tab", name="Coverage").click()
    page.get_by_role("radio", name="Pair matrix").click()
    for first in ("customer_billing_address_country", "customer_billing_address_country = France"):
        expect(page.locator("#matrix-grid [role=rowheader]").first).to_have_attribute(
            "title", first
        )
        for role in ("rowheader", "columnheader"):
            labels = page.locator(f"#matrix-grid [role={role}] span")
            assert len(set(labels.all_inner_texts())) == labels.count() > 5
            whole = f"nodes => nodes.filter({IS_WHOLE}).map(node => node.textContent)"
            assert labels.evaluate_all(whole) == labels.all_text_contents()
        page.locator("#matrix-values").dispatch_event("click")
