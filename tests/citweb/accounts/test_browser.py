import pytest
from playwright.sync_api import expect

from citweb.load.installation import PASSWORD, installation


@pytest.fixture(scope="module")
def server(chromium):
    with installation(CITWEB_WORKERS="1") as site:
        site.add_users(["owner", "viewer"])
        site.server().wait()
        yield site.url


def sign_in(page, name):
    page.get_by_label("User name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()


def test_an_owner_shares_a_project_and_a_viewer_reads_it(page, editor, finish_run):
    page.goto("/")
    sign_in(page, "owner")
    page.locator("[formaction='/examples/checkout/']").click()
    finish_run()
    project, text = page.url, editor.text()
    page.get_by_title("Project actions").click()
    page.get_by_role("button", name="Share…").click()
    page.get_by_label("User name").fill("viewer")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_label("Role of viewer")).to_have_value("view")
    page.get_by_label("Account of owner").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()

    page.goto(project)
    sign_in(page, "viewer")
    expect(page.get_by_text("View only")).to_be_visible()
    expect(page.locator("#suite").get_by_role("button", name="Download")).to_be_visible()
    expect(page.get_by_role("button", name="Generate")).to_have_count(0)
    editor.append("// Mine")
    assert editor.text() == text
    page.get_by_role("tab", name="Seeds").click()
    page.locator("#seed-grid [role=gridcell]").first.click()
    page.keyboard.press("Delete")
    expect(page.locator("#seed-grid [role=gridcell]").first).to_have_text("C-1")
