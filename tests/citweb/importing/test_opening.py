import pytest
from playwright.sync_api import expect

from citweb.importing.opening import preview_model

JAPANESE = "サイズ: ミニ, ビッグ\nタレ: トマト, バジル\n"


def choose_file(page, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.get_by_label("Open a model or project").set_input_files(file)


@pytest.mark.parametrize(
    "data", [b"a: 1, 2", JAPANESE.encode(), JAPANESE.encode("utf-16"), b"%PDF\0\xff\x81"]
)
def test_nothing_is_asked_where_no_encoding_is_assumed(data):
    assert preview_model(data, "menu.pict", None) == {"ask": False}


def test_a_file_that_is_not_windows_1252_either_can_be_given_its_encoding():
    text = "サイズ: ミニ、, ビッグ"
    data = text.encode("cp932")
    assert "not in Windows-1252" in preview_model(data, "menu.pict", None)["error"]
    assert preview_model(data, "menu.pict", "cp932")["text"] == text


def test_an_assumed_encoding_is_shown_and_corrected_before_the_model_opens(page, dialog):
    page.goto("/")
    choose_file(page, "menu.pict", JAPANESE.encode("cp932"))
    expect(dialog.root.get_by_role("combobox")).to_have_value("windows-1252")
    dialog.choose("Encoding", "Unicode (UTF-8)")
    expect(dialog.error).to_contain_text("not in this encoding")
    expect(dialog.accept).to_be_disabled()
    dialog.choose("Encoding", "Japanese (Shift-JIS)")
    expect(dialog.root.get_by_role("group")).to_contain_text("トマト")
    dialog.accept.click()
    expect(page.locator("#editor")).to_contain_text("トマト")
    expect(page.get_by_label("Project name")).to_have_value("menu")


def test_a_file_goes_where_it_belongs_however_it_is_brought(page, dialog):
    page.goto("/")
    choose_file(page, "Trips.CSV", b"Mode,Fare\ntram,adult\nbus,child\n")
    expect(dialog.model).to_contain_text("tram, bus")
    page.keyboard.press("Escape")

    dialog.drop("h1", "trips.pict", "Mode: tram, bus\nFare: adult, child\n")
    expect(page.locator("#model-size")).to_contain_text("2 parameters")
    page.get_by_role("tab", name="Coverage").click()
    dialog.drop("#coverage", "trips.csv", "Mode,Fare\ntram,adult\n")
    expect(dialog.summary).to_have_text("1 test · 2 of 2 parameters")
    expect(dialog.accept).to_have_text("Check these tests")
