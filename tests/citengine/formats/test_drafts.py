import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import citengine
from citengine import limits
from citengine.formats.tables import match_tests
from citengine.model.tests import Table


def table(columns):
    height = max(map(len, columns.values()))
    rows = zip(
        *([*cells, *[""] * (height - len(cells))] for cells in columns.values()), strict=True
    )
    return Table(tuple(columns), tuple(rows), tuple(range(2, height + 2)))


def values_in(draft):
    return {p.name: p.values for p in citengine.parse_model(draft.text).parameters}


@pytest.mark.parametrize(
    ("cells", "declared"),
    [
        ("Yes No", "{ Yes, No }"),
        ("Y N", "{ Y, N }"),
        ("Yes", "{ Yes }"),
        ("TRUE", '{ "TRUE" }'),
        ("TRUE false", "Boolean"),
        ("WAHR FALSCH", "Boolean"),
        ("yes no maybe", "{ yes, no, maybe }"),
        ("3 1 2", "[1 .. 3]"),
        ("0 5 10 15", "[0 .. 15] step 5"),
        ("1.0 2.0 3.0", "{ 1.0, 2.0, 3.0 }"),
        ("9.99 0.50", "{ 0.50, 9.99 }"),
        ("10 -1 2", "{ -1, 2, 10 }"),
        ("1 0", "{ 0, 1 }"),
        ("1.5 2", "{ 1.5, 2 }"),
        ("a * A", "{ a, A }"),
        ("step N/A", '{ "step", "N/A" }'),
    ],
)
def test_a_column_becomes_the_plainest_declaration(cells, declared):
    draft = citengine.draft(table({"p": cells.split()}))
    assert f"  p : {declared}\n" in draft.text
    assert not draft.holds_tests


def test_tests_lose_the_columns_that_describe_them_and_merge_spellings():
    columns = {
        "Ref": ["TC-1", "TC-2", "TC-3", "TC-4"],
        "browser": ["safari", "Edge", "Safari", "Chrome"],
        "os": ["macOS", "Linux", "macOS", "Linux"],
        "guest": ["yes", "no", "no", "no"],
        "Expected result": ["a", "b", "c", "d"],
        "Notes": ["e", "f"],
        "Comment": ["g"],
        "Status": ["pass", "FAIL"],
        "unused": [],
    }
    draft = citengine.draft(table(columns))
    assert draft.holds_tests
    assert values_in(draft) == {
        "browser": ("Safari", "Edge", "Chrome"),
        "os": ("macOS", "Linux"),
        "guest": ("yes", "no"),
    }
    assert draft.left_out == ("Ref", "Expected result", "Notes", "Comment", "Status", "unused")
    assert [note.span.column for note in draft.notes] == [1, 2, 5, 6, 7, 8, 9]


@pytest.mark.parametrize(
    ("cells", "declared", "note"),
    [
        ("0,5 2,50", "{ 0.5, 2.50 }", "decimal commas"),
        ("WAHR FALSCH", "Boolean", "read as true and false"),
        ("1.1 1.10", '{ "1.1", "1.10" }', "its values are text"),
        ("on off on.", '{ on, off, "on." }', "only in a last sign"),
    ],
)
def test_what_a_draft_changes_or_doubts_is_said(cells, declared, note):
    draft = citengine.draft(table({"p": cells.split()}))
    assert f"  p : {declared}\n" in draft.text
    assert note in draft.notes[0].message


def test_a_column_that_only_sounds_descriptive_is_a_parameter():
    columns = {"Title": ["Mr", "Ms", "Dr"], "Status": ["new", "paid"]}
    assert list(values_in(citengine.draft(table(columns)))) == ["Title", "Status"]


def test_a_file_names_the_model_and_notes_point_at_its_header(tmp_path):
    path = tmp_path / "web shop.csv"
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([["ID", "os"], [], [], ["1", "Linux"], ["2", "macOS"]])
    draft = citengine.draft(path)
    assert citengine.parse_model(draft.text).name == "web shop"
    assert [note.span[:2] for note in draft.notes] == [(1, 1)]


def test_a_column_past_the_limit_of_values_is_left_out(monkeypatch):
    monkeypatch.setattr(limits, "VALUES", 2)
    draft = citengine.draft(table({"a": list("xyz"), "b": list("xy")}))
    assert draft.left_out == ("a",)
    assert "it has 3 values, and the limit is 2" in draft.notes[0].message


@pytest.mark.parametrize(
    ("columns", "cause"),
    [({"a": ["x"], "a ": ["y"]}, "repeats an earlier header"), ({"a": []}, "no column can be")],
)
def test_a_table_that_makes_no_model_is_refused(columns, cause):
    with pytest.raises(citengine.TableError, match=cause):
        citengine.draft(table(columns))


AWKWARD = ["", "*", "true", "False", "yes", "1", "01", "1.0", "-0", "and", "Boolean", "'=1", "a\nb"]
cells = st.sampled_from(AWKWARD) | st.text("aAß1 \t\n\"'“”‘’\\#/*,:{}-=.\xa0é語", max_size=4)


@settings(max_examples=3 * settings().max_examples)
@given(cells, st.lists(cells, max_size=6), st.lists(cells, max_size=6))
def test_a_draft_parses_and_knows_every_value_in_its_table(title, first, second):
    given_table = table({f"p{title}": first, "other": [*second, "x"]})
    model = citengine.parse_model(citengine.draft(given_table).text)
    assert not model.warnings
    assert not any(test.unknown for test in match_tests(model, given_table).tests)
