from contextlib import suppress

import pytest

from citengine import ModelError, load_model, outline, parse_model
from citengine.formats.languages import language_of

MODELS = {
    "ctwedge": """// Shop: a, b
Model Shop
Parameters:
  os : { Linux, "Mac OS" }
  size : [1 .. 2]
Constraints:
  # os = Linux => size > 1 #
""",
    "pict": """# Shop
os: Linux, Mac OS
size: 1, 2
{ os, size } @ 2
IF [os] = "Linux" THEN [size] NOT IN {1} AND IsPositive(os);
""",
    "acts": """[System]
Name: Shop
[Parameter]
os (enum) : Linux, Mac OS
size (int) : 1, 2
[Relation]
R : (os, size, 2)
[Constraint]
os = "Linux" => size > 1
[Test Set]
Linux, 2
""",
}


@pytest.mark.parametrize("language", MODELS)
@pytest.mark.parametrize(("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_a_file_is_told_by_its_content(language, encoding, end, tmp_path):
    (path := tmp_path / "model.txt").write_bytes(
        MODELS[language].replace("\n", end).encode(encoding)
    )
    model = load_model(path)
    assert (model.language, model.names) == (language, ("os", "size"))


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


@pytest.mark.parametrize("text", ["A: x\0, y", "\x1b[32mA: x, y", "[Parameter]\nA (enum) : x\0, y"])
def test_a_control_character_in_a_declaration_is_named(text):
    with pytest.raises(ModelError, match=r"invisible control character U\+00"):
        parse_model(text)


def test_a_value_that_only_looks_like_the_declared_one_is_called_so():
    model = parse_model('A: New\N{NO-BREAK SPACE}York, Rome\nB: 1, 2\n[A] <> "New York";')
    assert "It only looks the same" in model.warnings[0].message


def test_an_xml_model_is_called_so():
    with pytest.raises(ModelError, match=r"^1:1: This is XML"):
        parse_model('<?xml version="1.0"?>\n<System name="Shop"></System>')
