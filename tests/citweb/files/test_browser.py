"""`citweb shop.ctw`, with a real server and a real browser."""

import os
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from citweb.load.installation import until

# In the server, though not in its workers, importing these fails.
CITWEB = """import sys
sys.modules.update(numba=None, dd=None, pysat=None)
from citweb import cli
cli.main()"""
SHOP = "Model Shop\nParameters:\n  browser : { Chrome, Firefox }\n  gift : Boolean\n"


def citweb(folder, *arguments):
    return subprocess.Popen(
        [sys.executable, "-c", CITWEB, "shop.ctw", "--no-browser", "--port", "0", *arguments],
        cwd=folder,
        env=os.environ | {"CITWEB_DATA_DIR": str(folder / "data"), "CITWEB_WORKERS": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


@pytest.fixture
def process(chromium, tmp_path):
    (tmp_path / "shop.ctw").write_text(SHOP)
    with citweb(tmp_path, "--seeds", "seeds.csv") as process:
        yield process
        process.terminate()


@pytest.fixture
def server(process):
    return process.stdout.readline().split()[-1]


def test_the_page_and_the_files_follow_each_other(page, editor, server, process, tmp_path):
    model = tmp_path / "shop.ctw"
    page.goto(server)
    expect(page.locator("#files summary")).to_contain_text("shop.ctw")
    editor.append("// typed\n")
    until(lambda: model.read_text() == SHOP + "// typed\n")

    (tmp_path / "seeds.csv").write_text("browser,Note\nFirefox,from git\n")
    page.get_by_role("tab", name="Seeds").click()
    expect(page.locator("#seeds")).to_contain_text("from git")

    model.unlink()
    expect(page.locator("#file-notices")).to_contain_text("shop.ctw is gone")
    editor.replace(SHOP + "// mine\n")
    expect(page.locator("#save-state")).to_have_text("Saved")
    model.write_text(SHOP + "// theirs\n")
    expect(page.locator("#file-notices table")).to_contain_text("// mine// theirs")
    page.get_by_role("button", name="Keep the file’s").click()
    expect(page.locator("#editor")).to_contain_text("// theirs")
    expect(page.locator("#file-notices")).to_be_empty()

    if sys.platform != "win32":  # There, `terminate` gives no time to finish.
        editor.append("// last\n")
        expect(page.locator("#save-state")).to_have_text("Saved")
        page.close()
        process.terminate()
        assert "Traceback" not in process.communicate()[0]
        assert model.read_text() == SHOP + "// theirs\n// last\n"


@pytest.mark.slow
def test_no_file_is_opened_with_accounts(tmp_path, monkeypatch):
    monkeypatch.setenv("CITWEB_ALLOWED_HOSTS", "tests.example")
    with citweb(tmp_path) as process:
        assert "only without accounts" in process.communicate()[0]
    assert (process.returncode, (tmp_path / "shop.ctw").exists()) == (2, False)
