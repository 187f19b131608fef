import pytest

from citengine import LimitError, parse_model
from tests.citengine.formats.meaning import errors_in, valid_tests


def test_clauses_may_share_a_line_or_span_several():
    model = parse_model(
        "c A tent\nc 2 Snow, ice: skirt\np cnf 3 3\nc 1$ x3\n1 0 -2\n3 0\n-3 2 0\n%\n0"
    )
    assert model.names == ("x3", "Snow, ice: skirt", "x3_")
    assert valid_tests(model) == {("true", "true", "true"), ("true", "false", "false")}
    assert str(model.constraints[1]) == "'!Snow, ice: skirt || x3_' (line 5)"
    assert [warning.severity for warning in model.warnings] == ["note"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("c 1 a\np cnf 1 2\n1 0", "announces 2 clauses, but the file has 1"),
        ("c 1 a\np cnf 1 1\n1", "no 0 at its end"),
        ("c 1 a\nc 2024 edition\np cnf 1 0", "no variable 2024"),
    ],
)
def test_a_file_that_may_be_cut_short_gets_a_warning(text, words):
    (warning,) = parse_model(text).warnings
    assert (warning.severity, words in warning.message) == ("warning", True)


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("p cnf 2 1\n1 -3 0", "-3", "from 1 to 2"),
        ("p cnf 2 1\n1, 2 0", "1,", "from 1 to 2"),
        ("p cnf 2 1\n1 0 0", "0", "empty"),
        ("p cnf 2\n1 0", "p cnf 2", "Expected 'p cnf'"),
        ("c 1 a\n1 0", "1 0", "Expected 'p cnf'"),
        ("c 1 a\nc 1 b\np cnf 1 0", "c 1 b", "already named"),
        ("c 1 a\nc 2 a\np cnf 2 1\n2 0", "a", "already declared"),
        ("p cnf 0 0", "p", "at least one variable"),
    ],
)
def test_an_error_has_its_place(text, place, words):
    ((pointed_at, message),) = errors_in(text)
    assert (pointed_at, words in message) == (place, True), message


def test_too_many_variables_are_refused():
    with pytest.raises(LimitError, match=r"^1:1: The model has more than"):
        parse_model("p cnf 999999999999 0")
