import os
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

import pytest

import citengine
from citweb import limits
from citweb.workers import NoAnswerError, analysts
from citweb.workers.analysts import Analysts
from citweb.workers.local import ANALYSTS, LocalWorkers

PATIENCE = 50


def never_answer(started):
    started.touch()
    time.sleep(600)


def load_kernels(tried):
    with tried.open("a") as log:
        log.write("tried\n")
    import citengine.jit  # noqa: F401

    return "loaded"


def has_numba():
    return sys.modules.get("numba") is not None


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def threads():
    pool = ThreadPoolExecutor(8)
    yield pool
    pool.shutdown(wait=False)


@pytest.fixture
def compiled():
    return Future()


@pytest.fixture
def analyst(compiled, monkeypatch):
    monkeypatch.setattr(analysts, "GRACE_SECONDS", 0)
    analyst = Analysts(1, compiled)
    yield analyst
    analyst.stop()


def test_a_newer_question_on_a_topic_kills_the_older(analyst, threads, tmp_path):
    first_worker = analyst.ask(os.getpid, None)
    older = threads.submit(analyst.ask, partial(never_answer, tmp_path / "started"), "topic")
    until((tmp_path / "started").exists)
    assert analyst.ask(os.getpid, "topic") != first_worker
    with pytest.raises(NoAnswerError, match="newer"):
        older.result(PATIENCE)


def test_a_queued_question_gives_way_without_starting(analyst, threads, tmp_path):
    slow = threads.submit(analyst.ask, partial(never_answer, tmp_path / "started"), "other")
    until((tmp_path / "started").exists)
    queued = [threads.submit(analyst.ask, (tmp_path / name).touch, "topic") for name in "ab"]
    until(lambda: any(question.done() for question in queued))
    assert not slow.done()
    analyst.ask(int, "other")
    outcomes = {
        (q.exception(PATIENCE) is None, (tmp_path / n).exists())
        for q, n in zip(queued, "ab", strict=True)
    }
    assert outcomes == {(True, True), (False, False)}


def test_questions_that_need_kernels_wait_for_their_compilation_and_others_do_not(
    analyst, compiled, threads, tmp_path
):
    log = tmp_path / "log"
    waiting = threads.submit(analyst.ask, partial(load_kernels, log), None)
    until(log.exists)
    assert analyst.ask(has_numba, None) is False
    assert not waiting.done()
    compiled.set_result(None)
    assert waiting.result(PATIENCE) == "loaded"
    assert log.read_text().count("tried") == 2


def test_failures_reach_the_asker_and_the_next_question_is_answered(analyst, monkeypatch):
    with pytest.raises(citengine.ModelError) as caught:
        analyst.ask(partial(citengine.parse_model, "Model M Parameters: a : Boolen"), None)
    assert caught.value.problems[0].span.line == 1
    with pytest.raises(NoAnswerError, match="worker stopped"):
        analyst.ask(partial(os._exit, 1), None)
    with monkeypatch.context() as patch:
        patch.setattr(limits, "ANALYSIS_SECONDS", 0.1)
        with pytest.raises(NoAnswerError, match="No answer came"):
            analyst.ask(partial(time.sleep, 600), None)
    assert analyst.ask(partial(abs, -3), None) == 3


def test_the_editor_is_answered_while_every_analyst_is_busy(threads, tmp_path):
    workers = LocalWorkers(None, 1)
    marks = [tmp_path / str(index) for index in range(ANALYSTS)]
    try:
        slow = [threads.submit(workers.ask, partial(never_answer, mark)) for mark in marks]
        until(lambda: all(mark.exists() for mark in marks))
        assert workers.check(partial(abs, -3), "model") == 3
        assert not any(question.done() for question in slow)
    finally:
        workers.stop()
    assert all("stopping" in str(question.exception(PATIENCE)) for question in slow)
