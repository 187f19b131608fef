"""Making projects, and saving their models and seeds."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from citweb import limits
from citweb.models import Project
from citweb.web import notifications

SEEDS = {"header": ["browser", "items", "gift"], "rows": [["Edge", "2", ""], ["", "", "true"]]}


def test_projects_are_listed_searched_and_paged(script):
    made = script.send("POST", "/api/projects/", {"name": " Shop "}, 201)
    assert (made["name"], made["model"], made["suite"]) == ("Shop 2", "", None)
    assert script.client.get(made["page"]).status_code == 200
    listed = script.get("/api/projects?limit=1&offset=1")
    assert (listed["count"], [each["name"] for each in listed["projects"]]) == (2, ["Shop"])
    assert [each["id"] for each in script.get("/api/projects?q=2")["projects"]] == [made["id"]]


def test_a_save_reaches_open_tabs_and_the_history(script, monkeypatch):
    monkeypatch.setattr(notifications, "notify", (told := []).append)
    saved = script.edit("Edge", "Edge, Opera")
    assert (saved["revision"], saved["merged"], saved["problems"]) == (2, False, [])
    assert told == [f"project.{script.id}"]
    assert "Opera" in Project.objects.get().versions.get().change


def test_a_model_file_is_saved_with_its_errors_told(script):
    text = "Model Größe\r\nParameters:\r\n  a: { x, y\r\n"
    saved = script.send("PUT", "/model?revision=1", text.encode("utf-16"), kind="text/plain")
    assert saved["model"] == script.get()["model"] == text.replace("\r", "")
    assert saved["problems"][0]["severity"] == "error"
    assert saved["problems"][0]["place"].startswith("model:")


def test_a_save_needs_a_revision_that_the_project_has_had(script):
    assert "revision" in script.send("PUT", "/model", {"model": "x"}, 422)["message"]
    assert script.send("PUT", "/model", {"model": "x", "revision": 9}, 409)["code"] == "stale"
    assert script.get()["revision"] == 1


def test_edits_of_different_lines_merge_and_can_be_sent_twice(script):
    mine = {"model": script.get()["model"].replace("cash", "coins"), "revision": 1}
    script.edit("Edge", "Opera")
    for _ in range(2):
        saved = script.send("PUT", "/model", mine)
        assert (saved["revision"], saved["merged"]) == (3, True)
        assert "Opera" in saved["model"]
        assert "coins" in saved["model"]


def test_a_revision_that_the_history_lacks_merges_only_with_its_base(script):
    base = script.edit("Edge", "Edge, Opera")["model"]
    script.edit("Opera", "Opera, Brave")
    mine = {"model": base.replace("cash", "coins"), "revision": 2}
    refused = script.send("PUT", "/model", mine, 409)
    assert refused["code"] == "stale"
    assert "revision 3" in refused["message"]
    assert "coins" not in script.get()["model"]
    merged = script.send("PUT", "/model", mine | {"base": base})["model"]
    assert merged == mine["model"].replace("Opera", "Opera, Brave")


@pytest.mark.parametrize(
    ("winner", "kept", "lost"), [("mine", "Brave", "Opera"), ("theirs", "Opera", "Brave")]
)
def test_a_conflict_shows_both_sides_and_the_loser_is_kept(script, winner, kept, lost):
    mine = {"model": script.get()["model"].replace("Edge", "Brave"), "revision": 1}
    script.edit("Edge", "Opera")
    [detail] = script.send("PUT", "/model", mine, 409)["details"]
    assert detail == {
        "place": "Line 3",
        "message": "Mine:   browser: { Chrome, Safari, Brave }\n"
        "Theirs:   browser: { Chrome, Safari, Opera }",
    }
    assert script.get()["revision"] == 2
    assert kept in script.send("PUT", "/model", mine | {"winner": winner})["model"]
    assert lost in Project.objects.get().versions.first().model_text


FILE = b"browser;items;gift\r\nEdge;2;\r\n;;true\r\n"
FORM = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("seeds.csv", FILE)})


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ([{"browser": "Edge", "items": 2}, {"gift": True}], "application/json"),
        ({"seeds": SEEDS | {"rows": [["Edge", 2, None], ["", "", True]]}}, "application/json"),
        (FILE, "text/csv"),
        (FILE, "application/x-www-form-urlencoded"),
        (FORM, MULTIPART_CONTENT),
    ],
    ids=["objects", "rows", "csv", "curl's default", "form"],
)
def test_seeds_come_in_any_usual_way(script, body, kind):
    assert script.send("PUT", "/seeds?revision=1", body, kind=kind)["seeds"] == SEEDS
    assert script.get()["seeds"] == SEEDS


def test_seeds_merge_by_rows(script):
    for test in ({"browser": "Edge"}, {"browser": "Safari"}):
        saved = script.send("PUT", "/seeds", {"seeds": [test], "revision": 1})
    assert saved["seeds"] == {"header": ["browser"], "rows": [["Edge"], ["Safari"]]}


@pytest.mark.parametrize("seeds", ["a,b", [["Edge"]], [{"a": [1]}], {"header": [], "rows": [[1]]}])
def test_what_is_no_table_is_refused(script, seeds):
    script.send("PUT", "/seeds", {"seeds": seeds, "revision": 1}, 422)


def test_the_limit_of_seeds_holds(script, monkeypatch):
    monkeypatch.setattr(limits, "SEED_CELLS", 8)
    seeds = [{name: 1} for name in "abc"]
    assert "9 cells" in script.send("PUT", "/seeds?revision=1", {"seeds": seeds}, 422)["message"]


@pytest.mark.parametrize("part", ["model", "seeds"])
@pytest.mark.parametrize("body", ["shop.ctw", "os: Mac, Linuxdisk: SSD, HDD"])
def test_a_file_that_curl_has_mangled_or_not_read_is_refused(script, part, body):
    error = script.send(
        "PUT", f"/{part}?revision=1", body, 422, "application/x-www-form-urlencoded"
    )
    assert "--data-binary @FILE" in error["message"]
    assert script.get()["revision"] == 1
