"""Models in the languages that are only read."""

from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from playwright.sync_api import expect

import citengine
from citweb.models import Project

CASES = Path(__file__).parents[2] / "cases" / "tables"
TENT = (CASES / "feature-model.xml").read_text()
UVL = "features\n  Hat {abstract}\n    or\n      Brim {Price 2}\n      Band\n"


def open_file(client, name, text):
    return client.post(reverse("open-file"), {"file": SimpleUploadedFile(name, text.encode())})


@pytest.mark.django_db
@pytest.mark.usefixtures("in_process_workers")
@pytest.mark.parametrize(
    ("text", "valid", "said"),
    [
        ((CASES / "acts-xml.xml").read_text(), 11, "Converted from ACTS XML"),
        (TENT, 6, "The feature tree becomes constraints"),
        (UVL, 3, "Attributes are left out"),
        ("p cnf 2 1\n1 2 0\n", 3, "A variable with no name"),
    ],
    ids=["acts-xml", "featureide", "uvl", "dimacs"],
)
def test_an_opened_file_is_converted_and_says_what_changed(client, text, valid, said):
    open_file(client, "Model.txt", text)
    project = Project.objects.get()
    model = citengine.parse_model(project.model_text)
    assert (model.language, citengine.stats(model).valid_tests) == ("ctwedge", valid)
    assert model.abstract == citengine.parse_model(text).abstract
    assert said in project.model_text.partition("\nModel ")[0]
    assert project.versions.get().model_text == text


@pytest.mark.django_db
@pytest.mark.usefixtures("in_process_workers")
@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("tests.csv", "a,b,c\nd,e,f", "Start from a table"),
        ("model.yaml", "os: [Linux, Mac]", "This is YAML"),
        ("model.rtf", "{\\rtf1 os: Linux, Mac}", "This is RTF"),
        ("model.json", (CASES / "foreign-format.json").read_text(), "This is JSON"),
    ],
    ids=["csv", "yaml", "rtf", "json"],
)
def test_a_file_that_is_no_model_makes_no_project(client, name, text, words):
    response = open_file(client, name, text)
    assert (response.status_code, words in response.text) == (422, True)
    assert not Project.objects.exists()


def test_a_model_is_converted_when_opened_or_pasted_and_once_its_errors_are_mended(
    page, editor, open_model, finish_run
):
    def paste(text):
        page.locator("#editor .ace_scroller").click()
        page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        page.keyboard.press("Control+a")
        page.keyboard.press("Control+v")

    notice, offer = page.locator("#replaced"), page.locator("#read-only")
    open_model(TENT, "model.xml")
    expect(notice).to_contain_text("converted from FeatureIDE XML")
    expect(page.locator("#editor")).to_contain_text("Poles : Boolean abstract")
    finish_run()
    page.get_by_role("tab", name="Coverage").click()
    page.locator("label:has(#view-matrix)").click()
    expect(page.locator("#matrix-grid")).to_contain_text("Steel")
    expect(page.locator("#matrix-grid")).not_to_contain_text("Poles")

    paste(UVL)
    expect(notice).to_contain_text("converted from UVL")
    expect(page.locator("#model-language")).to_have_text("CTWedge")
    notice.get_by_role("button", name="Undo").click()
    expect(offer).to_contain_text("This is UVL")
    expect(page.locator("#editor")).to_contain_text("Brim {Price 2}")

    paste("p cnf 2 1\n1 3")
    expect(page.locator("#problems")).to_contain_text("from 1 to 2")
    page.keyboard.press("Backspace")
    editor.type("2 0")
    expect(page.locator("#model-size")).to_contain_text("2 parameters")
    offer.get_by_role("button", name="Convert").click()
    expect(notice).to_contain_text("converted from DIMACS")
    expect(offer).to_be_hidden()
    expect(page.locator("#editor")).to_contain_text("# x1 || x2 #")
