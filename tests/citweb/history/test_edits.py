from datetime import timedelta

import pytest
from django.db.models import F

from citweb import limits
from citweb.history.services import edit
from citweb.history.summary import summary
from citweb.seeds.table import make_seeds


@pytest.fixture
def write(desk):
    def write(content, author="", part="model_text"):
        project = desk.project
        project.visitor_name = author
        edit(project, project.revision, part, content)

    return write


def entries(desk):
    return list(desk.project.versions.values_list("author", "change"))[::-1]


def test_a_model_that_was_typed_over_and_seeds_that_were_deleted_come_back(desk, write):
    old = desk.project
    write(text := old.model_text + "// Written a moment ago\n")
    write("x")
    write(make_seeds([], []), part="seeds")
    history = desk.text("history/")
    assert "Model Added “// Written a moment ago”" in history
    assert "Seeds Deleted all 5 rows, from “C-1" in history
    assert "<del>// Written a moment ago</del>" in desk.get("versions/2/").decode()
    desk.do("versions/2/restore/")
    assert (desk.project.model_text, desk.project.seeds["rows"]) == (text, [])
    desk.do("versions/3/restore/")
    assert (desk.project.model_text, desk.project.seeds) == (text, old.seeds)


def test_typing_is_one_entry_until_a_pause_a_run_or_another_author(desk, write):
    text = desk.project.model_text
    for typed in ("// o", "// onf", "// one"):
        write(text + typed, "ann")
    desk.project.versions.update(created=F("created") - timedelta(minutes=3))
    write(text := text + "// one\n// two", "ann")
    desk.do()
    write(text := text + "\n// three", "ann")
    write(text + "\n// four", "bob")
    assert entries(desk) == [
        *(("ann", f"Added “// {word}”") for word in ("one", "two", "three")),
        ("bob", "Added “// four”"),
    ]


def test_people_who_type_at_once_share_an_entry(desk, write):
    text = desk.project.model_text
    for n in range(8):
        write(text := f"{text}// {n}\n", ("ann", "bob")[n % 2])
    assert [author for author, _ in entries(desk)] == ["ann", "ann, bob"]


@pytest.mark.parametrize("then", ["a\nb", "x", "a\nB"], ids=["deleted", "typed over", "and more"])
def test_a_short_line_that_was_just_written_and_then_lost_is_kept(desk, write, then):
    desk.save(model_text="a\nb")
    write("a\nb\n# guest #")
    write(then)
    assert desk.project.versions.first().model_text == "a\nb\n# guest #"


@pytest.mark.parametrize(("limit", "value"), [("HISTORY_EDITS", 3), ("HISTORY_CHARACTERS", 1)])
def test_only_the_oldest_edits_are_forgotten(desk, write, monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    desk.do()
    desk.do("runs/1/as-seeds/")
    for n in range(6):
        write(f"first {n}\nsecond {n}")
    assert list(desk.project.versions.values_list("revision", flat=True)) == [7, 6, 5, 1]


def seeds(*lines):
    header, *rows = (line.split(",") for line in lines)
    return make_seeds(header, rows)


@pytest.mark.parametrize(
    ("before", "after", "told"),
    [
        ("os : { Linux }", "os : { Linux, BSD }", "Added “BSD” in line 1"),
        ("a\nb : { IE11 }", "a\nb : { Edge }", "Changed “IE11” to “Edge” in line 2"),
        ("a\nb\nc", "x", "Replaced 3 lines with “x”"),
        ("a\nb\nc", "A\nb", "Changed “a” to “A” in line 1. Deleted “c”"),
        ("a\nb\nc", "b\nc\na", "Moved “a”"),
        ("a\nb", "a\n\n  b", "Changed the spacing"),
        (seeds("a,b", "1,2"), seeds("a,b", "1,3"), "Changed “2” to “3” in row 1"),
        (seeds("a,b", "1,2"), seeds("a,c", "1,2"), "Renamed the column “b” to “c”"),
        (seeds("a,b", "1,"), seeds("a,b", ",1"), "Renamed the column “a” to “b”"),
        (seeds("a", "1"), seeds("a,b", "1,", ","), ""),
    ],
)
def test_an_edit_is_told_in_one_line(before, after, told):
    assert summary(before, after) == told


def test_a_run_can_be_named_and_the_history_can_show_runs_alone(desk, write):
    desk.do()
    write("x")
    desk.do("runs/1/name/", name=" Release  <1> ")
    assert "Run 1 Release <1> · Generated" in desk.text("history/")
    assert "Replaced" in desk.text("history/")
    assert "Replaced" not in desk.text("history/?only_runs=on")


def test_edits_and_their_authors_survive_export_and_import(desk, write):
    write("x", "ann")
    desk.do("versions/1/restore/")
    write(make_seeds([], []), "bob", "seeds")
    copy = desk.imported(desk.get("project.citweb"))
    fields = ("revision", "cause", "author", "change", "created", "model_text", "seeds")
    assert list(copy.project.versions.values(*fields)) == list(
        desk.project.versions.values(*fields)
    )
    assert copy.project.versions.count() == 3
