"""The form's messages, and the renames that a project remembers."""

import pytest

from citweb.access import ForbiddenError
from citweb.models import Project
from citweb.workspace.messages import answer


def renamed(desk, operation, rename):
    """Does what a tab does."""
    lines = desk.project.model_text.split("\n")
    for change in desk.ask("edit", text="\n".join(lines), operation=operation)["changes"][::-1]:
        line, start, _, end = change["span"]
        lines[line - 1] = lines[line - 1][: start - 1] + change["text"] + lines[line - 1][end - 1 :]
    desk.save(model_text="\n".join(lines))
    desk.ask("renamed", renames=[rename])


def test_an_update_asks_nothing_about_what_the_form_renamed(desk):
    desk.save(model_text="Model M\nParameters:\n a : Boolean\n b : { 1, 2 }\n c : { x, y }\n")
    desk.seed([{"a": "true", "b": "2", "c": "x"}])
    desk.do()
    before = desk.tests()
    for old, new in [("a", "gift"), ("gift", "wrapped")]:
        renamed(desk, {"do": "RenameParameter", "old": old, "new": new}, [old, new, ""])
    renamed(desk, {"do": "SetValue", "parameter": "c", "value": "x", "name": "z"}, ["x", "z", "c"])
    renamed(desk, {"do": "RenameParameter", "old": "c", "new": "size"}, ["c", "size", ""])

    assert desk.post("runs/preview/").status_code == 204
    assert b"rename-" not in desk.post("runs/1/update/preview/").content
    desk.do("runs/1/update/")
    assert desk.tests() == {
        test_id: {"wrapped": test["a"], "b": test["b"], "size": test["c"].replace("x", "z")}
        for test_id, test in before.items()
    }
    assert desk.seeds == [{"wrapped": "true", "b": "2", "size": "z"}]


def test_a_rename_that_is_undone_or_sent_twice_leaves_no_trace(desk):
    desk.ask("renamed", renames=[["a", "b", ""], ["a", "b", ""], ["b", "a", ""]])
    assert desk.project.renames == [["b", "a", ""]]


def test_a_refused_edit_says_why(desk):
    operation = {"do": "RemoveParameter", "name": "none"}
    message = {"ask": "edit", "text": desk.project.model_text, "operation": operation}
    response = desk.client.post(desk.url + "message/", message, "application/json")
    assert (response.status_code, response.text[:28]) == (422, "There is no parameter 'none'")


def test_a_new_project_opens_in_the_form_and_a_model_file_in_the_text(desk):
    desk.client.post("/projects/")
    assert Project.objects.latest("created").opens_in_form
    assert desk.upload(b"Model M Parameters: a : Boolean", "m.ctw").status_code == 302
    assert not Project.objects.get(name="m").opens_in_form


def test_a_viewer_sees_the_form_and_changes_nothing(desk):
    project = desk.project
    project.role, text = "view", project.model_text
    assert answer(project, {"ask": "describe", "text": text})["parameters"]
    for message in (
        {"ask": "edit", "text": text, "operation": {}},
        {"ask": "renamed", "renames": []},
    ):
        with pytest.raises(ForbiddenError):
            answer(project, message)
