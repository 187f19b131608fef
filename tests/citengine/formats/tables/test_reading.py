import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citengine import limits, parse_model
from citengine.errors import CitError, LimitError, TableError
from citengine.formats.tables import load_table, match_tests, read_table

HEADER = ("browser", "os", "Note")
ROWS = (("Chrome", "Linux", "größer café"), ("Edge", "", "ok"))
CLEAN = "browser,os,Note\nChrome,Linux,größer café\nEdge,,ok\n"
MARKDOWN = "| browser | os | Note |\n|:--|---|--:|\n| Chrome | Linux | größer café |\n|Edge||ok|\n"
FORMS = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "utf-8": CLEAN.encode(),
    "utf-8 with a mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "title": "Smoke tests\n\n" + CLEAN,
    "title with a comma": "Smoke tests, March\n" + CLEAN.replace(",", ";"),
    "comments": "# Suite: one, two, three\n#  '*' is any value\n" + CLEAN,
    "blank rows": "\n,,\n" + CLEAN.replace("\n", "\n\n , ,\n"),
    "spaces": CLEAN.replace(",", " , "),
    "space before a quote": CLEAN.replace(",größer café", ', "größer café" '),
    "last delimiter": CLEAN.replace("\n", ",\n"),
    "excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "code block": f"```csv\n{CLEAN}```\n",
    "markdown": MARKDOWN,
    "markdown in prose": f"## Seeds\n\n{MARKDOWN}\nThat is all, for now.\n",
    "markdown with marks": MARKDOWN.replace("browser", "**browser**").replace("Edge", "`Edge`"),
}


@pytest.mark.parametrize("with_model", [True, False])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_like_the_clean_file(shop, form, with_model):
    table = read_table(FORMS[form], shop if with_model else None)
    assert (table.header, table.rows, table.notes) == (HEADER, ROWS, ())


def test_rows_keep_their_numbers_in_the_file(shop, cases):
    table = load_table(cases / "shop-seeds.csv", shop)
    assert table.row_numbers == (3, 4, 6, 7, 8)
    assert table.source.endswith("shop-seeds.csv")


def test_ragged_rows_lose_no_cell(shop):
    table = read_table("browser,os\nChrome\nEdge,Linux,stray\n", shop)
    assert table.header == ("browser", "os", "")
    assert table.rows == (("Chrome", "", ""), ("Edge", "Linux", "stray"))


@pytest.mark.parametrize("with_model", [True, False])
def test_a_hash_below_the_header_starts_a_test(shop, with_model):
    table = read_table("#,browser\n#12,Edge\n# 13,Chrome\n", shop if with_model else None)
    assert table.rows == (("#12", "Edge"), ("# 13", "Chrome"))


def test_a_title_that_is_a_parameters_name_is_not_the_header(shop):
    assert read_table("Browser,\nID,browser\nT1,Edge\n", shop).header == ("ID", "browser")


def test_several_cells_above_the_header_are_mentioned(shop):
    (note,) = read_table("Author,Ada\nbrowser,os\nEdge,Linux\n", shop).notes
    assert "row 1 is above the header" in note.message


def test_a_single_column_is_not_split_at_its_commas(shop):
    assert read_table("browser\nEdge, old\nChrome\n", shop).rows == (("Edge, old",), ("Chrome",))


def test_a_markdown_table_in_a_note_stays_in_its_cell(shop):
    note = "| browser | os |\n|---|---|\n| a | b |"
    assert read_table(f'browser,os,Note\nEdge,Linux,"{note}"\n', shop).rows[0][2] == note


def test_markdown_keeps_escaped_pipes_and_rows_of_dashes():
    table = read_table("a | b\n--- | ---\nx \\| y | \\*\n- | -\n")
    assert table.rows == (("x | y", "*"), ("-", "-"))


def test_only_an_apostrophe_before_a_formula_is_removed():
    table = read_table("a,b,c,d\n'=1+1,'tis,''=1,'-5\n")
    assert table.rows == (("=1+1", "'tis", "'=1", "'-5"),)


@pytest.mark.parametrize("with_model", [True, False])
def test_with_no_header_the_columns_are_in_model_order(shop, stated, with_model):
    text = "Smoke\nEdge,Linux,Cheque,yes,2\nChrome,,,,\n"
    table = read_table(text, shop if with_model else None)
    assert stated(shop, table) == [
        {"browser": "Edge", "os": "Linux", "guest": True, "items": 2},
        {"browser": "Chrome"},
    ]
    assert "no header" in match_tests(shop, table).notes[0].message


def test_a_value_that_is_a_parameters_name_does_not_make_a_header(model_of, stated):
    model = model_of("screen: {Mono, Colour} Colour: Boolean")
    assert stated(model, "Mono,false\nColour,\n") == [
        {"screen": "Mono", "Colour": False},
        {"screen": "Colour"},
    ]


@pytest.mark.parametrize(("row", "cells"), [("Edge,Linux", 2), ("Edge,Linux,Card,no,1,x", 6)])
def test_with_no_header_a_row_of_another_length_is_refused(shop, row, cells):
    with pytest.raises(TableError, match=f"no header.* row 2 has {cells}"):
        read_table(f"Edge,Linux,Card,no,1\n{row}\n", shop)


@pytest.mark.parametrize("data", ["", b"", "\n \n", ",,\n", b"\xef\xbb\xbf"])
def test_an_empty_file_has_no_tests(shop, data):
    assert match_tests(shop, read_table(data, shop)).tests == ()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ('browser,Note\nEdge,"5 inch\nChrome,ok\n', "s.csv:2:2: .*quote that is never closed"),
        ("browser,Note\nEdge," + "x" * 200_000, "row 2 has a cell of more than"),
        ("browser\nEd\0ge\n", "line 2 holds a NUL"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", "old .xls"),
        (b"%PDF-1.7\n", "not a table"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
    ids=["open quote", "long cell", "nul", "xls", "pdf", "zip"],
)
def test_an_unreadable_file_is_refused_with_the_cause(shop, data, message):
    with pytest.raises(TableError, match=message):
        read_table(data, shop, "s.csv")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(TableError, match=r"gone\.csv: cannot be read"):
        load_table(tmp_path / "gone.csv")


@pytest.mark.parametrize("what", ["bytes", "rows", "columns", "cells"])
def test_a_table_past_a_limit_is_refused(monkeypatch, what):
    monkeypatch.setattr(limits, f"TABLE_{what.upper()}", 2)
    with pytest.raises(LimitError, match=f"limit of 2 {what}"):
        read_table(CLEAN)


PIECES = [*"\t\r\n,;|\"# *'\\", "a", "B", "1", "1,000", "---", "```", "sep=", "\ufeff", "é"]


@settings(max_examples=3 * settings().max_examples)
@given(st.binary(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_input_gives_a_rectangle_or_a_clear_error(data):
    model = parse_model("Model M Parameters: a: {a, B} b: {1, 1000}")
    try:
        table = read_table(data, model)
        match_tests(model, table)
    except CitError:
        return
    assert all(len(row) == len(table.header) for row in table.rows)


def test_text_tables_load_no_heavy_library():
    script = (
        "import sys, citengine.exports, citengine.formats.tables as tables;"
        "tables.read_table(b'a,b'); print({'openpyxl', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_markdown_reads_as_it_renders_unless_only_the_typed_text_is_a_value():
    model = parse_model(r'Model M Parameters: path: {"\\\\host", b}')
    (typed, _) = model.parameters[0].values
    table = read_table(f"| path | Note |\n|-|-|\n| {typed} | a<br>\\[b\\] &amp; C:\\d |\n", model)
    assert table.rows == ((typed, "a\n[b] & C:\\d"),)
