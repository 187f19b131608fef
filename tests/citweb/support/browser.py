"""A real server and a real browser. Any error on the console fails the test."""

import os
import subprocess
import sys
from collections import defaultdict
from contextlib import contextmanager

import pytest

from tests.browser import PATIENCE_MS

# What htmx logs when the page is left during a request.
CUT_SHORT = ("htmx:sendAbort", "htmx:afterRequest")
LEFT_IN_TEXT = """if (location.pathname.startsWith("/projects/"))
    localStorage[`citweb.view.${location.pathname}`] ??= "text";"""
# Asking for every script again would take most of a short test's time.
WITH_CACHED_SCRIPTS = """from citweb import cli, settings
settings.WHITENOISE_MAX_AGE = 3600
cli.main()"""


@contextmanager
def serving(variables):
    command = [sys.executable, "-c", WITH_CACHED_SCRIPTS, "--no-browser", "--port", "0"]
    env = variables | {"CITWEB_WORKERS": "1"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def server(chromium, tmp_path_factory):
    """The address of a `citweb` that has its own data folder."""
    with serving(os.environ | {"CITWEB_DATA_DIR": str(tmp_path_factory.mktemp("data"))}) as url:
        yield url


@pytest.fixture
def console_errors():
    """A test that causes a failed request on purpose clears this list."""
    errors = []
    yield errors
    assert not [error for error in errors if not error.startswith(CUT_SHORT)], errors


@pytest.fixture
def prefers_text():
    """Whether every project opens in the text view, as if it had been left in it."""
    return True


@pytest.fixture(scope="module")
def idle_contexts(browser):
    """Those of earlier tests, by server and view. All that they keep is their cache."""
    return defaultdict(list)


@pytest.fixture
def new_page(browser, server, console_errors, prefers_text, idle_contexts):
    """Opens a page in a browser of its own, with its own cookies."""
    idle, used = idle_contexts[server, prefers_text], []
    listeners = {
        "weberror": lambda event: console_errors.append(str(event.error)),
        "console": lambda say: say.type == "error" and console_errors.append(say.text),
    }

    def new_page():
        used.append(context := idle.pop() if idle else _new_context(browser, server, prefers_text))
        for event, listener in listeners.items():
            context.on(event, listener)
        page = context.new_page()
        context.clear_cookies()
        stored = {"origin": server.rstrip("/"), "storageTypes": "local_storage"}
        context.new_cdp_session(page).send("Storage.clearDataForOrigin", stored)
        return page

    yield new_page
    for context in used:
        for event, listener in listeners.items():
            context.remove_listener(event, listener)
        for page in context.pages:
            page.close()
    idle += used


def _new_context(browser, server, prefers_text):
    context = browser.new_context(
        base_url=server,
        viewport={"width": 1280, "height": 800},
        permissions=["clipboard-read", "clipboard-write"],
    )
    if prefers_text:
        context.add_init_script(LEFT_IN_TEXT)
    context.set_default_timeout(PATIENCE_MS / 4)
    return context


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def open_model(page):
    """Opens a new project on a model's text."""

    def open_model(text, name="Model.ctw"):
        page.goto("/")
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        page.locator("input[type=file]").first.set_input_files(file)
        page.wait_for_selector(".ace_editor")

    return open_model


class Editor:
    def __init__(self, page):
        self.page = page
        self.suggestions = page.locator(".ace_autocomplete:visible .ace_line")

    def text(self):
        return self.page.evaluate("ace.edit('editor').getValue()")

    def selected(self):
        return self.page.evaluate("ace.edit('editor').getSelectedText()")

    def append(self, text):
        self._insert("Control+End", text)

    def replace(self, text):
        self._insert("Control+a", text)

    def type(self, text):
        """Ace updates its suggestions on a timer, which always fires between a person's keys."""
        for key in text:
            self.page.keyboard.type(key)
            self.page.evaluate("new Promise((resolve) => setTimeout(resolve, 1))")

    def show(self):
        self.page.get_by_role("radio", name="Text", exact=True).check()

    def _insert(self, key, text):
        self.page.locator("#editor .ace_scroller").click()
        self.page.keyboard.press(key)
        self.page.keyboard.insert_text(text)


@pytest.fixture
def editor(page):
    return Editor(page)


@pytest.fixture
def finish_run(page):
    """Does what starts a run, and waits until that run has ended."""

    def finish_run(start=None):
        status = page.locator("#run-status [data-run]")
        number = int(status.get_attribute("data-run") or 0) + 1
        start() if start else page.get_by_role("button", name="Generate", exact=True).click()
        ended = (
            f"#run-status [data-run='{number}']:not([data-status=queued], [data-status=running])"
        )
        page.wait_for_selector(ended, state="attached", timeout=PATIENCE_MS)

    return finish_run
