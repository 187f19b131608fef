from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citweb.history.hunks import hunks
from citweb.projects.merging.lines import Conflict, merge_text
from citweb.projects.merging.seeds import merge_seeds
from citweb.seeds.table import make_seeds

texts = st.lists(st.sampled_from(["", "a", "b", "c", "d", "e"]), max_size=9).map("\n".join)


def merged(base, mine, theirs):
    merge = merge_text(base, mine, theirs)
    assert (merge.conflicts, merge.with_mine) == ([], merge.with_theirs)
    return merge.with_mine


@given(texts, texts)
def test_hunks_turn_one_list_into_the_other(old, new):
    lines, new = old.split("\n"), new.split("\n")
    for hunk in reversed(hunks(lines, new)):
        lines[hunk.old.start : hunk.old.stop] = [new[n] for n in hunk.new]
    assert lines == new


@given(texts, texts)
def test_one_change_or_the_same_change_twice_is_kept_as_it_is(base, edited):
    assert merged(base, edited, base) == merged(base, base, edited) == edited
    assert merged(base, edited, edited) == edited


@given(texts, texts, texts)
def test_a_new_line_survives_unless_its_side_lost_a_conflict_that_shows_it(base, mine, theirs):
    merge = merge_text(base, mine, theirs)
    new = {*mine.split("\n")} - {*base.split("\n"), ""}
    assert new <= {*merge.with_mine.split("\n")}
    shown = {line for conflict in merge.conflicts for line in conflict.mine}
    assert new <= {*merge.with_theirs.split("\n")} | shown


@given(st.lists(st.tuples(st.booleans(), st.sampled_from(["change", "delete", "add"]))))
def test_edits_to_lines_that_lie_apart_all_arrive(edits):
    def text(*sides):
        lines = []
        for n, (side, edit) in enumerate(edits):
            made = {"change": [f"new {n}"], "delete": [], "add": [f"old {n}", f"new {n}"]}[edit]
            lines += [*(made if side in sides else [f"old {n}"]), f"between {n}"]
        return "\n".join(lines)

    assert merged(text(), text(True), text(False)) == text(True, False)


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "expected"),
    [
        ("a\nb", "A\nb", "a\nB", "A\nB"),
        ("a", "a\nmine", "a\ntheirs", "a\ntheirs\nmine"),
        ("a\n", "a\nmine", "a\ntheirs", "a\ntheirs\nmine"),
        ("a\n  \nz", "a\n  mine\nz", "a\n  theirs\nz", "a\n  theirs\n  mine\nz"),
        ("a", "a\nmine", "a\ntheirs\nmine", "a\ntheirs\nmine"),
        ("a\nb\nc\nd", "a\nd", "a\nb\nnew\nc\nd", "a\nnew\nd"),
        ("a\nb\nc\nd\ne", "c\na\nb\nd\ne", "a\nb\nd\ne\nc", "a\nb\nd\ne\nc"),
        ("a\nb\nc\nd", "c\na\nb\nd", "a\nb\nd", "a\nb\nd"),
        ("a\nb\nc\nd", "a\nb\nC\nd", "c\na\nb\nd", "C\na\nb\nd"),
    ],
    ids=[
        *("neighbours", "appended", "last line", "blank line", "the same line", "amid deletions"),
        *("moved twice", "moved and deleted", "changed and moved"),
    ],
)
def test_edits_that_touch_but_do_not_overlap_merge(base, mine, theirs, expected):
    assert merged(base, mine, theirs) == expected


def test_a_conflict_has_both_sides_and_the_rest_merges():
    merge = merge_text("a\nb\nc\nd\ne", "A\nb\nmine\nd\ne", "a\nb\nd\nE")
    assert merge.conflicts == [Conflict("Line 3", ["mine"], [])]
    assert (merge.with_mine, merge.with_theirs) == ("A\nb\nmine\nd\nE", "A\nb\nd\nE")


def test_thousands_of_scattered_edits_merge():
    def text(*changed):
        return "\n".join(f"{n} {n % 4 in changed}" for n in range(20_000))

    assert merged(text(), text(0), text(2)) == text(0, 2)


def table(text):
    header, *rows = (line.split(",") for line in text.split()) if text else [[]]
    return make_seeds(header, rows)


BASE = "os,note Linux,one BSD,two"


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("os,note macOS,one BSD,two", "os,note Linux,one BSD,2", "os,note macOS,one BSD,2"),
        ("os,note BSD,two", "os,note Linux,one BSD,2", "os,note BSD,2"),
        (
            "os,lang,note Linux,,one BSD,,two",
            "os,note macOS,one BSD,two",
            "os,lang,note macOS,,one BSD,,two",
        ),
        ("system,note Linux,one BSD,two", "os,note BSD,one BSD,two", "system,note BSD,one BSD,two"),
        ("note,os one,Linux two,BSD", "os,note BSD,one BSD,two", "note,os one,BSD two,BSD"),
        ("os Linux BSD", "os,note macOS,one BSD,two", "os macOS BSD"),
        ("os Linux BSD", f"{BASE} macOS,three", "os,note Linux, BSD, macOS,three"),
        (
            "system,note Linux,one BSD,two",
            "os,system,note Linux,,one BSD,,2",
            "system,note Linux,one BSD,2",
        ),
        ("", f"{BASE} macOS,three", "os,note macOS,three"),
    ],
    ids=[
        *("two rows", "a deleted row", "a new column", "a renamed column", "moved columns"),
        *("a deleted column", "a deleted column in use", "renamed to an empty one", "all deleted"),
    ],
)
def test_seeds_merge_by_rows_whatever_happened_to_the_columns(one, other, expected):
    for mine, theirs in [(one, other), (other, one)]:
        merge = merge_seeds(table(BASE), table(mine), table(theirs))
        assert (merge.conflicts, merge.with_mine) == ([], table(expected))


def test_seeds_that_both_add_are_both_kept():
    merge = merge_seeds(table(""), table("os Linux"), table("note,os x,BSD"))
    assert merge.with_mine == table("note,os x,BSD ,Linux")


def test_two_edits_of_one_row_or_one_name_conflict():
    merge = merge_seeds(
        table(BASE), table("os,ID macOS,one BSD,two"), table("os,Case AIX,one BSD,two")
    )
    assert merge.conflicts == [
        Conflict("Column", ["ID"], ["Case"]),
        Conflict("Row 1", ["os: macOS · ID: one"], ["os: AIX · ID: one"]),
    ]
    assert merge.with_theirs == table("os,Case AIX,one BSD,two")


@st.composite
def tables(draw, fresh=None):
    header = draw(st.lists(st.sampled_from("abc"), max_size=4))
    cells = st.sampled_from(["", "x", "y", *(["new"] if fresh else [])])
    rows = draw(st.lists(st.lists(cells, min_size=len(header), max_size=len(header)), max_size=4))
    numbers = count()
    return make_seeds(
        header, [[f"{fresh}{next(numbers)}" if c == "new" else c for c in row] for row in rows]
    )


@given(tables(), tables("mine"), tables("theirs"))
def test_no_cell_that_the_winner_wrote_is_lost(base, mine, theirs):
    def written(seeds, by):
        return {cell for row in seeds["rows"] for cell in row if cell.startswith(by)}

    merge = merge_seeds(base, mine, theirs)
    assert written(merge.with_mine, "mine") == written(mine, "mine")
    assert written(merge.with_theirs, "theirs") == written(theirs, "theirs")
    assert merge.conflicts or merge.with_mine == merge.with_theirs
