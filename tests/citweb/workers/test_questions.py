import os
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

import psutil
import pytest

import citengine
from citweb import limits
from citweb.load.installation import PATIENCE, until
from citweb.workers import NoAnswerError, questions
from citweb.workers.jobs import job_kinds
from citweb.workers.local import POOL_SIZE, LocalWorkers
from citweb.workers.questions import QuestionPool

pytestmark = pytest.mark.slow


def never_answer(started):
    started.touch()
    time.sleep(600)


@pytest.fixture
def threads():
    threads = ThreadPoolExecutor(8)
    yield threads
    threads.shutdown(wait=False)


@pytest.fixture
def compiled():
    return Future()


@pytest.fixture
def pool(compiled, monkeypatch):
    monkeypatch.setattr(questions, "GRACE_SECONDS", 0)
    pool = QuestionPool(1, compiled)
    yield pool
    pool.stop()


def test_a_newer_question_on_a_topic_kills_the_older(pool, threads, tmp_path):
    first_worker = pool.ask(os.getpid, None)
    older = threads.submit(pool.ask, partial(never_answer, tmp_path / "started"), "topic")
    until((tmp_path / "started").exists)
    assert pool.ask(os.getpid, "topic") != first_worker
    with pytest.raises(NoAnswerError, match="newer"):
        older.result(PATIENCE)


def is_imported(module):
    return module in sys.modules


def test_a_worker_and_its_replacement_have_the_editors_code_before_it_asks(pool):
    assert pool.ask(partial(is_imported, "citweb.editor.tasks"), None)
    with pytest.raises(NoAnswerError, match="stopped"):
        pool.ask(partial(os._exit, 1), None)
    assert pool.ask(partial(is_imported, "citweb.editor.tasks"), None)


def test_a_queued_question_gives_way_without_starting(pool, threads, tmp_path):
    slow = threads.submit(pool.ask, partial(never_answer, tmp_path / "started"), "other")
    until((tmp_path / "started").exists)
    queued = [threads.submit(pool.ask, (tmp_path / name).touch, "topic") for name in "ab"]
    until(lambda: any(question.done() for question in queued))
    assert not slow.done()
    pool.ask(int, "other")
    outcomes = {
        (q.exception(PATIENCE) is None, (tmp_path / n).exists())
        for q, n in zip(queued, "ab", strict=True)
    }
    assert outcomes == {(True, True), (False, False)}


def test_questions_that_need_kernels_wait_for_their_compilation_and_others_do_not(
    pool, compiled, threads, tmp_path
):
    waiting = threads.submit(pool.ask, (tmp_path / "answered").touch, None, kernels=True)
    assert [pool.ask(partial(abs, -n), None) for n in range(3)] == [0, 1, 2]
    assert not (tmp_path / "answered").exists()
    compiled.set_result(None)
    waiting.result(PATIENCE)
    assert (tmp_path / "answered").exists()


@pytest.mark.parametrize(("accounts", "niceness"), [(False, 3), (True, 10)])
def test_a_worker_gives_way_but_is_not_left_with_only_idle_time(
    request, settings, accounts, niceness
):
    settings.ACCOUNTS = accounts
    pool = request.getfixturevalue("pool")
    worker = psutil.Process(pool.ask(os.getpid, None))
    if sys.platform == "win32":
        assert worker.nice() == psutil.BELOW_NORMAL_PRIORITY_CLASS
    else:
        assert worker.nice() == max(niceness, os.nice(0))
    if sys.platform == "linux":
        assert os.sched_getscheduler(worker.pid) == os.sched_getscheduler(0)


def test_failures_reach_the_asker_and_the_next_question_is_answered(pool, monkeypatch):
    with pytest.raises(citengine.ModelError) as caught:
        pool.ask(partial(citengine.parse_model, "Model M Parameters: a : Boolen"), None)
    assert caught.value.problems[0].span.line == 1
    with pytest.raises(NoAnswerError, match="worker stopped"):
        pool.ask(partial(os._exit, 1), None)
    with monkeypatch.context() as patch:
        patch.setattr(limits, "ANALYSIS_SECONDS", 0.1)
        with pytest.raises(NoAnswerError, match="No answer came"):
            pool.ask(partial(time.sleep, 600), None)
    assert pool.ask(partial(abs, -3), None) == 3


@pytest.mark.django_db
def test_the_editor_is_answered_while_every_other_worker_is_busy(threads, tmp_path):
    workers = LocalWorkers(job_kinds())
    marks = [tmp_path / str(index) for index in range(POOL_SIZE)]
    try:
        ask = partial(workers.ask, topic=None, kernels=False)
        slow = [threads.submit(ask, partial(never_answer, mark), pool="analysis") for mark in marks]
        until(lambda: all(mark.exists() for mark in marks))
        assert ask(partial(abs, -3), pool="meaning") == 3
        assert not any(question.done() for question in slow)
    finally:
        workers.stop()
    assert all("stopping" in str(question.exception(PATIENCE)) for question in slow)
