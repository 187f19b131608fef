import json
import pickle
from pathlib import Path

import pytest

from citengine import OptionError, draft, load_model, parse_model
from citengine.tables import preview_table, read_table

TABLES = Path(__file__).parents[3] / "cases/tables"
READABLE = sorted(
    path
    for path in TABLES.iterdir()
    if path.suffix not in (".pict", ".xml", ".json") and path.stem != "acts-report"
)
UNTIDY = "Smoke\nID,browser,System,Owner\nT1,Edge,Plan 9,Ada\n# later\nT2,Chrome,BeOS,Bo\n"


def parts(lines):
    return {line.number: line.part for line in lines}


def test_a_tidy_table_is_clean(shop):
    preview = preview_table("ID\tbrowser\nT1\tEdge\n", shop)
    assert (preview.clean, preview.table.rows) == (True, (("T1", "Edge"),))


def test_each_row_and_column_has_its_part(shop):
    preview = preview_table(UNTIDY.encode(), shop, choices={"last_row": 5})
    assert parts(preview.rows) == {1: "left-out", 2: "header", 3: "test", 4: "left-out", 5: "test"}
    assert parts(preview.columns) == {1: "note", 2: "parameter", 3: "note", 4: "note"}
    assert (preview.rows[3].why, preview.cells[3]) == ("it seems to be a caption", ("# later",))
    assert (preview.choices["header_row"], preview.choices["encoding"]) == (2, "utf-8")
    assert {"header_row", "last_row"}.intersection(preview.guessed) == {"header_row"}
    assert not preview.clean


def test_corrections_are_obeyed_with_no_note(shop):
    choices = {
        "rows": {"4": "test", "3": "left-out"},
        "columns": {"Owner": "left-out", "2": "note"},
        "parameters": {"3": "OS"},
    }
    preview = preview_table(UNTIDY, shop, choices=choices)
    assert preview.table.header == ("ID", "browser (note)", "os")
    assert (preview.table.row_numbers, preview.notes) == ((4, 5), ())


def test_a_chosen_column_takes_the_parameter_from_the_one_that_names_it(shop, stated):
    table = read_table("os,Target\nLinux,macOS\n", shop, parameters={"Target": "os"})
    assert stated(shop, table) == [{"os": "macOS"}]


@pytest.mark.parametrize("with_model", [True, False])
@pytest.mark.parametrize("path", READABLE, ids=lambda path: path.name)
def test_the_settled_choices_give_the_same_table(path, with_model):
    model = None
    if with_model:
        own = path.with_suffix(".pict")
        model = load_model(own) if own.exists() else parse_model(draft(path).text)
    first = pickle.loads(pickle.dumps(preview_table(path.read_bytes(), model)))
    sent = json.loads(json.dumps(first.as_json()))["choices"]
    second = preview_table(path.read_bytes(), model, choices=sent)
    assert first.table.rows == second.table.rows
    assert (parts(first.rows), parts(first.columns)) == (parts(second.rows), parts(second.columns))
    assert not second.guessed


@pytest.mark.parametrize(
    ("choices", "error"),
    [
        ({}, "names the same parameter"),
        ({"header_row": 9}, "Row 9 is empty"),
        ({"parameters": {"1": "brwoser"}}, "Did you mean 'browser'"),
    ],
)
def test_an_error_that_choices_can_mend_leaves_the_grid(shop, choices, error):
    preview = preview_table("OS,Os\nLinux,macOS\n", shop, choices=choices)
    assert (preview.clean, preview.cells[1]) == (False, ("Linux", "macOS"))
    assert (preview.table is None) == bool(choices)
    assert error in preview.error.message
    assert preview_table("OS,Os\nLinux,macOS\n", shop, choices={"columns": {"2": "note"}}).table


@pytest.mark.parametrize(
    "choices", [[], {"shet": "a"}, {"header_row": "1"}, {"last_row": -1}, {"rows": {"1": 2}}]
)
def test_malformed_choices_are_refused(choices):
    with pytest.raises(OptionError):
        preview_table("a,b\n1,2", choices=choices)


@pytest.mark.parametrize("with_model", [True, False])
def test_rows_with_no_header_join_the_columns_already_there(shop, with_model):
    under, model = ("ID", "os", "browser", "Note"), shop if with_model else None
    table = preview_table("T8\tLinux\tEdge\tnew\n", model, under=under).table
    assert (table.header, table.rows) == (under, (("T8", "Linux", "Edge", "new"),))
    assert "no header" in table.notes[0].message
    choices = {"columns": {"1": "note", "4": "left-out"}}
    table = preview_table("T8\tLinux\tEdge\tnew\n", model, "", choices, under=under).table
    assert table.header == under[:3]
    assert preview_table("os\tID\nLinux\tT8", model, under=under).table.header == ("os", "ID")


def test_a_long_table_shows_its_ends_and_what_is_left_out():
    rows = ["a,b", *["x,1", "y,2"] * 200, "# caption", *["x,2"] * 400]
    shown = preview_table("\n".join(rows)).as_json(most_rows=20)
    assert {1, 2, 402, 802} < {row["number"] for row in shown["rows"]}
    assert (len(shown["rows"]), shown["more_rows"], shown["tests"]) == (20, 782, 800)
