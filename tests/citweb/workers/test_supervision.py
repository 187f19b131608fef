"""Runs past a limit, a full disk, and work that nobody is doing."""

from functools import partial
from pathlib import Path

import pytest
from django.db import OperationalError, connection

import citengine
from citweb import limits, workers
from citweb.load.benchmark import MODEL
from citweb.load.installation import until
from citweb.models import Project, Run
from citweb.runs import services, tasks
from citweb.web.errors import storage_failure
from citweb.workers import jobs
from citweb.workers.local import LocalWorkers
from citweb.workers.supervisor import Supervisor
from citweb.workers.watchdog import Watchdog

pytestmark = pytest.mark.slow


@pytest.fixture
def perform(desk, monkeypatch):
    """Has the queued run performed in a real process, which shares the test's database."""
    monkeypatch.setenv("CITWEB_DATA_DIR", str(Path(connection.settings_dict["NAME"]).parent))
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "citweb.settings")
    supervisor = Supervisor(tasks.RUNS._replace(slots=1))
    yield lambda: supervisor.perform(workers.current().queued.pop())
    supervisor.stop()


@pytest.mark.parametrize(
    ("limit", "words"), [("RUN_MEMORY_BYTES", "memory limit"), ("RUN_SECONDS", "time limit of 0 s")]
)
def test_a_run_past_a_limit_ends_and_says_what_to_change(desk, perform, monkeypatch, limit, words):
    desk.seed([])
    desk.save(model_text=MODEL)
    desk.post("runs/", strength=6)
    monkeypatch.setattr(limits, limit, 0)
    perform()
    assert desk.run.status == "failed"
    assert words in desk.text("status/")
    assert "Try a lower strength" in desk.text("status/")


def test_a_full_queue_refuses_a_run(desk, monkeypatch):
    monkeypatch.setattr(limits, "QUEUED_RUNS", 1)
    other = Project.objects.create(name="Other").runs.create(number=1)
    assert b"The queue is full" in desk.post("runs/").content
    services.claim(other.id)
    assert desk.post("runs/").status_code == 204


def test_a_retried_update_keeps_its_tests_and_their_ids(desk):
    desk.do()
    before = desk.tests()
    desk.post("runs/1/raise/", random_seed=7)
    services.abandon(desk.run.id)
    assert b"runs/2/retry/" in desk.get("status/")
    desk.do("runs/2/retry/")
    run = desk.run
    assert (run.number, run.status, run.kind, run.strength) == (3, "done", "raise", 3)
    assert before.items() <= desk.tests().items()


def test_the_watchdog_minds_only_silence(desk, monkeypatch):
    monkeypatch.setattr(limits, "SILENT_WORKER_SECONDS", 2)
    desk.post("runs/")
    sent, interrupted, run_id = [], [], desk.run.id
    kind = tasks.RUNS._replace(end=lambda run_id, _: interrupted.append(run_id))
    watchdog = Watchdog(kind, lambda jobs: sent.extend(job.id for job in jobs))
    for _ in range(3):
        watchdog.look()
    services.claim(run_id)
    for beats in [1, 1, 2, 2, 3, 3]:
        Run.objects.update(heartbeats=beats)
        watchdog.look()
    assert (sent, interrupted) == ([run_id], [])
    watchdog.look()
    assert interrupted == [run_id]


def test_a_full_disk_is_named_and_leaves_earlier_data_whole(desk):
    desk.seed([])
    desk.save(model_text=MODEL)
    desk.do()
    before, tests = desk.project, desk.tests()
    desk.post("runs/", strength=3)
    save = f"{desk.url}model/?revision={before.revision}"
    with connection.cursor() as cursor:
        # SQLite then fails as it does on a full disk.
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")
    try:
        assert "The disk is full" in desk.client.post(save, "x" * 10**5, "text/plain").text
        with pytest.raises(OperationalError, match="disk is full") as caught:
            tasks.perform(run_id := workers.current().queued.pop())
        jobs.abandon(tasks.RUNS, run_id, storage_failure(caught.value))
        assert "The disk is full" in desk.text("status/")
        assert (desk.project.model_text, desk.tests(1)) == (before.model_text, tests)
    finally:
        connection.close()
    assert desk.client.post(save, "x" * 10**5, "text/plain").status_code == 200


def fill_the_disk(*_):
    raise OperationalError("database or disk is full")


def test_a_run_whose_failure_cannot_be_stored_shows_as_failed_and_is_stored_later(desk):
    desk.post("runs/")
    full = tasks.RUNS._replace(perform=fill_the_disk, end=fill_the_disk, slots=1)
    supervisor = Supervisor(full)
    try:
        supervisor.perform(desk.run.id)
    finally:
        supervisor.stop()
    Watchdog(full, list).look()
    assert desk.run.unfinished
    assert b'data-status="failed"' in desk.get("status/")
    assert "The disk is full" in desk.text("status/")
    assert "Failed" in desk.text("history/")
    assert "The disk is full" in desk.post("runs/").text

    Watchdog(tasks.RUNS, list).look()
    assert desk.run.status == "failed"
    assert "The disk is full" in desk.text("status/")
    desk.do()
    assert desk.run.status == "done"


def lose_the_connection(*_):
    raise OperationalError("server closed the connection unexpectedly")


def test_a_run_that_lost_the_database_for_a_moment_can_be_retried(desk):
    desk.post("runs/")
    supervisor = Supervisor(tasks.RUNS._replace(perform=lose_the_connection, slots=1))
    try:
        supervisor.perform(desk.run.id)
    finally:
        supervisor.stop()
    assert b"runs/1/retry/" in desk.get("status/")


def test_a_server_whose_engine_cannot_be_compiled_is_not_healthy(desk, monkeypatch):
    monkeypatch.setattr(citengine, "warm_up", partial(int, "no kernel"))
    workers.install(local := LocalWorkers([tasks.RUNS]))
    try:
        local.start()
        until(lambda: not local.compiling)
        answer = desk.client.get("/health/")
    finally:
        local.stop()
    assert (answer.status_code, answer.json()) == (503, {"database": True, "workers": False})
