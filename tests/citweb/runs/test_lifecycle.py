import io
import json

import pytest
from openpyxl import load_workbook

import citengine
from citengine.exports import FORMATS
from citweb import workers
from citweb.runs import services, tasks


def test_a_run_keeps_the_model_seeds_and_options_that_it_was_given(desk):
    before = desk.project
    desk.post("runs/", strength=3, random_seed=7)
    desk.edit("Pickup", "Drone")
    desk.seed([])
    tasks.perform(workers.current().queued.pop())
    run = desk.run
    assert (run.status, run.strength, run.random_seed) == ("done", 3, 7)
    assert (run.snapshot.model_text, run.snapshot.seeds) == (before.model_text, before.seeds)
    assert citengine.verify(
        citengine.parse_model(before.model_text), desk.tests().values(), 3
    ).complete


def test_a_suite_is_marked_only_while_its_model_or_seeds_differ(desk):
    desk.do()
    assert "out of date" not in desk.text("status/")
    desk.edit("Pickup", "Pickup, Drone")
    assert "Update for the changed model" in desk.text("status/")
    desk.edit("Pickup, Drone", "Pickup")
    assert "out of date" not in desk.text("status/")
    desk.seed(desk.seeds[:1])
    assert "Update for the changed seeds" in desk.text("status/")


def test_a_second_run_and_a_stale_page_are_refused(desk):
    assert desk.post("runs/", revision=9).status_code == 409
    assert desk.post("runs/").status_code == 204
    assert b"already has a run" in desk.post("runs/").content
    assert desk.project.runs.count() == 1


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"strength": 0}, "Strength"),
        ({"effort": "timed"}, "Time limit"),
        ({"effort": "timed", "time_limit": "nan"}, "Time limit"),
        ({"random_seed": 2**64}, "Random seed"),
    ],
)
def test_a_bad_option_is_named(desk, options, field):
    response = desk.post("runs/", **options)
    assert (response.status_code, desk.run) == (422, None)
    assert response.content.decode().startswith(field)


def test_a_run_that_is_cancelled_in_the_queue_never_starts(desk):
    desk.do()
    desk.post("runs/")
    desk.do("runs/2/cancel/")
    assert (desk.run.status, desk.run.started) == ("cancelled", None)
    assert "cancelled. The suite is from an earlier run" in desk.text("status/")
    assert "Run 1," in desk.text("suite/")


def test_a_run_that_is_cancelled_as_it_ends_stores_no_suite_and_uses_no_ids(desk, monkeypatch):
    generate = citengine.regenerate

    def cancelled_at_the_end(*arguments, **options):
        suite = generate(*arguments, **options)
        services.cancel(desk.run)
        return suite

    monkeypatch.setattr(citengine, "regenerate", cancelled_at_the_end)
    desk.do()
    assert (desk.run.status, desk.run.snapshot.suite) == ("cancelled", None)
    assert desk.project.last_test_id == 0


def test_a_failed_run_says_where_and_why(desk):
    desk.do(on_conflict="error")
    assert "Seed row 5: This seed is not valid. 'payment' has no value" in desk.text("status/")
    desk.edit("=> !coupon", "=> !cupon")
    desk.do()
    for path in ("status/", "runs/2/"):
        assert "Line 21: " in desk.text(path)
        assert "Did you mean 'coupon'?" in desk.text(path)


@pytest.mark.parametrize(
    ("error", "words"), [(MemoryError, "not enough memory"), (KeyError, "citweb itself failed")]
)
def test_a_crash_ends_the_run_with_an_explanation(desk, monkeypatch, error, words):
    def crash(*arguments, **options):
        raise error

    monkeypatch.setattr(citengine, "regenerate", crash)
    desk.do()
    assert words in desk.text("status/")


def test_a_restart_marks_unfinished_runs_and_frees_the_project(desk):
    desk.post("runs/")
    services.abandon(desk.run.id)
    assert "interrupted" in desk.text("status/")
    desk.do()
    assert [run.status for run in desk.project.runs.all()] == ["done", "interrupted"]


def test_the_panel_shows_each_repair_with_its_constraint(desk):
    desk.do()
    text = desk.text("suite/")
    assert "T4 Seed row 4 Repaired coupon: true → false It breaks this constraint: Line 21" in text
    assert "customer = Guest => !coupon" in text
    assert "'payment' has no value 'Cheque'" in text


@pytest.mark.parametrize("extension", FORMATS)
def test_every_format_is_offered_and_holds_the_ids(desk, extension):
    desk.do()
    path, last = f"runs/1/suite.{extension}", f"T{desk.run.tests}"
    assert path.encode() in desk.get("suite/")
    data = desk.get(path)
    if extension == "xlsx":
        header, *rows = load_workbook(io.BytesIO(data))["Tests"].values
        assert rows[-1][header.index("Test ID")] == last
    else:
        assert last.encode() in data
    if extension == "json":
        assert json.loads(data)


def test_any_page_number_gives_the_nearest_page(desk):
    desk.seed([])
    desk.save(model_text="Model M Parameters: a: [1 .. 25] b: [1 .. 10]")
    desk.do()
    for page, shown in {
        "2": "101–200",
        "99": "201–250",
        "x": "1–100",
        "0": "1–100",
        "-1": "1–100",
    }.items():
        assert f"{shown} of 250" in desk.text(f"suite/?page={page}")
