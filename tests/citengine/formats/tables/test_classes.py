"""Cells of parameters that have classes, or that do not always apply."""

import pytest

from citengine import TableError, parse_model
from citengine.formats.tables import match_tests
from citengine.tables import read_table, suggestions

MODEL = parse_model("""Model M Parameters:
  amount : { small = 2 .. 5000, large = 5001 .. 90000, ~debt = -9 .. -1 }
  price  : { cheap = 0.50 .. 9.99 }
  region : { EU = { DE, FR }, UK = { UK, "Isle of Man" }, NA } when amount > 0
  agreed : Boolean when amount > 0
""")


@pytest.mark.parametrize(
    ("name", "cell", "text"),
    [
        *(("amount", cell, "20000") for cell in ("20000", " 20 000 ", "20,000.00", "2e4", 2e4)),
        *(("amount", cell, "small") for cell in ("SMALL", "2 .. 5000", "2-5000", "2 to 5 000")),
        ("amount", "~-3", "-3"),
        ("amount", "-9 .. -1", "debt"),
        ("price", "2,5", "2.50"),
        ("region", "de", "DE"),
        ("region", "isle of  man", "Isle of Man"),
        ("region", "na", "NA"),
        *(("region", cell, "N/A") for cell in ("N/A", "n/a", "#N/A", "n.a.", "Not applicable")),
        *(("agreed", cell, "N/A") for cell in ("NA", "-", "—", "not asked")),
        ("agreed", "n", "false"),
    ],
)
def test_a_cell_is_read_as_people_type_it(name, cell, text):
    (test,) = match_tests(MODEL, [{name: cell}]).tests
    assert (test.text(MODEL, MODEL.names.index(name)), test.unknown) == (text, {})


@pytest.mark.parametrize("cell", ["1", "2.5", "90001", "2-4999", "N/A", "1e999"])
def test_a_number_in_no_class_is_unknown(cell):
    assert match_tests(MODEL, [{"amount": cell}]).tests[0].unknown == {0: cell}


def test_a_cell_that_could_be_two_members_of_one_class_is_refused():
    with pytest.raises(TableError, match="could be '3' or '3000'"):
        match_tests(MODEL, [{"amount": "3,000"}])


def test_a_member_that_has_the_name_of_its_class_is_that_member():
    assert match_tests(MODEL, [{"region": "UK"}]).tests[0].members == {2: "UK"}


def test_a_table_without_a_header_is_known_by_its_members():
    table = read_table(b"77,1.25,FR,yes\n-4,3.10,n/a,n/a\n", MODEL)
    assert (table.header, len(table.rows)) == (MODEL.names, 2)


def test_suggestions_follow_each_class_with_its_members():
    assert suggestions(MODEL.parameters[1]) == ["cheap", "0.50", "9.99"]
    assert suggestions(MODEL.parameters[2]) == ["EU", "DE", "FR", "UK", "Isle of Man", "NA", "N/A"]


def test_dashes_under_the_header_are_still_units():
    table = read_table(b"amount,price,region\n-,-,\n77,1.25,FR\n-4,3.10,-\n", MODEL)
    assert table.rows == (("77", "1.25", "FR"), ("-4", "3.10", "-"))
