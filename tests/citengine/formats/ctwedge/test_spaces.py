import pytest

import citengine
from citengine.suites.stored import StoredSuite


def model_of(values):
    return citengine.parse_model(f"Model M Parameters: b : Boolean p : {{ {values} }}")


@pytest.mark.parametrize(
    ("values", "quoted", "separated"),
    [
        ("A, Junior suite", 'A, "Junior suite"', "A, Junior, suite"),
        ("New  York\N{NO-BREAK SPACE}City,", '"New York City",', "New, York, City,"),
        ("Win 10, /* x */ A,\n Win 11", '"Win 10", /* x */ A,\n "Win 11"', None),
        ("A, ~no name (2)", 'A, ~"no name" (2)', "A, ~no, name (2)"),
        ("FF | Mozilla Firefox, A", 'FF | "Mozilla Firefox", A', "FF | Mozilla, Firefox, A"),
        ("0, 10 - 20", '0, "10 - 20"', "0, 10, -20"),
    ],
)
def test_spaces_among_commas_get_one_warning_with_two_fixes(values, quoted, separated):
    model = model_of(values)
    (warning,) = citengine.check(model)
    assert "a space separates values" in warning.message
    lines, span = model.text.split("\n"), warning.span
    before = lines[span.line - 1][: span.column - 1]
    after = lines[span.end_line - 1][span.end_column - 1 :]
    with_quotes, with_commas = (before + fix.text + after for fix in warning.fixes)
    assert with_quotes == model_of(quoted).text
    assert model_of(quoted).warnings == ()
    assert citengine.parse_model(with_commas).parameters[1].values == model.parameters[1].values
    assert separated is None or with_commas == model_of(separated).text


@pytest.mark.parametrize(
    "values",
    ["a b c", "a, b\n c", 'a, "b c" d', "a, b ~c", "a, b (2) c", "a, b /* or */ c", "-1, -2"],
)
def test_a_list_that_shows_where_its_values_end_gets_none(values):
    assert model_of(values).warnings == ()


def test_a_stored_suite_keeps_the_warning_in_its_released_shape():
    stored = StoredSuite.of(citengine.generate(model_of("A, Junior suite"), effort="fast"))
    (note,) = stored.dump()["notes"]
    assert set(note) == {"message", "source", "span", "severity"}
    assert StoredSuite.load(stored.dump()).notes == stored.notes
