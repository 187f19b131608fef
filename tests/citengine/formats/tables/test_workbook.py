import io
import re
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook

from citengine import limits
from citengine.errors import LimitError, TableError
from citengine.formats.tables import read_table

SEEDS = [["browser", "os"], ["Edge", "Linux"]]


def workbook(hidden=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def edited(data, pattern, replacement):
    """The workbook, with a change to its first sheet's XML."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            part = old.read(name)
            if name.endswith("sheet1.xml"):
                part, changes = re.subn(pattern, replacement, part)
                assert changes
            new.writestr(name, part)
    return file.getvalue()


def test_typed_cells_become_text(shop):
    rows = [
        ["Plan"],
        [],
        ["guest", "items", "Due", "Share"],
        [True, 1.0, date(2025, 3, 1), 0.1 * 3],
    ]
    table = read_table(workbook(Seeds=rows), shop)
    assert table.rows == (("true", "1", "2025-03-01", "0.3"),)
    assert table.row_numbers == (4,)


def test_the_sheet_that_names_the_most_parameters_is_read(shop):
    data = workbook(hidden=["Old"], Cover=[["browser"], ["Chrome"]], Old=SEEDS[:1], Seeds=SEEDS)
    table = read_table(data, shop)
    assert (table.rows, table.notes) == ((("Edge", "Linux"),), ())


def test_another_sheet_of_tests_is_mentioned(shop):
    (note,) = read_table(workbook(Smoke=SEEDS, Full=SEEDS), shop).notes
    assert note.message == "the sheet 'Smoke' is read, and 'Full' is not."


def test_with_no_model_the_first_sheet_with_content_is_read():
    assert read_table(workbook(Empty=[], Seeds=SEEDS, Other=[["x"]])).header == ("browser", "os")


@pytest.mark.parametrize("title", ["Lookup", "Tests"])
def test_with_no_model_a_table_on_the_first_sheet_goes_before_a_wider_one(title):
    table = read_table(workbook(Sheet1=SEEDS, **{title: [["k", "l", "m"], [1, 2, 3], [4, 5, 6]]}))
    assert table.header == ("browser", "os")
    assert f"'{title}' is not" in table.notes[0].message


@pytest.mark.parametrize(
    "cover",
    [
        [["Project", "Shop"], ["Author", "Ada"], ["Round", "second"]],
        [["Projekt:", "Laden"], ["Stand:", "Mai"]],
        [["Version", "Date", "Author"], [1, "May", "Ada"]],
        [["Test plan"], ["Second round"]],
        [["Topic", "Advice"], ["Start", "Read all of this first"], ["End", "Send it to the team"]],
    ],
)
def test_a_cover_page_gives_way_whatever_it_is_called(cover):
    rows = [["a", "b", "c", "d"], [1, 2, 3, 4], [5, 6, 7, 8]]
    assert read_table(workbook(Sheet1=cover, Sheet2=rows)).header == tuple(rows[0])


@pytest.mark.parametrize("title", ["Old", "Tests"])
def test_of_sheets_that_name_the_same_parameters_the_first_is_read(shop, title):
    data = workbook(Smoke=SEEDS, **{title: [*SEEDS, ["Edge", "macOS"]]})
    assert read_table(data, shop).rows == (("Edge", "Linux"),)


def test_with_a_model_tests_go_before_a_parameter_in_each_row(shop):
    lists = [["Factor", "Level 1", "Level 2"], ["browser", "Edge", "Chrome"], ["os", "Linux"]]
    assert read_table(workbook(Inputs=lists, Round=SEEDS), shop).rows == (("Edge", "Linux"),)


def test_an_empty_workbook_is_an_empty_table(shop):
    assert read_table(workbook(Empty=[]), shop).header == ()


def test_with_no_header_a_row_may_end_in_empty_cells(shop, stated):
    data = workbook(Seeds=[["Chrome"], ["Edge", None, None, None, 2]])
    assert stated(shop, data) == [{"browser": "Chrome"}, {"browser": "Edge", "items": 2}]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (b'<c r="B2"><f>1+1</f><v>2</v></c>', "2"),
        (b'<c r="B2" t="str"><f>""</f><v></v></c>', ""),
        (b'<c r="B2"><f>1+1</f><v/></c>', "=1+1"),
    ],
)
def test_a_formula_gives_its_result_or_else_its_text(shop, cell, text):
    data = edited(workbook(Seeds=SEEDS), rb'<c r="B2".*?</c>', cell)
    assert read_table(data, shop).rows == (("Edge", text),)


@pytest.mark.parametrize("size", [b"A1:A1", b"A1:XFD1048576"])
def test_a_sheets_declared_size_is_not_believed(shop, size):
    data = edited(workbook(Seeds=SEEDS), b"A1:B2", size)
    assert read_table(data, shop).rows == (("Edge", "Linux"),)


def test_a_row_far_past_the_limit_is_refused(shop, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_ROWS", 1000)
    with pytest.raises(LimitError, match="rows"):
        read_table(edited(workbook(Seeds=SEEDS), b'<row r="2"', b'<row r="9999999999"'), shop)


def test_a_workbook_that_unpacks_past_the_limit_is_refused(monkeypatch):
    data = workbook(Seeds=SEEDS)
    monkeypatch.setattr(limits, "WORKBOOK_BYTES", len(data))
    with pytest.raises(LimitError, match="unpacks"):
        read_table(data)


def test_a_damaged_sheet_is_refused():
    with pytest.raises(TableError, match="damaged"):
        read_table(edited(workbook(Seeds=SEEDS), b"</sheetData>", b""))


def sheet_of(rows, merged=(), **formats):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    for column, number_format in formats.items():
        for cell in book.active[column]:
            cell.number_format = number_format
    book.save(file)
    return file.getvalue()


def test_a_merged_value_is_in_every_test_that_it_spans(shop, stated):
    rows = [["os", "items"], ["Linux", 1], [None, 2], [None, 3], [None, 4], [None, 5]]
    tests = stated(shop, sheet_of(rows, ["A2:A5"]))
    assert [test.get("os") for test in tests] == ["Linux"] * 4 + [None]


def test_cells_merged_only_to_make_room_are_one_cell():
    rows = [["browser", None, "os"], ["Edge", None, "Linux"], [], ["Chrome", None, "macOS"]]
    table = read_table(sheet_of(rows, ["A1:B1", "A2:B3", "C2:C3", "A4:B4"]))
    assert (table.header, table.rows) == (
        ("browser", "os"),
        (("Edge", "Linux"), ("Chrome", "macOS")),
    )


def test_a_band_tells_repeated_names_apart():
    rows = [["From", None, "To"], ["City", "Day"] * 2, ["Ulm", 1, "Hof", 2], ["Hof", 1, "Hof", 3]]
    table = read_table(sheet_of(rows, ["A1:B1", "C1:D1"]))
    assert table.header == ("From City", "From Day", "To City", "To Day")


def test_a_merge_of_the_whole_grid_costs_no_more_than_its_cells():
    data = edited(sheet_of([*SEEDS, ["x"]], ["A3:B3"]), b"A3:B3", b"A3:XFD1048576")
    assert read_table(data).rows == (("Edge", "Linux"),)


@pytest.mark.parametrize(
    ("values", "cells", "number_format", "meant"),
    [
        ("0.07, 0.19", [0.19, 0.07], "0%", ["0.19", "0.07"]),
        ("10, 25", [25], '"$"0', ["25"]),
        ('"33%"', [1 / 3], "0%", ["33%"]),
        (
            '"2/1/2026", "13/1/2026"',
            [date(2026, 1, 2), date(2026, 1, 13)],
            "mm-dd-yy",
            ["2/1/2026", "13/1/2026"],
        ),
    ],
)
def test_a_cell_is_matched_by_what_it_means(model_of, values, cells, number_format, meant):
    data = sheet_of([["p"], *([cell] for cell in cells)], A=number_format)
    table = read_table(data, model_of(f"p: {{{values}}}"))
    assert [cell for (cell,) in table.rows] == meant
    assert f"is read as '{meant[0]}'" in table.notes[0].message


def formatted(number_format, *values):
    book, file = Workbook(), io.BytesIO()
    book.active.append(["a"])
    for row, value in enumerate(values, 2):
        book.active.cell(row, 1, value).number_format = number_format
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("with_model", [True, False])
def test_dates_that_show_the_same_stay_apart(model_of, with_model):
    model = model_of('a: {"2026-03-01", "2026-03-31"}') if with_model else None
    table = read_table(formatted("mmm yy", date(2026, 3, 1), date(2026, 3, 31)), model)
    assert table.rows == (("2026-03-01",), ("2026-03-31",))
    assert "'Mar 26' is read as" in table.notes[0].message


def test_a_percentage_is_matched_without_the_zeros_that_pad_it(model_of):
    table = read_table(formatted("0.00%", 0.07, 0.145), model_of('a: {"7%", "14.5%"}'))
    assert table.rows == (("7%",), ("14.5%",))
