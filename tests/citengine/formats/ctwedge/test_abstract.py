import pytest

from citengine import convert, parse_model
from tests.citengine.formats.meaning import errors_in, valid_tests


@pytest.mark.parametrize(
    ("parameters", "names", "abstract"),
    [
        ("a : Boolean abstract; b : {x, y}", "a b", {0}),
        ("a : Boolean b : [1 .. 5] step 2 abstract c : {x} abstract", "a b c", {1, 2}),
        ("a : Boolean abstract : Boolean", "a abstract", set()),
        ("a : {abstract, x}\nabstract\n: Boolean abstract", "a abstract", {1}),
    ],
)
def test_abstract_is_a_keyword_only_after_the_values(parameters, names, abstract):
    model = parse_model(f"Model M Parameters: {parameters}")
    assert (model.names, model.abstract) == (tuple(names.split()), abstract)
    assert parse_model(convert(model, "ctwedge").text).abstract == abstract


@pytest.mark.parametrize(
    ("rest", "place", "words"),
    [
        ("a : Boolean abstract", "a", "nothing to cover"),
        ("a : {x, ~y} abstract b : Boolean", "abstract", "negative value"),
        ("a : Boolean abstract b : Boolean Relations: {a, b} strength 2", "a", "is abstract"),
    ],
)
def test_what_asks_to_cover_it_is_an_error(rest, place, words):
    ((pointed_at, message),) = errors_in(f"Model M Parameters: {rest}")
    assert (pointed_at, words in message) == (place, True)


@pytest.mark.parametrize("language", ["pict", "acts"])
def test_a_language_without_them_covers_them_and_says_so(language):
    model = parse_model("Model M Parameters: a : Boolean abstract b : Boolean Constraints: #a=>b#")
    text, (note,) = convert(model, language)
    assert (note.severity, "it will cover 'a' too" in note.message) == ("warning", True)
    assert valid_tests(parse_model(text)) == valid_tests(model)
