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
    editor.accept("[File system]")
    editor.type(" = ")
    editor.accept('"FAT"')
    editor.type(" TH")
    editor.accept("THEN")
    editor.type(' [Compressed] <> "y')
    editor.accept('"yes"')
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
    editor.accept("system")
    editor.type(" = ")
    editor.accept('"linux"')
    editor.type(" => !gu")
    editor.accept("guest")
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
        editor.accept(first)
        assert editor.text().split() == [*(NATIVE + before).split(), first]


def test_the_rich_example_has_expected_results_stars_and_its_groups_in_coverage(page, finish_run):
    page.goto("/")
    page.get_by_role("button", name="Bank transfer").click()
    expect(page.locator("#editor .ace_negative")).to_have_text(["~0", "~Frozen"])
    page.get_by_title("More options").click()
    page.get_by_label("where the value does not matter").check()
    finish_run()
    frozen = page.locator("#suite tr", has_text="~Frozen").first
    expect(frozen.locator(".expected")).to_have_text("Account frozen")
    expect(page.locator("#suite td.any-value").first).to_have_text("*")
    page.reload()
    expect(page.get_by_label("where the value does not matter")).to_be_checked()

    page.get_by_role("tab", name="Coverage").click()
    expect(page.locator("#curve-reading")).to_contain_text("100% of strength-2 combinations")
    expect(page.locator("#counting-rules")).to_contain_text("invalid input covers only")
