"""Starting runs, following them, and downloading their suites."""

from types import SimpleNamespace

import pytest

from citengine.exports import EXPORTS
from citweb import limits
from citweb.api import runs
from citweb.runs import tasks


def test_a_run_has_the_pages_options_and_defaults(script):
    asked = {"strength": 3, "random_seed": 7, "max_tests": 12, "costly": ["browser"]}
    run = script.run(**asked)
    assert (run["status"], run["tests"]) == ("done", 12)
    assert run["options"].items() >= asked.items()
    usual = script.send("POST", "/runs", status=202)["options"]
    assert (usual["strength"], usual["effort"], usual["max_tests"]) == (2, "normal", None)


def test_waiting_ends_when_the_run_does(script, in_process_workers, monkeypatch):
    assert script.send("POST", "/runs", {"time_limit": 0.1}, 202)["options"]["effort"] == "timed"
    assert script.get("/runs/1")["status"] == "queued"
    clock = SimpleNamespace(
        monotonic=lambda: 0, sleep=lambda _: tasks.perform(in_process_workers.queued.pop())
    )
    monkeypatch.setattr(runs, "time", clock)
    assert script.get("/runs/1?wait=30")["status"] == "done"


def test_one_run_at_a_time_within_the_queues_limit(script, monkeypatch):
    script.send("POST", "/runs", status=202)
    assert script.send("POST", "/runs", status=409)["code"] == "busy"
    assert script.get("/suites/1/csv", 409)["message"] == "Run 1 has no suite: it is queued."
    assert script.send("POST", "/runs/1/cancel")["status"] == "cancelled"
    monkeypatch.setattr(limits, "QUEUED_RUNS", 0)
    assert script.send("POST", "/runs", status=429)["code"] == "queue_full"
    assert script.response["Retry-After"]


def test_a_failed_run_says_why_and_leaves_the_latest_suite(script):
    script.run()
    script.edit("Boolean", "Bolean")
    failed = script.run()
    assert failed["status"] == "failed"
    assert failed["problems"][0]["place"].startswith("model:6:")
    assert script.tests() == script.tests(1)
    assert script.get()["suite"] == {"run": 1, "tests": len(script.tests()), "outdated": ["model"]}
    assert [run["status"] for run in script.get("/runs")["runs"]] == ["failed", "done"]


def test_an_update_keeps_the_tests_and_the_options(script):
    script.run(random_seed=5)
    script.edit("Edge", "Edge, Opera")
    run, before = script.run(kind="update"), script.tests(1)
    assert (run["parent"], run["options"]["random_seed"]) == (1, 5)
    assert run["changes"]["kept"] == len(before)
    assert script.tests().keys() > before.keys()
    assert script.run(kind="raise")["options"]["strength"] == 3


def test_a_possible_rename_is_told_and_taken_only_when_asked_for(script):
    script.run()
    script.edit("cash", "invoice")
    guess = {"old": "cash", "new": "invoice", "parameter": "payment"}
    assert script.run(kind="update")["possible_renames"] == [guess]
    run = script.run(kind="update", parent=1, renames=[guess])
    assert (run["possible_renames"], run["changes"]["kept"]) == ([], len(script.tests(1)))


@pytest.mark.parametrize(
    ("asked", "status", "words"),
    [
        ({"strenght": 3}, 422, "strenght: There is no such field."),
        ({"strength": 9}, 422, "strength: Input should be less than or equal to 8."),
        ({"effort": "fast", "time_limit": 5}, 422, "time_limit"),
        ({"parent": 1}, 422, "update"),
        ({"kind": "update", "strength": 3}, 422, "keeps the strength"),
        ({"kind": "update", "parent": 2}, 404, "does not exist"),
        ({"revision": 7}, 409, "changed"),
    ],
)
def test_no_option_is_ignored(script, asked, status, words):
    script.run()
    assert words in script.send("POST", "/runs", asked, status)["message"]


def test_every_export_is_the_pages_own(script):
    assert script.get("/suites/latest/csv", 409)["code"] == "no_suite"
    script.run()
    for name, export in EXPORTS.items():
        ours = script.client.get(f"{script.url}/suites/latest/{name}")
        pages = script.client.get(f"/projects/{script.id}/runs/1/exports/{name}/")
        assert (ours["Content-Type"], ours["Citweb-Run"]) == (export.media_type, "1")
        assert ours["Content-Disposition"] == pages["Content-Disposition"]
        # The others hold the time.
        assert ours.content == pages.content or export.extension in ("xlsx", "html")
    assert "gherkin" in script.get("/suites/1/pdf", 422)["message"]
