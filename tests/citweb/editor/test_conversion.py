import pytest

import citengine
from citweb.examples import EXAMPLES

ACTS = "[Parameter]\nos (enum) : Linux, Mac\nsize (int) : 1, 2\n[Test Set]\nos, size\nMac, 2\n"


def file_in(desk, language=""):
    response = desk.client.get(f"{desk.url}model/file/?language={language}")
    return response["Content-Disposition"].split('"')[1], response.text


@pytest.mark.parametrize(("language", "name"), [("pict", "Shop.pict"), ("acts", "Shop.txt")])
def test_a_model_downloads_in_another_language_with_the_same_valid_tests(desk, language, name):
    before = desk.project.model_text
    file_name, text = file_in(desk, language)
    model = citengine.parse_model(text)
    assert (file_name, model.language, desk.project.model_text) == (name, language, before)
    assert citengine.stats(model).valid_tests == 426


def test_a_model_downloads_in_its_own_language_as_it_was_typed(desk):
    desk.save(model_text=(text := "# Half done\nOS: Linux, Mac\nIF [OS] ="))
    assert file_in(desk) == file_in(desk, "pict") == ("Shop.pict", text)


def test_the_preview_reports_what_a_language_cannot_say(desk):
    desk.save(model_text=(text := EXAMPLES["transfer"].model_text))
    notes = citengine.convert(citengine.parse_model(text), "acts").notes
    preview = desk.text("model/converted/?language=acts")
    assert any(note.severity == "warning" for note in notes)
    assert all(f"{note.message}Line {note.span.line}" in preview for note in notes)


def test_a_model_with_errors_is_not_converted(desk):
    desk.edit("payment = Invoice", "paymnt = Invoice")
    before, cause = desk.project.model_text, "Line 18: There is no parameter 'paymnt'"
    assert cause in desk.text("model/converted/?language=pict")
    response = desk.post("model/convert/?language=pict")
    assert (response.status_code, desk.project.model_text) == (422, before)
    assert cause in response.text


def test_a_conversion_is_refused_from_a_stale_tab_or_to_an_unknown_language(desk):
    desk.save(model_text=ACTS)
    assert desk.post("model/convert/?language=pict", revision=1).status_code == 409
    assert desk.post("model/convert/?language=cobol").status_code == 422
    assert desk.project.model_text == ACTS


def test_converting_keeps_the_tests_of_an_acts_model_as_seeds_and_can_be_undone(desk):
    desk.save(model_text=ACTS)
    desk.seed([{"os": "Linux"}])
    revision = desk.project.revision
    desk.do("model/convert/?language=ctwedge")
    assert citengine.parse_model(desk.project.model_text).language == "ctwedge"
    assert desk.seeds == [{"os": "Linux", "size": ""}, {"os": "Mac", "size": "2"}]
    desk.do(f"versions/{revision}/restore/", with_seeds="true")
    assert (desk.project.model_text, desk.seeds) == (ACTS, [{"os": "Linux"}])


def test_seeds_and_tests_follow_names_that_a_language_must_respell(desk):
    desk.save(model_text='Model M Parameters: "screen size" : { "a, b", c } on : Boolean')
    desk.seed([{"screen size": "a, b", "on": "true"}])
    desk.do()
    desk.do("model/convert/?language=acts")
    model = citengine.parse_model(desk.project.model_text)
    assert model.names[0] != "screen size"
    assert desk.seeds == [{model.names[0]: model.parameters[0].labels[0], "on": "true"}]
    desk.do("runs/1/update/")
    assert "4 kept, 0 repaired, 0 added" in desk.text("suite/")
