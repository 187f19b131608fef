import errno
import io
import sys
import tempfile
from decimal import Decimal

import pytest
from openpyxl import load_workbook

import citengine
from citengine import coverage, limits
from citengine.errors import LimitError, TableError
from citengine.exports import export, save
from citengine.formats.tables import read_table
from citengine.suites.suite import DroppedSeed, Repair, Seed


def opened(suite):
    return load_workbook(io.BytesIO(export(suite, "xlsx")))


@pytest.fixture
def book(suite_of):
    return opened(
        suite_of(
            {"browser": ["Edge", "Internet Explorer 11"], "guest": [True, False], "items": [1, 0]},
            text="Model M\r\n=1+1\n",
            seeds=(Seed(3, kept=frozenset({0}), released=frozenset({2})),),
            extra_cells=(("007",),),
            extra_columns=("ID",),
            covered_by_seeds=12,
            repairs=(Repair(3, 0, "items", "9", 1, "9 is not a value."),),
            dropped=(DroppedSeed(2, "No cell is usable.", {"ID": "T0", "browser": "Lynx"}),),
        )
    )


def test_the_tests_come_first_under_a_frozen_filterable_header(book):
    assert book.sheetnames == [
        "Tests",
        "Coverage",
        "Curve",
        "Pair matrix",
        "Value pairs",
        "Seed changes",
        "Model",
    ]
    sheet = book.active
    assert list(sheet.values) == [
        ("browser", "guest", "items", "ID"),
        ("Edge", True, 1, "007"),
        ("Internet Explorer 11", False, 0, None),
    ]
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:D3")
    assert [cell.data_type for cell in sheet[2]] == ["s", "b", "n", "s"]
    assert sheet.column_dimensions["A"].width > len("Internet Explorer 11")


def test_origins_differ_in_font_and_in_fill_as_the_legend_says(book):
    def look(cell):
        return (cell.font.b, cell.font.i, cell.font.u), cell.fill.fgColor.rgb

    looks = [look(book["Tests"][place]) for place in ("A2", "B2", "C2", "A3")]
    assert [len(set(traits)) for traits in zip(*looks, strict=True)] == [4, 4]
    legend = {cell.value: look(cell) for cell in book["Coverage"]["A"]}
    assert [legend[name] for name in ("Seed", "Filled", "Repaired", "Generated")] == looks


def test_the_coverage_sheet_gives_the_report(book):
    facts = {name: rest for name, *rest in book["Coverage"].values}
    expected = {
        "Valid": "Yes",
        "Complete": "Yes",
        "Feasible": 30,
        "Covered by the seeds": 12,
        "Added by generation": 18,
        "Missing": 0,
        "Infeasible": 4,
    }
    assert {name: facts[name][0] for name in expected} == expected
    assert facts["Lower bound"] == [2, "Two values."]


def test_seed_changes_are_listed_in_the_seeds_order(book):
    assert list(book["Seed changes"].values)[1:] == [
        (2, None, "Dropped", None, "ID = T0, browser = Lynx", None, "No cell is usable."),
        (3, 2, "Repaired", "items", "9", 1, "9 is not a value."),
    ]


def test_the_model_is_there_line_by_line(book):
    assert [(cell.value, cell.data_type) for cell in book["Model"]["A"]] == [
        ("Model M", "s"),
        ("=1+1", "s"),
    ]


def test_formulas_errors_and_long_integers_stay_text(suite_of):
    sheet = opened(suite_of({"=A1": ["=1+1", "#N/A", 10**15, 10**15 - 1]})).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"]] == [
        ("=A1", "s"),
        ("=1+1", "s"),
        ("#N/A", "s"),
        ("1000000000000000", "s"),
        (999_999_999_999_999, "n"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        *["http://a.example", "mailto:a@a.example", "{=1+1}", "007", "1e3", "<r><t>a</t></r>"],
        *["a\x00b", "a\r\nb", "\x1f", "\ufffe", "_x000B_", "_x0041_x000B_", "_x000B\x0b"],
    ],
)
def test_text_that_looks_like_something_else_reads_back_unchanged(suite_of, text):
    suite = suite_of({"p": [text, "other"]})
    cell = opened(suite).active["A2"]
    assert (cell.data_type, cell.hyperlink) == ("s", None)
    assert read_table(export(suite, "xlsx"), suite.model).rows[0] == (text,)


def test_equal_decimals_keep_their_own_places(suite_of):
    sheet = opened(suite_of({"p": [Decimal("0.5")], "q": [Decimal("0.50")]})).active
    assert [cell.number_format for cell in sheet[2]] == ["0.0", "0.00"]


def test_a_full_disk_is_a_table_error_and_leaves_no_temporary_file(suite_of, tmp_path, monkeypatch):
    def fail(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr("xlsxwriter.workbook.ZipFile", fail)
    with pytest.raises(TableError, match="No space left"):
        save(suite_of({"p": ["a"]}), tmp_path / "suite.xlsx")
    # Windows cannot delete the folder of rows, whose files XlsxWriter leaves open.
    assert [left for left in tmp_path.iterdir() if left.is_file() or sys.platform != "win32"] == []


def test_a_model_line_too_long_for_a_cell_runs_on(suite_of):
    line = "a || " * 10_000 + "a"
    sheet = opened(suite_of({"a": [True, False]}, text=line))["Model"]
    assert "".join(cell.value for cell in sheet["A"]) == line


@pytest.mark.parametrize(
    ("parameters", "rows", "fault"),
    [
        pytest.param({"p": ["a"]}, 1_048_576, "tests", marks=pytest.mark.slow),
        ({f"p{i}": ["a"] for i in range(16_385)}, 0, "columns"),
        ({"p": ["a" * 32_768]}, 1, "characters"),
    ],
    ids=["rows", "columns", "cell"],
)
def test_a_suite_that_excel_would_cut_short_is_refused(suite_of, parameters, rows, fault):
    with pytest.raises(LimitError, match=f"{fault}.*CSV instead"):
        export(suite_of(parameters, [(0,)] * rows), "xlsx")


def test_the_chart_plots_both_strengths_and_the_seeds(shop):
    sheet, review = opened(shop)["Curve"], coverage.review(shop.model, shop)
    (chart,) = sheet._charts
    plotted = [
        [cell.value for (cell,) in sheet[series.yVal.numRef.f.split("!")[1].replace("$", "")]]
        for series in chart.series
    ]
    for shares, curve in zip(plotted, review.curves, strict=False):
        assert shares == pytest.approx([n / curve.feasible for n in curve.covered], abs=0.001)
    by_seeds = shop.covered_by_seeds / shop.report.feasible
    assert plotted[2][5:7] == [pytest.approx(by_seeds, abs=0.001), None]


def test_the_matrix_tells_covered_from_missing_and_infeasible(brought):
    book = opened(brought)

    def cell(title, row, column):
        _, header, *rows = book[title].values
        return next(line for line in rows if line[0] == row)[header.index(column)]

    assert cell("Pair matrix", "1. browser", "5. items") == 2 / 16
    browsers = ("Firefox", "Chrome", "Safari")
    assert [cell("Value pairs", "os = Linux", f"browser = {b}") for b in browsers] == [3, "!", "–"]


def test_the_faults_point_at_rows_under_the_caveat(brought):
    book = opened(brought)
    assert book["Tests"]["A1"].value.startswith("Incomplete at strength 2")
    assert (book["Tests"].freeze_panes, book["Tests"].auto_filter.ref) == ("A3", "A2:G7")
    rows = [row for row, _ in book["Invalid tests"].values][1:]
    assert [book["Tests"][f"F{row}"].value for row in rows] == ["T4", "T5"]
    assert book["Missing"].max_row - 1 == brought.report.missing


def test_a_matrix_too_large_for_a_file_is_left_out_with_a_note(shop, monkeypatch):
    monkeypatch.setattr(limits, "EXPORTED_MATRIX_VALUES", 10)
    assert "left out: the model has 16 values" in opened(shop)["Pair matrix"]["A1"].value
    assert b"left out: the model has 16 values" in export(shop, "html")


def test_the_matrix_is_not_taken_for_the_tests_once_columns_are_deleted(shop):
    book, file = opened(shop), io.BytesIO()
    book["Tests"].delete_cols(2, 4)
    book.save(file)
    assert read_table(file.getvalue(), shop.model).header == ("browser", "ID", "Note")


def test_the_changes_fit_a_printed_page_at_a_size_that_can_be_read():
    model = citengine.parse_model("Model M Parameters: a: {X, Y} b: {P, Q}")
    suite = citengine.generate(model, seeds=[{"a": "long " * 30, "b": b} for b in ("P", "no")])
    sheet = load_workbook(io.BytesIO(export(suite, "xlsx")))["Seed changes"]
    widths = [each.width * (each.max - each.min + 1) for each in sheet.column_dimensions.values()]
    assert sum(widths) < 150
