import re

from playwright.sync_api import expect

import citengine

PICT = """# Volumes
File system: FAT, NTFS, ReFS
Size: 10, 500, ~-1
Compressed: yes, no

IF [File system] = "FAT" THEN [Compressed] = "no";
"""
ACTS = """[System]
Name: Shop
[Parameter]
browser (enum) : chrome, safari
system (enum) : linux, macos
guest (boolean) : true, false
[Test Set]
browser, system, guest
safari, macos, *
[Constraint]
browser = "safari" => system = "macos"
"""
NATIVE = """Model Shop
Parameters:
  browser : { Chrome, Firefox, ~Lynx }
  guest : Boolean
"""


def accept(editor, suggestion):
    """Waits until this is the first suggestion."""
    expect(editor.suggestions.first).to_have_text(re.compile(f"^{re.escape(suggestion)}"))
    editor.page.keyboard.press("Tab")


def test_a_pasted_pict_model_is_coloured_checked_and_completed_in_its_own_syntax(page, editor):
    page.goto("/")
    page.get_by_role("button", name="New project").click()
    editor.replace(PICT + "[Sise] > 10;\n")
    expect(page.locator("#model-language")).to_have_text("PICT")
    expect(page.locator("#editor .ace_keyword:not(.ace_operator)")).to_have_text(["IF", "THEN"])
    expect(page.locator("#editor .ace_negative")).to_have_text("~-1")
    page.get_by_role("button", name="Did you mean 'Size'").click()
    assert "Sise" in editor.selected()

    editor.replace(PICT)
    editor.type("IF [File s")
    accept(editor, "[File system]")
    editor.type(" = ")
    accept(editor, '"FAT"')
    editor.type(" TH")
    accept(editor, "THEN")
    editor.type(' [Compressed] <> "y')
    accept(editor, '"yes"')
    page.keyboard.type(";")
    assert editor.text() == PICT + 'IF [File system] = "FAT" THEN [Compressed] <> "yes";'
    expect(page.locator("#problems")).to_contain_text("redundant")
    page.keyboard.press("F1")
    expect(page.get_by_text("This model is in PICT’s language")).to_be_visible()


def test_an_acts_file_is_edited_and_its_test_set_leads_the_suite(
    page, editor, open_model, finish_run
):
    open_model(ACTS, "Shop.txt")
    expect(page.locator("#model-language")).to_have_text("ACTS")
    expect(page.locator("#editor .ace_keyword").first).to_have_text("[System]")
    page.get_by_role("tab", name="Seeds").click()
    expect(page.locator("#model-seeds")).to_contain_text("has 1 seed.")
    editor.append("")
    editor.type("sys")
    accept(editor, "system")
    editor.type(" = ")
    accept(editor, '"linux"')
    editor.type(" => !gu")
    accept(editor, "guest")
    assert editor.text() == ACTS + 'system = "linux" => !guest'
    finish_run()
    expect(page.locator("#suite td.from-seed")).to_have_text(["safari", "macos"])


def test_a_model_is_downloaded_in_one_language_and_converted_to_another(page, editor, open_model):
    open_model(PICT, "Volumes.txt")
    page.locator("#model-language").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("radio", name="ACTS").check()
    expect(dialog.get_by_label("What changes")).to_contain_text("'File system' as 'File_system'")
    with page.expect_download() as download:
        dialog.get_by_role("link", name="Download as ACTS").click()
    assert citengine.load_model(download.value.path()).names[0] == "File_system"

    dialog.get_by_role("radio", name="CTWedge").check()
    dialog.get_by_role("button", name="Edit in CTWedge").click()
    expect(page.locator("#replaced")).to_contain_text("now written in CTWedge")
    expect(page.locator("#editor")).to_contain_text('"File system" : { FAT, NTFS, ReFS }')
    page.locator("#replaced").get_by_role("button", name="Undo").click()
    expect(page.locator("#model-language")).to_have_text("PICT")
    assert editor.text() == PICT


def test_the_native_additions_are_completed(page, editor, open_model):
    open_model(NATIVE)
    expect(page.locator("#model-size")).to_contain_text("2 parameters")
    for before, typed, first in [
        ("", "Rel", "Relations:"),
        ("Constraints:\n# if browser in { Chrome,", " ", "Firefox"),
        ("Relations:\n{ browser, ", "gu", "guest"),
        ("Relations:\n{ browser, guest } ", "str", "strength"),
        ("Results:\npage: if browser =", " ", "Chrome"),
        ("Results:\npage: if guest then Login\n", "oth", "otherwise"),
    ]:
        editor.replace(NATIVE + before)
        editor.type(typed)
        accept(editor, first)
        assert editor.text().split() == [*(NATIVE + before).split(), first]


def test_the_rich_example_has_expected_results_stars_and_its_groups_in_coverage(page, finish_run):
    page.goto("/")
    page.get_by_role("button", name="Bank transfer").click()
    expect(page.locator("#editor .ace_negative")).to_have_text(["~0", "~Frozen"])
    page.get_by_title("More options").click()
    page.get_by_label("where the value does not matter").check()
    finish_run()
    frozen = page.locator("#suite tr", has_text="~Frozen").first
    expect(frozen.locator(".result")).to_have_text("Account frozen")
    expect(page.locator("#suite td.any-value").first).to_have_text("*")
    page.reload()
    expect(page.get_by_label("where the value does not matter")).to_be_checked()

    page.get_by_role("tab", name="Coverage").click()
    expect(page.locator("#curve-reading")).to_contain_text("100% of strength-2 combinations")
    expect(page.locator("#counting-rules")).to_contain_text("invalid input covers only")


def test_enter_accepts_only_a_suggestion_that_was_asked_for_or_moved_to(page, editor, open_model):
    models = {
        "PICT": ("Nights: 2, 7, 10\n", "[Nights] >"),
        "CTWedge": ("Model M Parameters: Nights : { 2, 7, 10 }\n", "# Nights >"),
        "ACTS": ("[System]\n[Parameter]\nNights (int) : 2, 7, 10\n[Constraint]\n", "Nights >"),
    }
    open_model("")
    for language, (text, condition) in models.items():
        editor.replace(text)
        expect(page.locator("#model-language")).to_have_text(language)
        for typed, keys, result in [
            (" 1", ["Enter"], " 1\n"),
            (" 1", ["Control+Space", "Enter"], " 10"),
            (" ", ["Enter"], " \n"),
            (" ", ["ArrowDown", "ArrowDown", "Enter"], " 7"),
            (" 1", ["Shift+Enter"], " 1\n"),
        ]:
            editor.replace(text + condition)
            editor.type(typed)
            expect(editor.suggestions.first).to_be_visible()
            for key in keys:
                page.keyboard.press(key)
            assert editor.text() == text + condition + result


def test_values_with_spaces_are_fixed_by_a_click_or_by_the_keyboard(page, editor, open_model):
    text = """Model Hotel
Parameters:
  /* 😀 */ room : { Single, Double, Junior suite }
  system : { Windows 10, // old
    Windows 11 }
  guests : { 1, 2 3 }
"""
    open_model(text)
    verdict = page.locator("#verdict")
    expect(verdict).to_have_text("3 warnings")
    page.get_by_role("button", name="Add quotes").first.dblclick()
    expect(verdict).to_have_text("2 warnings")
    text = text.replace("Junior suite", '"Junior suite"')
    assert editor.text() == text

    page.keyboard.press("Control+.")
    assert (editor.text(), editor.selected()[:10]) == (text, "Windows 10")
    page.keyboard.press("Control+.")
    expect(verdict).to_have_text("1 warning")
    text = text.replace("Windows 10", '"Windows 10"').replace("Windows 11", '"Windows 11"')

    for key in ("Escape", "Tab", "ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(verdict).to_have_text("No problems")
    assert editor.text() == text.replace("2 3", "2, 3")
