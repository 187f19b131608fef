import re

from playwright.sync_api import expect

from citweb.projects.views import PAGE_SIZE


def test_a_double_click_makes_one_project_and_back_lists_it(page, open_model):
    def count():
        found = re.search(r'role="status">(\d+) project', page.request.get("/").text())
        return int(found[1])

    def double_click(name):
        """The second click comes while the first one's request is on its way."""
        held = []
        page.route(re.compile("/(projects|checkout|duplicate)/$"), lambda route: held.append(route))
        button = page.get_by_role("button", name=name).bounding_box()
        point = button["x"] + 9, button["y"] + 9
        with page.expect_request(lambda request: request.is_navigation_request()):
            page.mouse.click(*point)
        page.mouse.click(*point)
        with page.expect_navigation():
            for route in held:
                route.continue_()
        page.unroute_all()
        assert len(held) == 1

    open_model("")
    before = count()
    page.goto("/")
    double_click("New project")
    page.go_back()
    expect(page.locator("#projects-found")).to_have_text(f"{before + 1} projects")
    page.get_by_role("button", name="Web shop checkout").scroll_into_view_if_needed()
    double_click("Builds on five")
    page.get_by_title("Project actions").click()
    with page.expect_download():
        page.get_by_role("button", name="Download the model").click()
    expect(page.get_by_role("button", name="Download the model")).to_be_hidden()
    page.get_by_title("Project actions").click()
    double_click("Duplicate")
    assert count() == before + 3


def test_projects_are_searched_paged_renamed_and_deleted_from_the_list(page, console_errors):
    page.goto("/")
    token = page.locator("[name=csrf-token]").get_attribute("content")
    for number in range(PAGE_SIZE + 2):
        file = {"name": f"Lynx {number}.ctw", "mimeType": "text/plain", "buffer": b""}
        form = {"file": file, "csrfmiddlewaretoken": token}
        page.request.post("/projects/open/", multipart=form, max_redirects=0)
    page.reload()
    names = page.get_by_role("list", name="Projects").get_by_role("link")
    search = page.get_by_role("searchbox")
    search.fill("lynx nowhere")
    expect(page.locator("#project-list")).to_contain_text("No project has “lynx nowhere”")
    search.fill("lynx")
    expect(page.locator("#projects-found")).to_have_text("22 projects found")
    page.get_by_role("link", name="Older").click()
    expect(names).to_have_text(["Lynx 1", "Lynx 0"])
    page.wait_for_load_state()

    page.get_by_label("Actions for Lynx 0").click()
    page.get_by_role("button", name="Rename…").click()
    page.keyboard.type(" \n")
    expect(page.get_by_role("dialog")).to_contain_text("Name: This field is required.")
    console_errors.clear()
    page.keyboard.type("Lynx <b>\n")
    expect(names).to_have_text(["Lynx 1", "Lynx <b>"])
    expect(names.last).to_be_focused()

    page.get_by_label("Actions for Lynx 1").click()
    page.get_by_role("button", name="Delete…").click()
    page.get_by_role("button", name="Delete project").click()
    expect(names).to_have_text(["Lynx <b>"])
    expect(search).to_have_value("lynx")
