"""A real browser, for the IDE's pages and the engine's report."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

# Long enough for the kernels' first compilation on a busy machine.
PATIENCE_MS = 120_000
# The shell has no window to draw around a page, so it takes a third less time.
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser"]
# The others would spend a second on each window's address bar, and more on imitating a GPU.
OPTIONS = ["--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup", "--disable-gpu"]


@pytest.fixture(scope="session")
def chromium():
    path = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if path is None:
        reason = "The browser tests need `chromium` on the PATH."
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    return path


# Playwright's event loop must be gone before Django's database tests run.
@pytest.fixture(scope="module")
def browser(chromium):
    expect.set_options(timeout=PATIENCE_MS / 4)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OPTIONS)
