from contextlib import suppress

import pytest

from citengine import (
    Model,
    ModelError,
    OptionError,
    Span,
    convert,
    outline,
    parse_model,
)
from citengine.formats.interface import Evidence, Language, outlined
from citengine.formats.registry import language_of
from citengine.languages import LANGUAGES
from citengine.model import Parameter
from tests.citengine.formats.meaning import MODELS


@pytest.mark.parametrize("language", MODELS)
def test_the_language_holds_while_a_model_is_typed_or_edited(language):
    text = MODELS[language]
    typed = [text[:end] for end in range(2, len(text))]
    slips = [text[:at] + text[at + 1 :] for at in range(len(text))]
    for draft in typed + slips:
        assert outline(draft).language == language, draft
        with suppress(ModelError):
            assert parse_model(draft).language == language


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("", "ctwedge"),
        ("Model: A4, A6\nParameters: few, many", "pict"),
        ("Model year: 2020, 2021", "pict"),
        ("Model name,a,b", "pict"),
        ("Body: {}, {a}\nType: Boolean, Integer", "pict"),
        ("Colo\nSize: 1, 2", "pict"),
        ('System: a, b\nIF\n[System]\n= "a" THEN [System] = "a";', "pict"),
        ("Model M Parameters: a: Boolean b: {x, y}", "ctwedge"),
        ("/* a: b, c\n d: e, f */\nModel M\nParameters:\n a: x, y\n b: x, y", "ctwedge"),
        ("# not a comment here\nModel M\nParameters:", "ctwedge"),
        ("a : {x, y}\nb : Boolean", "ctwedge"),
        ("-- by hand\nName: Shop\n[Parameter]\na (int) : 1", "acts"),
    ],
)
def test_lookalikes_are_told_apart(text, language):
    assert language_of(text) == language


def test_each_language_names_the_extension_to_save_under():
    saved = [(name, language.extensions[0]) for name, language in LANGUAGES.items()]
    assert saved[:3] == [("ctwedge", "ctw"), ("pict", "pict"), ("acts", "txt")]


@pytest.fixture
def switches(monkeypatch):
    """A model in a language that is only read, and that nothing but the registry knows of."""

    def parameters(text):
        return tuple(Parameter(name, (False, True), Span.at(1)) for name in text.split()[1:])

    language = Language(
        name="switches",
        title="Switches",
        extensions=("sw",),
        detect=lambda sample: Evidence.HEADER if "switches" in sample.first else Evidence.NONE,
        read=lambda text, source: Model("Panel", parameters(text), text=text, source=source),
        outline=lambda text: [outlined(p, p.name, p.labels) for p in parameters(text)],
    )
    monkeypatch.setitem(LANGUAGES, language.name, language)
    return "switches fan lamp"


def test_a_language_in_the_registry_is_read_outlined_and_converted(switches):
    model = parse_model(switches)
    assert (model.language, outline(switches).language) == ("switches", "switches")
    assert [parameter.name for parameter in outline(switches).parameters] == ["fan", "lamp"]
    assert "lamp : Boolean" in convert(model, "ctwedge").text


def test_a_language_without_a_writer_is_no_target(switches):
    with pytest.raises(
        OptionError, match=r"'switches' can only be read. The choices are 'ctwedge'"
    ):
        convert(parse_model(switches), "switches")
