from playwright.sync_api import expect

QUOTE = """Model Quote
Steps:
  - Don't say "hello" to {age}.
    expect: It goes on.
Parameters:
  age : { young = 17 .. 24, round = { 30, 40 }, ~16 }
"""


def test_classes_conditions_and_steps_are_coloured_and_completed(page, editor, open_model):
    open_model(QUOTE)
    expect(page.locator("#editor .ace_variable")).to_have_text(["{age}", "age"])
    expect(page.locator("#editor .ace_string, #editor .ace_comment")).to_have_count(0)
    editor.append("consent : Boolean ")
    editor.type("wh")
    expect(editor.suggestions).to_contain_text(["when"])
    page.keyboard.press("Tab")
    editor.type(" age = ")
    expect(editor.suggestions).to_contain_text(["young", "round", "16"])
    editor.type("young\nResults:\nr:\nif inv")
    expect(editor.suggestions).to_contain_text(["invalid"])
    page.keyboard.press("Tab")
    editor.type(" then Error else Fine")
    assert editor.text().split()[-6:] == ["if", "invalid", "then", "Error", "else", "Fine"]
