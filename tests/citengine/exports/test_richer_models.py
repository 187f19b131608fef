"""Exports of models with results, negative values, relations, decimals and free cells."""

import io
import re
from decimal import Decimal

import pytest
from hypothesis import given
from openpyxl import load_workbook

import citengine
from citengine import coverage
from citengine.exports import FORMATS, export
from citengine.exports.delimited import raw_csv
from citengine.formats.tables import match_tests, read_table
from citengine.model import FREE
from tests.citengine.rich_systems import rich_systems_with_tests

TABLES = sorted(FORMATS.keys() - {"html"})
RICH = citengine.parse_model("""Model Rich
Parameters:
  price : { 0.50, 0.0000001, 1.00000000000000001, ~-1 }
  size  : { S, M, L, XL }
  speed : { slow, fast }
  gift  : Boolean
Relations:
  { price, size, speed } strength 3
Results:
  outcome:
    if price < 0 then "=refused"
    if price > 1 then 2.50
""")


@pytest.fixture(scope="module")
def rich():
    seeds = [{"price": "0.5", "size": "S", "ID": "T1"}]
    return citengine.generate(RICH, seeds=seeds, effort="fast", dont_care=True)


def starred(suite):
    return [
        tuple(FREE if position in free else code for position, code in enumerate(row))
        for row, free in zip(suite.rows, suite.free, strict=True)
    ]


@pytest.mark.parametrize("form", [*TABLES, "raw"])
def test_every_table_has_the_results_the_decimals_and_the_free_cells(rich, form):
    data = raw_csv(rich).encode() if form == "raw" else export(rich, form)
    back = match_tests(RICH, table := read_table(data, RICH))
    assert table.header == ("price", "size", "speed", "gift", "outcome", "ID")
    assert any(rich.free)
    assert [test.codes for test in back.tests] == starred(rich)
    shown = {(test.codes[0], test.extras[0].removesuffix("0")) for test in back.tests}
    assert shown == {(0, ""), (1, ""), (2, "2.5"), (3, "=refused")}
    report = citengine.verify(RICH, table)
    assert (report.valid, report.complete, report.notes) == (True, True, ())


@given(rich_systems_with_tests())
def test_a_file_with_free_cells_is_complete_by_brute_force_and_by_verify(case):
    system, seeds = case
    suite = citengine.generate(system.model, seeds=seeds, effort="fast", dont_care=True, jobs=1)
    table = read_table(export(suite, "csv"), system.model)
    domains = system.plain.domains.items()
    tests = [
        {name: values[c] for (name, values), c in zip(domains, t.codes, strict=True) if c != FREE}
        for t in match_tests(system.model, table).tests
    ]
    assert system.covered(tests, 2) == system.feasible(2)
    report = citengine.verify(system.model, table, jobs=1)
    assert (report.valid, report.complete) == (True, True)


def test_a_free_cell_of_a_seed_is_a_star_in_the_workbook():
    model = citengine.parse_model("a: 1, 2\nb: x, y")
    seeds = [{"a": 1, "b": "x"}, {"a": 2, "b": "y"}, {"a": 1}]
    suite = citengine.generate(model, 1, seeds=seeds, dont_care=True)
    assert list(load_workbook(io.BytesIO(export(suite, "xlsx")))["Tests"].values)[3] == (1, "*")


def test_the_workbook_marks_negative_values_and_names_the_relations(rich):
    book = load_workbook(io.BytesIO(export(rich, "xlsx")))
    prices = {(c.value, c.number_format, bool(c.border.left.style)) for c in book["Tests"]["A"][1:]}
    assert prices == {
        (0.5, "0.00", False),
        (1e-7, "0.0000000", False),
        ("1.00000000000000001", "@", False),
        (-1, "General", True),
    }
    facts = {name: rest for name, *rest in book["Coverage"].values}
    assert facts["Relations"] == [1, "They add price, size and speed at strength 3."]
    # The pairs of the six groups, and the relation's triples.
    assert facts["Feasible"][0] == (16 + 8 + 8 + 8 + 8 + 4) + 32
    assert {"Negative", "*"} <= facts.keys()


def test_the_report_marks_negative_values_and_names_the_relations(rich):
    page = export(rich, "html").decode()
    assert re.findall(r'<td class="negative">(.*?)<', page) == ["-1"] * 8
    for words in ("strength 2 with the relations", "size and speed at strength 3", "=refused"):
        assert words in page


def test_brought_tests_get_results_and_keep_one_that_differs():
    tests = [{"price": Decimal(-1), "outcome": "fine"}, {"size": "S"}]
    lines = export(coverage.review(RICH, tests), "csv").decode().splitlines()
    assert lines[1:] == [
        "price,size,speed,gift,outcome,outcome (given)",
        "-1,*,*,*,'=refused,fine",
        "*,S,*,*,,",
    ]


def test_the_workbooks_matrices_leave_abstract_parameters_out():
    model = citengine.parse_model("Model M Parameters: a: {x, y} z: Boolean abstract b: {p}")
    book = load_workbook(io.BytesIO(export(citengine.generate(model), "xlsx")))
    assert list(book["Pair matrix"].values)[-1] == ("3. b", 1, None)
    assert [row[0] for row in book["Value pairs"].values][-3:] == ["a = x", "a = y", "b = p"]
