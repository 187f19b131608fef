from decimal import Decimal

import numpy as np
import pytest

from citengine.errors import Span, TableError
from citengine.formats.tables import match_tests, read_table
from citengine.model import FREE
from citengine.model.tests import Table


def match(model, text):
    return match_tests(model, read_table(text, model, "seeds.csv"))


def test_the_shop_seeds_keep_their_columns_and_unknown_text(shop, cases, stated):
    given = match_tests(shop, cases / "shop-seeds.csv")
    assert (given.columns, given.extra_columns) == ((3, 2, 4, 5, 6), ("ID", "Note"))
    assert [test.extras[0] for test in given.tests] == ["T1", "T2", "T3", "T4", "T5"]
    assert (given.tests[4].unknown, given.tests[4].codes[2]) == ({2: "Cheque"}, FREE)
    assert stated(shop, cases / "shop-seeds.csv")[1] == {"browser": "Safari", "guest": True}
    assert given.notes == ()


@pytest.mark.parametrize(
    ("values", "text", "value"),
    [
        *[("Boolean", text, True) for text in ("TRUE", "True", "yes", "1", "1.0", "WAHR")],
        *[("Boolean", text, False) for text in ("FALSE", "No", "0")],
        *[("[1 .. 9]", text, 5) for text in ("5.0", "5,0", "+5", "05", "5E0")],
        ("{-5, 5}", "\u22125", -5),
        ("{1000000}", "1,000,000", 1_000_000),
        ("{Off, OFF}", "OFF", "OFF"),
        ("{yes, no}", "YES", "yes"),
        ("{Größe}", "GRÖSSE", "Größe"),
        ('{"café au lait"}', "cafe\u0301\xa0au lait", "café au lait"),
        ('{"1.1", "1.10"}', "1.10", "1.10"),
        ("{007, 7}", "007", "007"),
        ('{"N/A", None}', "N/A", "N/A"),
        ('{"*", a}', "*", "*"),
        ('{"", a}', "", ""),
    ],
)
def test_a_spelling_names_its_value(model_of, stated, values, text, value):
    model = model_of(f"p: {values}")
    assert stated(model, f"ID\tp\nT1\t{text}\n") == [{"p": value}]
    assert match(model, f"ID\tp\nT1\t{text}\n").notes == ()


@pytest.mark.parametrize("text", ["N/A", "null", "5.5", "1e99999", "NaN", "true", "9" * 5000])
def test_text_that_names_no_value_is_kept_as_unknown(model_of, text):
    (test,) = match(model_of("p: [1 .. 9]"), f"p\n{text}\n").tests
    assert (test.codes, test.unknown) == ((FREE,), {0: text})


@pytest.mark.parametrize(
    ("values", "text", "label"), [('{"1.10"}', "1.1", "1.10"), ("{1000}", "1,000", "1000")]
)
def test_a_doubtful_number_is_read_with_one_warning(model_of, values, text, label):
    given = match(model_of(f"p: {values}"), f"p\n{text}\n{text}\n")
    assert [test.codes for test in given.tests] == [(0,), (0,)]
    assert list(map(str, given.notes)) == [
        f"seeds.csv:2:1: warning: row 2, column 1 (p): '{text}' is read as '{label}'."
    ]


@pytest.mark.parametrize(
    ("values", "text"), [("{Off, OFF}", "off"), ("{1, 1000}", "1.000"), ("{007, 07}", "7")]
)
def test_an_ambiguous_cell_is_a_located_error(model_of, values, text):
    with pytest.raises(TableError, match=rf"row 3, column 2 \(p\): '{text}' could be") as caught:
        match(model_of(f"p: {values}"), f"ID;p\nT1;*\nT2;{text}\n")
    (problem,) = caught.value.problems
    assert (problem.source, problem.span) == ("seeds.csv", Span.at(3, 2))


def test_a_row_of_stars_is_a_test_and_a_blank_row_is_not(shop):
    table = Table(("browser", "os"), (("", ""), ("*", "*")), (2, 3))
    assert [(t.row, set(t.codes)) for t in match_tests(shop, table).tests] == [(3, {FREE})]


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ("ID,os", "seeds.csv:1:2: .*could be the parameter 'Os' or 'OS'"),
        ("size,size", "seeds.csv:1:2: .*same parameter as column 1"),
        ("ID,sise", "no column is a parameter.*Did you mean 'size'"),
    ],
)
def test_an_unusable_header_is_an_error(model_of, header, message):
    with pytest.raises(TableError, match=message):
        match(model_of("Os: {a} OS: {a} size: {a}"), f"{header}\nx,x\n")


@pytest.mark.parametrize("header", ["os,brwoser", "os,Browsers"])
def test_a_header_near_a_name_is_an_extra_column_with_a_warning(shop, header):
    given = match(shop, f"{header}\n*,Opera\n")
    (note,) = given.notes
    assert (note.severity, note.span) == ("warning", Span.at(1, 2))
    assert "Did you mean 'browser'?" in note.message
    assert given.tests[0].extras == ("Opera",)


def test_cells_under_a_repeated_or_missing_header_are_kept(shop):
    given = match(shop, ",os,Note,Note\n,Linux,a,b,c\n")
    assert given.extra_columns == ("Note", "Note (column 4)", "Column 5")
    assert given.tests[0].extras == ("a", "b", "c")
    assert [note.span.column for note in given.notes] == [4, 5]


@pytest.mark.parametrize("two", [2, "2", 2.0, Decimal("2.00"), np.int64(2), np.float32(2)])
def test_a_mapping_may_hold_any_kind_of_number(shop, stated, two):
    assert stated(shop, [{"items": two, "guest": np.True_}]) == [{"guest": True, "items": 2}]


@pytest.mark.parametrize("anything", [None, "", "*", float("nan")])
def test_a_mapping_may_leave_a_value_open(shop, anything):
    (test,) = match_tests(shop, [{"os": anything}]).tests
    assert (set(test.codes), test.unknown) == ({FREE}, {})


def test_none_is_open_even_where_the_empty_text_is_a_value(model_of, stated):
    assert stated(model_of('p: {"", a}'), [{"p": None}, {}, {"p": ""}]) == [{}, {}, {"p": ""}]


def test_mappings_may_differ_in_their_keys(shop):
    given = match_tests(shop, iter([{"OS": "Linux"}, {"ID": 7, "os": "Windows"}]))
    assert given.extra_columns == ("ID",)
    assert [(t.row, t.codes[1], t.extras) for t in given.tests] == [(1, 2, ("",)), (2, 0, ("7",))]


@pytest.mark.parametrize("tests", [{"os": "Linux"}, [["Edge"]], 5, None, b"os"])
def test_anything_but_mappings_is_refused(shop, tests):
    with pytest.raises(TableError, match="mapping"):
        match_tests(shop, tests)
