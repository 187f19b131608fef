import pytest
from playwright.sync_api import expect

from citweb.load.installation import until

# At strength 3 the search never reaches the lower bound of 27, so it lasts until it is stopped.
HARD = "Model Hard Parameters: " + " ".join(f"p{n}: [1 .. 3]" for n in range(20))


@pytest.fixture
def start_long_run(page, open_model):
    def start():
        open_model(HARD)
        page.locator("[name=strength]").select_option("3")
        page.locator("[name=effort]").select_option("timed")
        page.locator("[name=time_limit]").fill("600")
        page.get_by_role("button", name="Generate", exact=True).click()
        page.get_by_role("button", name="Stop and keep").wait_for(timeout=120_000)

    return start


def size(page, selector):
    return int(page.locator(selector).inner_text().split()[0])


def test_a_run_is_watched_across_a_reload_stopped_and_shrunk_further(
    page, start_long_run, finish_run
):
    # With no polling, only the socket can bring news.
    page.add_init_script("window.setInterval = () => 0")
    start_long_run()
    expect(page.locator(".run-figures")).to_contain_text("27lower bound")
    page.reload()
    bar = page.locator(".run progress")
    expect(bar).not_to_have_attribute("value", bar.get_attribute("value"))
    live = size(page, "#live-size")
    page.get_by_role("button", name="Stop and keep").click()
    expect(page.locator("#suite")).to_contain_text("Covers all 30,780 combinations")
    kept = size(page, "#suite h2")
    assert 27 < kept <= live

    def shrink_a_little():
        page.get_by_role("button", name="Shrink further").click()
        page.get_by_role("button", name="Stop and keep").click()

    finish_run(shrink_a_little)
    expect(page.locator("#suite")).to_contain_text("Run 2,")
    assert size(page, "#suite h2") <= kept


def test_the_size_falls_while_the_run_lasts(page, open_model, finish_run):
    open_model(HARD)
    page.locator("[name=strength]").select_option("3")
    page.locator("[name=effort]").select_option("fast")
    finish_run()
    expect(page.locator("#suite")).to_contain_text("Run 1,")
    built = size(page, "#suite h2")
    page.get_by_role("button", name="Shrink further").click()
    falls = "built => Number(document.getElementById('live-size')?.textContent) < built"
    until(lambda: page.evaluate(falls, built))
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#run-status")).to_contain_text(
        "cancelled. The suite is from an earlier run"
    )
    assert size(page, "#suite h2") == built


def test_a_dropped_socket_reconnects_and_catches_up(page, start_long_run):
    page.add_init_script("""
        window.setInterval = () => 0;
        window.WebSocket = class extends WebSocket {
          constructor(url) { super(url); window.socket = this; }
        };
    """)
    start_long_run()
    cancel = page.locator("#cancel-run").get_attribute("data-run-action")
    page.evaluate(
        "async to => { socket.close(); await (await import('/static/js/web/http.js')).post(to); }",
        cancel,
    )
    expect(page.locator("#run-status")).to_contain_text("The last run was cancelled")
    assert page.evaluate("socket.readyState === WebSocket.OPEN")


def test_a_failed_run_explains_itself(page, open_model, finish_run):
    open_model("Model M\nParameters: a: Boolean b: Boolean\nConstraints:\n# a #\n# !a #")
    finish_run()
    expect(page.locator("#run-status")).to_contain_text("The last run made no suite")
    expect(page.locator("#run-status li")).to_contain_text("'!a' (line 5)")


def test_a_long_suite_jumps_to_a_page(page, open_model, finish_run):
    open_model("Model Long Parameters: a: [1 .. 40] b: [1 .. 25]")
    finish_run()
    page.locator("#suite-page").fill("7")
    page.keyboard.press("Enter")
    expect(page.locator("#suite td.test-id").first).to_have_text("T601")
    expect(page.locator("#suite-page")).to_be_focused()
    page.locator("#suite-next").press("Enter")
    expect(page.locator("#suite .pager")).to_contain_text("701–800 of 1,000")
    expect(page.locator("#suite-next")).to_be_focused()
