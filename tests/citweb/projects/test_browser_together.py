"""Two people in one project, each in a browser of their own."""

import re

import pytest
from playwright.sync_api import expect

from citweb.load.installation import PASSWORD, installation
from tests.citweb.support.browser import Editor, serving

FIRST_SEED = "#seed-grid [role=gridcell][data-row='0'][data-column='0']"


@pytest.fixture(scope="module")
def server(chromium):
    with installation() as site:
        site.add_users(["ann", "bob"])
        with serving(site.variables) as url:
            yield url


class Person:
    def __init__(self, page, name):
        self.page, self.name, self.editor = page, name, Editor(page)
        self.state, self.rescue = page.locator("#save-state"), page.locator("#rescue")
        page.goto("/")
        sign_in(page, name)

    def freeze(self):
        """Holds the timer that saves, so that edits pile up until `thaw`."""
        self.page.evaluate(
            """() => {
                const [real, held] = [window.setTimeout, []];
                window.setTimeout = (task, ms, ...rest) =>
                    task.name === "saveNow" ? held.push(task) && 0 : real(task, ms, ...rest);
                window.thaw = () => { window.setTimeout = real; held.pop()(); };
            }"""
        )

    def thaw(self):
        self.page.evaluate("thaw()")

    def type_in_seed(self, row, text):
        self.page.locator(f"#seed-grid [data-row='{row}'][data-column='0']").click()
        self.page.keyboard.type(text + "\n")

    def sees(self, text):
        self.page.wait_for_function(
            "text => ace.edit('editor').getValue().includes(text)", arg=text
        )

    def post(self, path, **form):
        token = next(c["value"] for c in self.page.context.cookies() if "csrf" in c["name"])
        url = self.page.url.split("?")[0] + path
        assert self.page.request.post(url, form=form, headers={"X-CSRFToken": token}).ok


def sign_in(page, name):
    page.get_by_label("User name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_label(f"Account of {name}")).to_be_visible()


@pytest.fixture
def people(page, new_page):
    ann, bob = Person(page, "ann"), Person(new_page(), "bob")
    page.locator("[formaction='/examples/checkout/']").click()
    expect(page.locator(FIRST_SEED)).to_be_visible()
    ann.post("sharing/add/", user="bob", role="edit")
    bob.page.goto(page.url)
    expect(bob.page.locator(FIRST_SEED)).to_be_visible()
    return ann, bob


def test_edits_arrive_live_and_merge_and_a_conflict_shows_both_sides(people):
    ann, bob = people
    bob.freeze()
    bob.editor.append("// By Bob")
    bob.type_in_seed(1, "Bob's")
    ann.editor.append("// By Ann")
    ann.type_in_seed(0, "Ann's")
    expect(ann.state).to_have_text("Saved")
    bob.thaw()
    for person in people:
        person.sees("// By Ann\n// By Bob")
        expect(person.page.locator("#seed-grid")).to_contain_text(re.compile("Ann's.*Bob's"))
    expect(ann.page.locator("#others-edit")).to_contain_text("bob edited the")

    # Bob's cursor stayed in his line, and his Undo leaves Ann's alone.
    bob.page.evaluate("ace.edit('editor').focus()")
    bob.page.keyboard.insert_text("!")
    ann.sees("// By Ann\n// By Bob!")
    for _ in range(3):
        bob.page.keyboard.press("Control+z")
    assert bob.editor.text().rstrip().endswith("// By Ann")
    expect(bob.state).to_have_text("Saved")

    ann.type_in_seed(2, "Slip")
    expect(bob.page.locator("#seed-grid")).to_contain_text("Slip")
    bob.type_in_seed(3, "Later")
    expect(ann.page.locator("#seed-grid")).to_contain_text("Later")
    ann.page.keyboard.press("Control+z")
    expect(bob.page.locator("#seed-grid")).to_contain_text(re.compile("Bob's.*C-3.*Later.*C-5"))

    # Whoever waits on the blank last row must not end up typing over a colleague's new seed.
    bob.page.locator("#seed-grid [data-row='5'][data-column='0']").click()
    ann.type_in_seed(5, "Sixth")
    expect(bob.page.locator("#seed-grid")).to_contain_text("Sixth")
    bob.page.keyboard.type("Seventh\n")
    expect(ann.page.locator("#seed-grid")).to_contain_text(re.compile("Sixth.*Seventh"))

    bob.freeze()
    bob.type_in_seed(0, "Mine")
    ann.type_in_seed(0, "Hers")
    expect(ann.state).to_have_text("Saved")
    bob.thaw()
    expect(bob.page.locator("#conflict td", has_text=":")).to_contain_text(["Mine", "Hers"])
    expect(bob.state).to_have_text("Not saved")
    bob.page.get_by_role("button", name="Keep mine").click()
    expect(ann.page.locator(FIRST_SEED)).to_have_text("Mine")
    expect(ann.page.locator("#replaced")).to_contain_text("bob’s side was kept, and not ann’s")
    with ann.page.expect_event("load"):
        ann.page.get_by_role("button", name="Use the other").click()
    expect(bob.page.locator(FIRST_SEED)).to_have_text("Hers")

    bob.freeze()
    for person, words in [(bob, ", left behind"), (ann, ", and stays")]:
        person.editor.replace(person.editor.text().replace("By Ann", "By Ann" + words))
    expect(ann.state).to_have_text("Saved")
    bob.thaw()
    expect(bob.page.locator("#conflict")).to_be_visible()
    bob.page.on("dialog", lambda dialog: dialog.accept())
    bob.page.reload()
    ann.page.get_by_role("button", name="Use the other").click()
    bob.sees(", left behind")

    bob.page.get_by_role("tab", name="History").click()
    expect(bob.page.locator(".entry", has_text="Added “// By Ann”").first).to_contain_text("ann")


def test_a_tab_follows_a_rename_a_run_its_role_and_the_end_of_sharing(people, finish_run):
    ann, bob = people
    ann.post("sharing/add/", user="bob", role="view")
    expect(bob.page.get_by_text("View only")).to_be_visible()
    ann.page.get_by_label("Project name").fill("Release plan")
    ann.editor.append("# payment != PayPal #")
    expect(bob.page).to_have_title("Release plan · citweb")
    finish_run()
    bob.sees("# payment != PayPal #")

    bob.page.get_by_role("tab", name="Seeds").click()
    bob.page.locator("#seed-grid [data-row='0'][data-column='1']").dblclick()
    expect(bob.page.locator(".grid-field, .grid .listed")).to_have_count(0)
    expect(bob.page.get_by_text("New seed")).to_have_count(0)
    bob.page.keyboard.press("Control+Enter")
    bob.page.get_by_role("tab", name="History").click()
    expect(bob.page.locator(".entry", has_text="Run 1")).to_contain_text("ann")
    expect(bob.page.locator("#toast")).to_be_hidden()

    ann.post("sharing/remove/", user="bob")
    expect(bob.rescue).to_contain_text("no longer shared with you")
    expect(bob.page.locator("#editor")).to_be_hidden()


@pytest.mark.parametrize(
    ("path", "form", "words"),
    [("sharing/add/", {"user": "bob", "role": "view"}, "only view"), ("delete/", {}, "deleted")],
    ids=["made a viewer", "deleted"],
)
def test_unsaved_work_can_become_a_project_of_its_own(people, path, form, words):
    ann, bob = people
    bob.freeze()
    bob.editor.append("// Not yet saved")
    bob.type_in_seed(0, "Unsaved")
    ann.post(path, **form)
    expect(bob.rescue).to_contain_text(words)
    expect(bob.state).not_to_have_text("Saved")
    with bob.page.expect_download() as download:
        bob.page.get_by_role("button", name="Download a copy").click()
    assert "// Not yet saved" in download.value.path().read_text("utf-8")
    bob.page.get_by_role("button", name="Save as a new project").click()
    expect(bob.page).to_have_title(re.compile(r"\(unsaved edits\)"))
    expect(bob.page.locator(FIRST_SEED)).to_have_text("Unsaved")
    bob.sees("// Not yet saved")


def test_edits_wait_for_signing_in_again_and_signing_out_always_works(people, finish_run):
    ann, bob = people
    other = ann.page.context.new_page()
    other.goto("/")
    other.get_by_label("Account of ann").click()
    other.get_by_role("button", name="Sign out").click()
    expect(other.get_by_role("heading", name="Sign in")).to_be_visible()
    ann.editor.append("// Meanwhile")
    expect(ann.rescue).to_contain_text("You are signed out. Keep this tab open")
    sign_in(other, "ann")
    bob.sees("// Meanwhile")
    expect(ann.rescue).to_be_hidden()
    finish_run()

    bob.freeze()
    bob.editor.append("// Never saved")
    ann.post("sharing/remove/", user="bob")
    expect(bob.rescue).to_be_visible()
    for person in people:
        person.page.on("dialog", lambda dialog: dialog.accept())
        person.page.get_by_label(f"Account of {person.name}").click()
        person.page.get_by_role("button", name="Sign out").click()
        expect(person.page.get_by_role("heading", name="Sign in")).to_be_visible()


def test_an_owner_shares_a_project_and_a_viewer_reads_it(page, editor, finish_run):
    page.goto("/")
    sign_in(page, "ann")
    page.locator("[formaction='/examples/checkout/']").click()
    finish_run()
    project, text = page.url, editor.text()
    page.get_by_title("Project actions").click()
    page.get_by_role("button", name="Share…").click()
    page.get_by_label("User name").fill("bob")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_label("Role of bob")).to_have_value("view")
    page.get_by_label("Account of ann").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()

    page.goto(project)
    sign_in(page, "bob")
    expect(page.get_by_text("View only")).to_be_visible()
    expect(page.locator("#suite").get_by_role("button", name="Download")).to_be_visible()
    expect(page.get_by_role("button", name="Generate")).to_have_count(0)
    editor.append("// Mine")
    assert editor.text() == text
    page.get_by_role("tab", name="Seeds").click()
    page.locator("#seed-grid [role=gridcell]").first.click()
    page.keyboard.press("Delete")
    expect(page.locator("#seed-grid [role=gridcell]").first).to_have_text("C-1")


def test_a_script_with_a_copied_token_edits_like_a_colleague_until_it_is_revoked(people):
    ann, bob = people
    url = "/api" + ann.page.evaluate("location.pathname")
    bob.page.get_by_label("Account of bob").click()
    bob.page.get_by_role("button", name="API tokens").click()
    bob.page.get_by_placeholder("A name").fill("Nightly")
    bob.page.get_by_role("button", name="Make a token").click()
    bob.page.get_by_role("button", name="Copy").click()
    expect(bob.page.get_by_role("button", name="Copied")).to_be_visible()
    headers = {"Authorization": "Bearer " + bob.page.evaluate("navigator.clipboard.readText()")}
    read = bob.page.request.get(url, headers=headers).json()
    edit = {"model": read["model"] + "// From a script\n", "revision": read["revision"]}
    assert bob.page.request.put(url + "model", data=edit, headers=headers).ok
    ann.sees("// From a script")

    bob.page.reload()
    expect(bob.page.get_by_label("New token")).to_have_count(0)
    bob.page.get_by_role("button", name="Revoke Nightly").click()
    bob.page.get_by_role("button", name="Revoke token").click()
    expect(bob.page.get_by_label("Your tokens")).to_have_count(0)
    assert bob.page.request.get(url, headers=headers).status == 401
