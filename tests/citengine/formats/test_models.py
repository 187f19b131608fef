import pytest

from citengine import load_model, outline
from tests.citengine.formats.meaning import MODELS


@pytest.mark.parametrize(
    ("language", "name", "values", "keyword"),
    [
        ("pict", "[os]", ('"Linux"', '"Mac OS"'), "THEN"),
        ("acts", "os", ('"Linux"', '"Mac OS"'), "enum"),
    ],
)
def test_an_outline_spells_names_and_values_for_its_language(language, name, values, keyword):
    found = outline(MODELS[language].replace("size", "broken\nsize", 1) + "((")
    os, size = found.parameters
    assert (os.typed_name, os.typed_values, os.values) == (name, values, ("Linux", "Mac OS"))
    assert (size.kind, size.typed_values) == ("integer", ("1", "2"))
    assert keyword in found.keywords


@pytest.mark.parametrize("language", MODELS)
@pytest.mark.parametrize(("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_a_file_is_told_by_its_content(language, encoding, end, tmp_path):
    (path := tmp_path / "model.txt").write_bytes(
        MODELS[language].replace("\n", end).encode(encoding)
    )
    model = load_model(path)
    assert (model.language, model.names) == (language, ("os", "size"))


def test_an_outline_gives_names_and_values_as_they_must_be_typed():
    text = (
        'Model M\nParameters:\n"web browser" : {Chrome, "Safari 17", or}\nn : [-1..0] b : Boolean'
    )
    browser, number, flag = outline(text).parameters
    assert (browser.name, browser.typed_name) == ("web browser", '"web browser"')
    assert browser.values == ("Chrome", "Safari 17", "or")
    assert browser.typed_values == ("Chrome", '"Safari 17"', '"or"')
    assert (number.kind, number.typed_values, number.span.line) == ("integer", ("-1", "0"), 4)
    assert (browser.kind, flag.kind) == ("enumeration", "boolean")


def test_an_outline_skips_what_is_wrong_or_too_large():
    text = "Model\r\nParameters:\r\na : {x\r\nb : Boolean\r\nc : [1..999999]\r\nd : {y}\r\n# b &&"
    assert [parameter.name for parameter in outline(text).parameters] == ["b", "d"]


def test_empty_text_has_an_empty_outline():
    assert outline("").parameters == ()
