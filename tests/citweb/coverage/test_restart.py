"""Routing a request would turn the browser's cache off, so nothing here does."""

from contextlib import ExitStack, contextmanager
from pathlib import Path
from subprocess import PIPE, Popen
from sys import executable
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

MODEL = (Path(__file__).parents[2] / "cases" / "implied.ctw").read_text()


@contextmanager
def running(folder, port=0):
    command = [executable, "-c", "from citweb.cli import main; main()", "--no-browser"]
    with Popen([*command, "--port", str(port), "--data-dir", folder], stdout=PIPE) as process:
        try:
            yield process.stdout.readline().decode().split()[-1]
        finally:
            process.terminate()


@pytest.fixture
def servers(chromium, monkeypatch):
    monkeypatch.setenv("CITWEB_WORKERS", "1")
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def server(servers, tmp_path):
    return servers.enter_context(running(tmp_path))


def test_reviews_outlive_the_server_and_a_reload(
    page, server, servers, tmp_path, open_model, editor, finish_run, console_errors
):
    open_model(MODEL)
    finish_run()
    finish_run()
    page.goto(page.url.split("?")[0] + "?tab=coverage&run=1")
    page.get_by_label("Amount to keep").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("#cut-notice")).to_contain_text("Cut to 2 of")

    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_role("radio", name="Another suite").click()
    other.get_by_role("button", name="Check another suite").click()
    other.get_by_label("Tests to check").fill("plan,storage\nFree,Cloud")
    other.get_by_role("button", name="Check these tests").click()
    expect(other.get_by_role("button", name="1 invalid")).to_be_visible()

    servers.close()
    servers.enter_context(running(tmp_path, urlsplit(server).port))
    failed = []
    page.context.on("response", lambda answer: answer.status >= 400 and failed.append(answer.url))
    page.get_by_role("radio", name="Pair matrix").click()
    expect(page.locator("#matrix-grid td")).to_have_count(9)
    page.reload()
    expect(page.locator("#matrix-reading")).to_have_text("2 of 2 tests")
    expect(page.locator("#cut-notice")).to_contain_text("Cut to 2 of")
    expect(page.locator("#coverage .views")).to_contain_text("Run 1")
    expect(page.locator("#earlier-suite")).to_be_visible()

    other.get_by_role("button", name="1 invalid").click()
    expect(other.locator(".invalid-tests")).to_contain_text("breaks 'plan = Free")
    # An edit in the first tab reaches the review in the second.
    editor.replace(MODEL.split("Constraints")[0])
    expect(page.locator("#out-of-date")).to_be_visible()
    other.get_by_role("radio", name="Missing").click()
    expect(other.locator("#missing-list .pager")).to_contain_text("of 11")
    other.get_by_role("button", name="Remove this suite").click()
    other.get_by_role("button", name="Remove", exact=True).click()
    expect(other.get_by_text("How good are the tests you have?")).to_be_visible()

    assert failed == []
    # The pages' sockets called while the server was away.
    console_errors[:] = [error for error in console_errors if "ERR_CONNECTION" not in error]
