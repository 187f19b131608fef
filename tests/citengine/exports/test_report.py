"""The report, in a real browser."""

import pytest
from playwright.sync_api import expect

import citengine
from citengine import coverage
from citengine.exports import export
from citengine.exports.report import MOST

HOSTILE = "</script><img src=x onerror=alert(1)><!--&amp;"


@pytest.fixture
def browse(browser, tmp_path):
    """Opens a suite's report, which must log nothing and load nothing."""
    path, page, faults, requests = tmp_path / "report.html", browser.new_page(), [], []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: requests.append(request.url))

    def browse(suite):
        path.write_bytes(export(suite, "html"))
        page.goto(path.as_uri())
        page.wait_for_selector("#matrix-grid td")
        return page

    yield browse
    page.close()
    assert faults == []
    assert [url for url in requests if not url.startswith("blob:")] == [path.as_uri()]


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def test_a_generated_suite_shows_its_seeds_and_their_changes(browse, shop):
    page = browse(shop)
    assert texts(page, "h2") == ["Curve", "Pair matrix", "Seed changes", "Tests", "Model"]
    assert texts(page, ".verdict strong") == ["Complete and valid:"]
    assert texts(page, ".figure")[:3] == [str(len(shop)), "100%", "0"]
    expect(page.locator(".seeds-label")).to_contain_text("Seeds: ")
    page.get_by_label("Tests executed").press("Home")
    expect(page.locator("#curve-reading")).to_contain_text("0 tests cover 0% of pairs")
    assert texts(page, "td.repaired") == [repair.new for repair in shop.repairs]
    page.get_by_role("button", name="All values").click()
    expect(page.locator("td[data-state=seed]").first).to_have_text("5")


def test_the_table_beside_the_curve_has_the_legends_words(browse, shop):
    page = browse(shop)
    titles = [title.lower() for title in texts(page, "#curve th")[1:]]
    assert titles == texts(page, ".curve-key li")[:2] == ["pairs", "triples"]


@pytest.mark.parametrize(
    ("strength", "relations", "titles", "legend"),
    [
        (1, "", ["Values", "Pairs"], ["values", "pairs"]),
        (3, "", ["Triples", "Strength 4"], ["triples", "4-way combinations"]),
        (
            2,
            "Relations: { a, b, c } strength 3",
            ["Strength 2", "Strength 3"],
            ["strength-2 combinations", "strength-3 combinations"],
        ),
    ],
)
def test_each_curve_is_named_by_what_it_counts(browse, strength, relations, titles, legend):
    parameters = "".join(f"{name}: Boolean\n" for name in "abcde")
    model = citengine.parse_model(f"Model M\nParameters:\n{parameters}{relations}")
    page = browse(citengine.generate(model, strength=strength))
    assert texts(page, "#curve th")[1:] == titles
    assert texts(page, ".curve-key li")[:2] == legend


def test_a_review_shows_what_is_invalid_and_missing(browse, brought):
    page = browse(brought)
    assert texts(page, ".verdict strong") == ["Incomplete at strength 2:", "2 invalid tests."]
    assert len(texts(page, ".tuples li")) == brought.report.missing
    assert texts(page, "tr.invalid th") == ["4", "5"]
    assert "has no value 'Cheque'" in page.inner_text("#invalid-tests")


def test_the_matrix_opens_into_values_by_pointer_and_by_keyboard(browse, brought):
    page = browse(brought)
    page.get_by_role("gridcell", name="os × browser").click()
    expect(page.locator("[role=rowheader]")).to_have_text(["Windows", "macOS", "Linux"])
    assert "".join(texts(page, "#matrix-grid td")) == "!!×1" + "!!!!" + "!3×!"
    page.keyboard.press("End")
    expect(page.locator("#pair")).to_contain_text("Covered, first in test 1.")
    page.get_by_role("button", name="os × guest").press("Enter")
    expect(page.locator("#matrix-title")).to_have_text("guest × os")
    expect(page.locator("td[data-state=missing]")).to_have_count(4)
    page.keyboard.press("Escape")
    expect(page.locator("#pair")).to_contain_text("2 of 6 pairs covered")


def test_the_users_text_stays_text(browse):
    model = citengine.parse_model(f'Model M Parameters: "{HOSTILE}": {{"{HOSTILE}", b}} q: Boolean')

    page = browse(coverage.review(model, [{HOSTILE: HOSTILE, "q": HOSTILE, "Note": HOSTILE}]))
    page.get_by_role("grid").press("Enter")
    expect(page.locator("#matrix-grid [role=columnheader]")).to_have_text([HOSTILE, "b"])
    assert page.locator("img").count() == 0
    assert texts(page, ".tests td").count(HOSTILE) == 3
    assert texts(page, ".model li") == [model.text]


def test_two_hundred_parameters_fit_the_page_and_a_small_file(browse):
    parameters = " ".join(f"p{i}: Boolean" for i in range(200))
    suite = citengine.generate(citengine.parse_model(f"Model M Parameters: {parameters}"), 1)
    review = coverage.review(suite.model, suite, 1)

    page = browse(review)
    page.get_by_label("Find a parameter").fill("p199")
    expect(page.locator("#pair")).to_contain_text("p199 × p02 of 4 pairs covered")
    for media, width in (("screen", 1280), ("print", 690)):
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(media=media)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert len(export(review, "html")) < 300_000


def test_a_matrix_that_scrolls_on_a_small_screen_is_whole_on_paper(browse):
    parameters = " ".join(f"p{i}: Boolean" for i in range(24))
    review = coverage.review(citengine.parse_model(f"Model M Parameters: {parameters}"), [])

    page = browse(review)
    page.set_viewport_size({"width": 800, "height": 600})
    expect(page.locator("#matrix-map")).to_be_visible()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.get_by_role("gridcell")).to_have_count(24 * 24)


def test_a_long_list_says_how_much_it_leaves_out(brought, monkeypatch):
    monkeypatch.setitem(MOST, "missing", 6)
    monkeypatch.setitem(MOST, "rows", 2)
    report = export(brought, "html").decode()
    assert f"And {brought.report.missing - 6} more." in report
    assert "And 3 more. A CSV" in report


def test_one_parameter_and_no_tests_still_make_a_report():
    review = coverage.review(citengine.parse_model("Model M Parameters: p: Boolean"), [])
    report = export(review, "html").decode()
    assert "has no pairs" in report
    assert "The suite has no tests." in report
