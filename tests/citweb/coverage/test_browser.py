import re
from pathlib import Path

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

# 12 pairs, of which 3 are infeasible: Free with PDF only because of both constraints.
MODEL = (Path(__file__).parents[2] / "cases" / "implied.ctw").read_text()
OWN = "ID,plan,storage,export\nA,Free,Local,Text\nB,Free,Cloud,Text\nC,Pro,,PDF\n"


@pytest.fixture
def panel(page):
    return page.locator("#coverage")


@pytest.fixture
def check_suite(page, panel, open_model):
    def check_suite(model, tests):
        open_model(model)
        page.get_by_role("tab", name="Coverage").click()
        panel.get_by_role("button", name="Check another suite").click()
        page.get_by_label("Tests to check").fill(tests)
        page.get_by_role("button", name="Check these tests").click()
        expect(panel.locator(".curve")).to_be_visible(timeout=120_000)

    return check_suite


def download(page, name):
    with page.expect_download() as event:
        page.locator("#coverage").get_by_role("button", name=name).click()
    return event.value


def selected(page):
    return page.locator("#matrix-grid [aria-selected=true]")


def test_a_generated_suite_is_read_cut_and_downloaded(page, panel, finish_run):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/")
    page.locator(".examples button").first.click()
    page.wait_for_selector(".ace_editor")
    finish_run()
    expect(page.locator("#suite tbody tr").first).to_be_visible()
    about_coverage = [url for url in asked if "/coverage/" in url and "/static/" not in url]
    assert all("/seeds/" in url for url in about_coverage)

    page.get_by_role("tab", name="Coverage").click()
    expect(panel.locator(".seeds-label")).to_contain_text("Seeds: ")
    expect(panel.locator(".curve-chart .line")).to_have_count(2)
    expect(panel.locator("#curve-reading")).to_contain_text("100% of pairs")
    panel.get_by_label("Tests executed").focus()
    for key in ("Home", "ArrowRight"):
        page.keyboard.press(key)
    # One test of six values holds 15 pairs.
    feasible = int(re.search(r"the (\d+) feasible", panel.inner_text())[1])
    reading = f"1 test covers {15 * 1000 // feasible / 10:g}% of pairs and "
    expect(panel.locator("#curve-reading")).to_contain_text(reading)

    panel.get_by_label("Amount to keep").fill("7")
    page.keyboard.press("Enter")
    expect(panel.locator("#cut-notice")).to_contain_text(re.compile(r"Cut to 7 .*incomplete", re.S))
    expect(panel.get_by_label("Amount to keep")).to_be_focused()
    file = download(page, "Download the cut suite as CSV")
    assert "first 7 of" in file.suggested_filename
    assert re.findall(r"\bT\d+\b", file.path().read_text()) == [f"T{n}" for n in range(1, 8)]
    with download(page, "Download the cut suite for Excel").path().open("rb") as workbook:
        assert "T7" in list(load_workbook(workbook)["Tests"].values)[-1]

    panel.get_by_label("Unit").select_option("percent")
    panel.get_by_label("Amount to keep").fill("5")
    page.keyboard.press("Enter")
    expect(panel.locator("#cut-notice")).to_contain_text("Cut to 1 of")

    panel.get_by_role("radio", name="Pair matrix").click()
    panel.get_by_role("button", name="All values").click()
    expect(panel.locator("td[data-state=seed]").first).to_have_text("●")
    panel.get_by_role("button", name="Undo the cut").click()
    panel.get_by_role("radio", name="Missing").click()
    expect(panel.get_by_text("Nothing is missing")).to_be_visible()

    panel.get_by_label("Seeds alone").click()
    panel.get_by_role("radio", name="Invalid tests").click()
    expect(panel.locator(".invalid-tests")).to_contain_text("has no value 'Cheque'")


def test_the_matrix_explains_each_pair_from_the_keyboard(page, panel, check_suite):
    check_suite(MODEL, OWN)
    panel.get_by_role("radio", name="Overview").press("ArrowRight")
    expect(selected(page)).to_have_attribute("aria-label", re.compile("storage × plan: 1 of 3"))
    panel.get_by_role("grid").press("ArrowDown")
    page.keyboard.press("Enter")
    expect(panel.locator("#matrix-grid td")).to_have_text(["✓", "!", "×", "✓"])
    page.keyboard.press("Enter")
    expect(panel.locator("#pair")).to_contain_text("Row 2 A")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(panel.locator("#pair")).to_contain_text("forbid it together")
    expect(panel.locator("#pair code")).to_have_count(2)
    panel.get_by_label("Tests counted").press("ArrowLeft")
    expect(panel.locator("#matrix-grid td")).to_have_text(["✓", "!", "×", "!"])
    panel.get_by_role("grid").press("Escape")
    expect(selected(page)).to_have_attribute("aria-label", re.compile("export × plan: 1 of 3"))


def test_the_matrix_of_200_parameters_draws_only_what_is_in_view(page, panel, check_suite):
    names = [f"p{n}" for n in range(200)]
    model = "Model Wide Parameters: " + "\n".join(f"{name}: Boolean" for name in names)
    check_suite(model, "\n".join(map(",".join, (names, ["true"] * 200, ["false"] * 200))))
    panel.get_by_role("radio", name="Pair matrix").click()
    expect(panel.locator("#matrix-map")).to_be_visible()
    assert panel.get_by_role("gridcell").count() < 1000
    panel.get_by_label("Find a parameter").fill("p150")
    page.keyboard.press("Enter")
    page.keyboard.press("End")
    expect(selected(page)).to_have_attribute("aria-label", "p150 × p199: 2 of 4 pairs covered")
    expect(selected(page)).to_be_in_viewport(ratio=0.95)
    panel.get_by_role("button", name="Next gap").click()
    expect(selected(page)).to_have_attribute("aria-label", re.compile("p151 × p0"))

    panel.get_by_role("radio", name="Missing").click()
    panel.get_by_role("button", name="Next page").click()
    expect(panel.locator("#missing-list .pager")).to_contain_text("51–100 of 39,800")


def test_an_uploaded_suite_is_explained_reported_and_completed(page, panel, check_suite):
    check_suite(MODEL, "plan\nPro")
    panel.get_by_role("button", name="Add a suite to check").click()
    file = {"name": "old.csv", "mimeType": "text/csv", "buffer": OWN.encode()}
    page.locator("#other-suite [type=file]").set_input_files(file)
    page.get_by_role("button", name="Check these tests").click()
    panel.get_by_role("button", name="1 invalid").click()
    expect(panel.locator(".invalid-tests")).to_contain_text("breaks 'plan = Free => storage")
    expect(page.locator("#tab-seeds .count")).to_be_empty()
    assert "44.4%" in download(page, "Report").path().read_text()

    panel.get_by_role("radio", name="Missing").click()
    expect(panel.locator(".missing-table tr")).to_have_count(5)
    panel.get_by_label("Filter by value").fill("pdf")
    expect(panel.locator(".missing-table tr")).to_have_text(["storage = Cloudexport = PDF"])
    panel.get_by_role("button", name="Complete this suite").click()
    page.get_by_role("button", name="Complete the suite").click()
    expect(panel.locator(".figure")).to_have_text("100%")
    expect(page.locator("#tab-seeds .count")).to_have_text("3")


def test_failures_are_explained_and_can_be_tried_again(page, panel, check_suite, console_errors):
    check_suite(MODEL, OWN)
    panel.get_by_role("button", name="Add a suite to check").click()
    page.get_by_role("button", name="Check these tests").click()
    expect(page.locator("#other-suite .error-text")).not_to_be_empty()
    page.keyboard.press("Escape")

    held = []

    def hold(route):
        held.append(route)
        page.evaluate("document.body.classList.add('held')")

    page.route("**/coverage/review/*", hold, times=1)
    panel.get_by_label("Combinations to count").select_option("3")
    expect(panel.get_by_text("Counting coverage")).to_be_visible()
    page.wait_for_selector("body.held")
    held[0].abort()
    expect(panel.get_by_text("The server cannot be reached")).to_be_visible()
    panel.get_by_role("button", name="Try again").click()
    expect(panel.locator(".coverage-head")).to_contain_text("of the 4 feasible combinations")
    assert all("Failed to load resource" in error for error in console_errors)
    console_errors.clear()


def test_the_quote_model_is_judged_by_its_own_goal_and_a_click_forbids_a_pair(
    page, panel, open_model, finish_run, editor
):
    open_model((Path(__file__).parents[2] / "cases" / "quote.ctw").read_text())
    page.evaluate("document.querySelector('[name=negative_tests][value=once]').click()")
    page.evaluate("document.querySelector('[name=break_rules]').click()")
    finish_run()
    page.get_by_role("tab", name="Coverage").click()
    expect(panel.locator(".curve")).to_be_visible(timeout=120_000)
    expect(panel.locator(".coverage-head .tag")).to_have_text(["Valid", "Complete"])
    expect(panel.locator(".verdicts")).to_contain_text("7 tests each break one rule on purpose")

    panel.get_by_role("radio", name="Pair matrix").click()
    panel.get_by_role("gridcell", name=re.compile("^age × vehicle")).click()
    panel.get_by_role("gridcell", name="age = young, vehicle = Van").click()
    expect(panel.locator("#pair h3")).to_contain_text("young (17 .. 24)")
    expect(panel.locator("#pair li")).to_contain_text("BR-2 vans from 25")
    expect(panel.locator("#pair")).to_contain_text("on purpose has it")
    expect(panel.get_by_role("button", name="Forbid this pair")).to_have_count(0)
    panel.get_by_role("gridcell", name="age = ~16, vehicle = Van: Not needed").click()
    expect(panel.locator("#pair")).to_contain_text("Each is tested once")
    panel.get_by_role("gridcell", name="age = senior, vehicle = Motorcycle").click()
    panel.get_by_role("button", name="Forbid this pair").click()
    expect(panel.locator("#pair")).to_contain_text("The model now forbids this pair.")
    assert "# age = senior => vehicle != Motorcycle #" in editor.text()

    panel.get_by_role("radio", name="Overview").click()
    panel.get_by_role("button", name="Count their combinations too").click()
    expect(panel.locator(".coverage-head .tag")).to_have_text(["Valid", "Incomplete"])
    panel.get_by_role("radio", name="Missing").click()
    expect(panel.locator("#missing-list")).to_contain_text("~16")
