import subprocess
import sys

import pytest
from playwright.sync_api import expect

from citweb.load.installation import PASSWORD, installation


@pytest.fixture
def installed(chromium):
    with installation(CITWEB_WORKERS="1") as site:
        site.server().wait()
        yield site


@pytest.fixture
def server(installed):
    return installed.url


def test_the_first_account_closes_a_running_server(installed, page, console_errors):
    page.goto("/")
    with page.expect_websocket() as socket:
        page.get_by_role("button", name="New project").click()
    expect(page.locator("#verdict")).to_have_text("No problems")
    project = page.url
    script = "from citweb.cli import manage; manage()"
    command = [sys.executable, "-c", script, "adduser", "owner"]
    with page.expect_websocket():  # It is the tab's attempt to come back.
        said = subprocess.check_output(command, input=PASSWORD, env=installed.variables, text=True)
        assert page.request.get(project + "model/file/", max_redirects=0).status != 200
    assert socket.value.is_closed()
    assert "owner can now sign in." in said
    assert "the 1 project made without accounts" in said
    page.goto("/")
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    console_errors.clear()
