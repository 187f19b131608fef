import re

import pytest
from playwright.sync_api import expect

from tests.browser import PATIENCE_MS

pytestmark = pytest.mark.posix

MODEL = "Model M Parameters: a: {x, y, z} b: Boolean c: [1 .. 3] Constraints: # b => c > 1 #"


def upload(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


@pytest.fixture
def form(page):
    page.goto("/")
    page.get_by_role("link", name="Benchmarks").click()
    return page.locator("#new-campaign")


def start(page):
    page.get_by_role("button", name="Start the campaign").click()


def expect_status(page, status):
    expect(page.locator("#campaign-status .tag")).to_have_text(status, timeout=PATIENCE_MS)


def test_a_campaign_runs_and_is_reported(page, form, console_errors):
    news = []
    page.on(
        "websocket",
        lambda socket: socket.on("framereceived", lambda text: news.append(text)),
    )
    form.get_by_role("textbox", name="Name").fill("<b>First</b>")
    page.set_viewport_size({"width": 1280, "height": 720})
    start(page)
    expect(form.get_by_role("alert")).to_contain_text("Models: Choose at least one.")
    expect(form.get_by_role("alert")).to_be_in_viewport()
    expect(page.locator("#toast")).to_be_hidden()
    console_errors.clear()
    form.get_by_label("Files").set_input_files([upload("tiny.ctw", MODEL), upload("bad.ctw", "?")])
    form.get_by_label("BOOLC").check()
    form.get_by_label("Models of each").fill("1")
    start(page)
    expect_status(page, "Done")
    assert "changed" in news
    expect(page.locator("h1")).to_have_text("<b>First</b>")
    expect(page.locator("#campaign-summary")).to_have_text(
        "default, pmedici on 2 models (1 left out)"
    )
    verdicts = page.get_by_role("region", name="Validity and completeness").locator("tbody tr")
    expect(verdicts).to_have_text(["default22200000", "pmedici22200000"])
    expect(page.get_by_role("region", name="Models left out")).to_contain_text("bad:1:1")
    expect(page.get_by_role("img", name="Box plot of size")).to_be_visible()

    page.get_by_label("One test takes").fill("60")
    expect(page.get_by_role("region", name="Cost")).to_contain_text("size × 60 s a test")
    with page.expect_download() as download:
        page.get_by_role("button", name="HTML").click()
    assert "size × 60 s a test" in download.value.path().read_text("utf-8")

    published = upload("theirs.csv", "model,strength,tool,tests,seconds\ntiny,2,acts,10,0.5\n")
    page.get_by_label("Published results").set_input_files(published)
    expect(page.get_by_role("region", name="Ranking")).to_contain_text("acts (published)")


def test_a_campaign_is_stopped_resumed_and_deleted(page, form):
    form.get_by_label("Complete a suite (TSCP)").check()
    form.get_by_label("Files").set_input_files(upload("tiny.ctw", MODEL))
    form.get_by_label("Repetitions").fill("10")
    start(page)
    page.get_by_role("button", name="Stop").click()
    expect_status(page, "Stopped")
    page.get_by_role("button", name="Resume").click()
    expect_status(page, "Done")
    expect(page.get_by_role("region", name="Method")).to_contain_text("41 of 41")
    expect(page.get_by_role("region", name="Research questions")).to_contain_text("RQ1: size")
    page.get_by_role("button", name="Delete this campaign").click()
    page.get_by_role("button", name="Delete campaign").click()
    expect(page).to_have_url(re.compile("/benchmarks/$"))
    expect(page.get_by_role("link", name="TSCP")).to_have_count(0)


def test_a_project_generates_with_the_chosen_generator(page, open_model, finish_run):
    open_model(MODEL.replace("z}", "~z}"))
    page.get_by_label("More options").click()
    choice = page.locator("select[name=generator]")
    expect(choice.locator("[value=acts]")).to_be_disabled()
    choice.select_option("pmedici")
    finish_run()
    expect(page.locator("#run-status")).to_contain_text("'pmedici' does not support negative")
    page.reload()
    expect(choice).to_have_value("pmedici")
