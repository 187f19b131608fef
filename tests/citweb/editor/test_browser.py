import json

import pytest
from playwright.sync_api import expect

SHOP = """Model Shop
Parameters:
  browser : { Chrome, Firefox, "Safari 17" }
  system : { Linux, macOS }
  guest : Boolean
Constraints:
"""
TESTS = "ID\tbrowser\tguest\nT1\tChrome\tyes\nT2\tSafari\tno\nT3\tChrome\tno\n"


def stored(page):
    return page.request.get(page.url.split("?")[0] + "model/file/").text()


def test_errors_are_underlined_each_on_its_span_and_the_list_jumps_to_them(
    page, editor, open_model
):
    open_model(SHOP + "/* 😀 */ # brwoser = Chrome #\n# system = Windows #\n")
    expect(page.locator("#verdict")).to_have_text("2 errors")
    expect(page.locator("#editor .underline.error")).to_have_count(2)
    page.get_by_role("button", name="Did you mean 'browser'").click()
    assert editor.selected() == "brwoser"
    # The other error's place follows the edit, before the next check.
    page.keyboard.insert_text("\nbrowser")
    page.keyboard.press("F8")
    assert editor.selected() == "Windows"
    page.keyboard.insert_text("Linux")
    expect(page.locator("#editor .underline.error")).to_have_count(0)


def test_completion_offers_what_fits_while_the_text_has_errors(page, editor, open_model):
    open_model(SHOP + "# nonsense #\n")
    expect(page.locator("#verdict")).to_have_text("1 error")
    editor.append("# ")
    editor.type("bro")
    expect(editor.suggestions).to_contain_text(["browser"])
    page.keyboard.press("Tab")
    editor.type(" = ")
    expect(editor.suggestions).to_have_count(3)
    expect(editor.suggestions).to_contain_text(["Chrome", "Firefox", '"Safari 17"'])
    editor.type('"Saf')
    expect(editor.suggestions).to_have_count(1)
    page.keyboard.press("Tab")
    editor.type(" => system != ")
    expect(editor.suggestions).to_contain_text(["Linux", "macOS"])
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert editor.text().endswith('\n# browser = "Safari 17" => system != macOS')


def test_keywords_complete_and_new_names_are_left_alone(page, editor, open_model):
    open_model("Model M\nParameters:\n")
    editor.append("a : ")
    editor.type("Bo")
    expect(editor.suggestions).to_contain_text(["Boolean"])
    page.keyboard.press("Tab")
    page.keyboard.type("\nb : { B\nC\n} // B\n", delay=30)
    assert editor.text().split()[3:] == [
        "a",
        ":",
        "Boolean",
        "b",
        ":",
        "{",
        "B",
        "C",
        "}",
        "//",
        "B",
    ]


def test_meaning_and_measures_follow_the_typing(page, editor, open_model):
    open_model(SHOP)
    measures = page.locator("#measures strong")
    expect(measures).to_have_text(["12", "16", "6"], timeout=120_000)
    editor.append("# browser != Firefox #\n")
    expect(page.locator("#problems")).to_contain_text("'Firefox' of 'browser' can never occur")
    expect(measures).to_have_text(["8", "12", "4"])
    editor.append("# browser = Firefox #\n")
    expect(page.locator("#problems .error").first).to_be_visible()
    expect(measures).to_have_text(["–", "–", "–"])


def test_a_slow_check_holds_up_neither_syntax_nor_saving(page, editor, open_model):
    def hold_slow_checks(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda text: is_slow(text) or server.send(text))

    def is_slow(text):
        return json.loads(text)["ask"] in ("meaning", "measures")

    page.route_web_socket("**/live/", hold_slow_checks)
    page.route("**/message/", lambda route: is_slow(route.request.post_data) or route.continue_())
    open_model(SHOP)
    expect(page.locator("#verdict")).to_have_text("Checking…")
    editor.append("# gest #")
    expect(page.locator("#verdict")).to_have_text("1 error")
    expect(page.locator("#save-state")).to_have_text("Saved")
    assert stored(page) == SHOP + "# gest #"


def test_pasted_tests_start_a_project_and_become_its_seeds(page):
    page.goto("/")
    page.get_by_role("button", name="Start from a table").click()
    page.get_by_label("Paste cells").fill(TESTS)
    page.get_by_role("button", name="Create project").click()
    expect(page.locator("#tab-seeds .count")).to_have_text("3")
    assert "browser : { Chrome, Safari }" in stored(page)


def test_an_emptied_editor_offers_to_start_from_a_file(page, open_model):
    open_model(SHOP)
    offer = page.get_by_role("button", name="Start from a table")
    expect(offer).to_be_hidden()
    page.locator("#editor").click()
    page.keyboard.press("Control+a")
    page.keyboard.press("Delete")
    offer.click()
    file = {"name": "values.csv", "mimeType": "text/csv", "buffer": b"size;os\nS;Linux\nM;BSD\nL;"}
    page.locator("#draft input[type=file]").set_input_files(file)
    expect(page.locator("#draft pre")).to_contain_text("size : { S, M, L }")
    expect(page.get_by_label("These are tests")).not_to_be_checked()
    page.get_by_role("button", name="Use this model").click()
    expect(page.locator("#editor")).to_contain_text("os : { Linux, BSD }")


def test_an_edit_costs_no_request_but_one_that_is_too_long_for_the_socket(page, editor, open_model):
    with page.expect_websocket() as opened:
        open_model(SHOP)
    expect(page.locator("#verdict")).to_have_text("No problems")
    with opened.value.expect_event("framesent", lambda text: '"save"' in text):
        editor.append("// One")
    second = page.context.new_page()
    second.goto(page.url)
    requests = []
    page.on(
        "request", lambda request: request.resource_type == "fetch" and requests.append(request)
    )
    editor.append(" and two")
    expect(second.locator("#editor")).to_contain_text("// One and two")
    assert requests == []
    # The other tab's answer is too long for its socket as well.
    editor.append("\n/*" + ("é" * 999 + "\n") * 310 + "*/")
    second.wait_for_function("() => ace.edit('editor').getValue().endsWith('*/')")


@pytest.mark.parametrize("arrives", [False, True], ids=["request lost", "answer lost"])
def test_a_failed_save_is_shown_and_retried(page, editor, open_model, console_errors, arrives):
    def lose(route):
        if arrives:
            route.fetch()
        route.abort()

    page.route_web_socket("**/live/", lambda socket: None)
    open_model(SHOP)
    page.route("**/message/", lose)
    page.get_by_label("Project name").fill("Renamed while away")
    editor.append("// one")
    expect(page.locator("#save-state")).to_have_text("Not saved. Retrying…")
    page.keyboard.insert_text(" two")
    page.unroute_all(behavior="wait")
    expect(page.locator("#save-state")).to_have_text("Saved")
    expect(page.locator("#rescue")).to_be_hidden()
    assert stored(page) == SHOP + "// one two"
    assert "Renamed while away" in page.request.get("/").text()
    console_errors.clear()


def test_the_keyboard_alone_enters_and_leaves_the_editor(page, editor, open_model):
    open_model(SHOP + "# one #\n# two #\n")
    expect(page.locator("#verdict")).to_have_text("2 errors")
    page.get_by_role("button", name="Reference").focus()
    for key in ("Tab", "Enter", "F1"):
        page.keyboard.press(key)
    expect(page.get_by_role("heading", name="Language reference")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".ace_text-input").first).to_be_focused()

    # The first Escape closes the suggestions and no more.
    page.keyboard.press("Control+End")
    page.keyboard.press("Control+Space")
    expect(editor.suggestions.first).to_be_visible()
    page.keyboard.press("Escape")
    expect(editor.suggestions).to_have_count(0)
    expect(page.locator(".ace_text-input").first).to_be_focused()

    for key in ("Escape", "Tab", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert editor.selected() == "two"
    for key in ("Escape", "Tab", "Tab"):
        page.keyboard.press(key)
    expect(page.get_by_role("separator", name="Width of the model")).to_be_focused()


def test_a_project_is_renamed_duplicated_and_deleted_in_the_chosen_theme(page, editor, open_model):
    open_model(SHOP)
    page.get_by_label("Switch between light and dark").click()
    page.get_by_label("Project name").fill("Renamed shop")
    page.keyboard.press("Enter")
    expect(page).to_have_title("Renamed shop · citweb")
    editor.append("// just typed")
    page.get_by_title("Project actions").click()
    page.get_by_role("button", name="Duplicate", exact=True).click()
    expect(page).to_have_title("Copy of Renamed shop · citweb")
    assert stored(page) == SHOP + "// just typed"
    page.get_by_title("Project actions").click()
    page.get_by_role("button", name="Delete…").click()
    page.get_by_role("button", name="Delete project").click()
    expect(page.get_by_role("link", name="Renamed shop")).to_have_text(["Renamed shop"])
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
