"""Runs past a limit, a full disk, and work that nobody is doing."""

from multiprocessing import Pipe

import pytest
from django.db import connection

from citweb import limits, workers
from citweb.load.benchmark import MODEL
from citweb.models import Project, Run
from citweb.runs import job, lifecycle
from citweb.workers.runners import Runners
from citweb.workers.watchdog import Watchdog


@pytest.fixture
def perform(desk, monkeypatch, tmp_path):
    """Has the queued run performed in a real process, which shares the test's database."""
    (tmp_path / "citweb.sqlite3").symlink_to(connection.settings_dict["NAME"])
    monkeypatch.setenv("CITWEB_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "citweb.settings")
    _outlet, inlet = Pipe(duplex=False)
    runners = Runners(1, inlet)
    yield lambda: runners.perform(workers.current().queued.pop())
    runners.stop()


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
    lifecycle.claim(other.id)
    assert desk.post("runs/").status_code == 204


def test_a_retried_update_keeps_its_tests_and_their_ids(desk):
    desk.do()
    before = desk.tests()
    desk.post("runs/1/raise/", random_seed=7)
    lifecycle.interrupt_unfinished()
    assert b"runs/2/retry/" in desk.get("status/")
    desk.do("runs/2/retry/")
    run = desk.run
    assert (run.number, run.status, run.kind, run.strength) == (3, "done", "raise", 3)
    assert before.items() <= desk.tests().items()


def test_the_watchdog_minds_only_silence(desk, monkeypatch):
    monkeypatch.setattr(limits, "SILENT_WORKER_SECONDS", 2)
    desk.post("runs/")
    sent, interrupted, run_id = [], [], desk.run.id
    watchdog = Watchdog(Run.objects, sent.append, interrupted.append)
    for _ in range(3):
        watchdog.look()
    lifecycle.claim(run_id)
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
        job.perform(workers.current().queued.pop())
        assert "The disk is full" in desk.text("status/")
        assert (desk.project.model_text, desk.tests(1)) == (before.model_text, tests)
    finally:
        connection.close()
    assert desk.client.post(save, "x" * 10**5, "text/plain").status_code == 200
