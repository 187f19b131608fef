"""Performs a run, in a worker process. It talks only to the database."""

import logging
from dataclasses import asdict
from functools import partial
from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.db import OperationalError

import citengine
from citengine import CancelledError, CitError, Progress, Suite
from citengine.model import Model
from citengine.suites.stored import Evolution, StoredSuite
from citweb.models import Run, RunKind, Status
from citweb.runs import services
from citweb.runs.answers import Answers
from citweb.runs.earlier import EarlierSuites
from citweb.runs.forms import RunForm
from citweb.runs.ids import named_ids, with_ids, with_lost_tests_noted
from citweb.runs.updating import Update
from citweb.seeds.table import as_table
from citweb.web.problems import MODEL_SOURCE
from citweb.workers.jobs import JobKind
from citweb.workers.monitor import Monitor

logger = logging.getLogger(__name__)


def perform(run_id: UUID) -> None:
    run = services.claim(run_id)
    if run is None:
        return
    try:
        with Monitor(run, progress={"phase": "preparing", "done": 0}) as monitor:
            earlier = EarlierSuites(run.project_id)
            earlier.index()
            if run.parent is None:
                suite = _generate(run, earlier, monitor)
            elif run.kind == RunKind.SHRINK:
                suite = _shrink(run, run.parent, earlier, monitor)
            else:
                suite = _evolve(run, run.parent, earlier, monitor)
        services.finish(run_id, Status.DONE, suite=suite.dump())
    except (CancelledError, ObjectDoesNotExist):  # The latter if the project was deleted.
        services.finish(run_id, Status.CANCELLED)
    except CitError as error:
        services.finish(run_id, Status.FAILED, problems=error.problems)
    except MemoryError:
        services.abandon(run_id, "There is not enough memory. Try a lower strength.")
    except OperationalError:
        raise  # The supervisor says so, even while that cannot be stored.
    except Exception as error:
        logger.exception("A run failed.")
        failure = f"citweb itself failed ({error!r}). The server's log has the details."
        services.abandon(run_id, failure)


RUNS = JobKind(
    Run, perform, services.abandon, services.enforce_limits, settings.RUN_WORKERS, gives_way=True
)


def _generate(run: Run, earlier: EarlierSuites, monitor: Monitor) -> StoredSuite:
    renames = Answers.of(run).renames
    suite = citengine.regenerate(
        _model(run),
        earlier.holding(named_ids(run.snapshot.seeds["rows"])),
        run.strength,
        seeds=as_table(run.snapshot.seeds),
        renames=renames,
        **_options(run, monitor),
    )
    suite = with_ids(suite, earlier, renames)
    return _to_store(run, with_lost_tests_noted(suite, earlier.last()), monitor)


def _evolve(run: Run, parent: Run, earlier: EarlierSuites, monitor: Monitor) -> StoredSuite:
    before, own = parent.snapshot, run.snapshot
    update = Update(
        run.project_id,
        StoredSuite.load(before.suite),
        before.model_text,
        own.model_text,
        own.seeds,
        Answers.of(run),
    )
    suite = update.perform(run.strength, _options(run, monitor), earlier)
    removed = (change.test_id for change in suite.changes if change.kind == "removed")
    carried = sum(seed.carried for seed in suite.seeds)
    evolution = Evolution(parent.number, carried, tuple(filter(None, removed)))
    return _to_store(run, suite, monitor, evolution)


def _shrink(run: Run, parent: Run, earlier: EarlierSuites, monitor: Monitor) -> StoredSuite:
    before = StoredSuite.load(parent.snapshot.suite)
    smaller = citengine.shrink(
        before.with_model(_model(run)),
        time_limit=run.time_limit,
        random_seed=run.random_seed,
        on_progress=partial(_report, monitor),
        stop=monitor.stop,
    )
    return _to_store(run, with_ids(smaller, earlier, ()), monitor, before.evolution)


def _model(run: Run) -> Model:
    return citengine.parse_model(run.snapshot.model_text, MODEL_SOURCE)


def _options(run: Run, monitor: Monitor) -> dict[str, Any]:
    link = {"on_progress": partial(_report, monitor), "stop": monitor.stop}
    return {name: getattr(run, name) for name in RunForm.ENGINE_OPTIONS} | link


def _report(monitor: Monitor, progress: Progress) -> None:
    monitor.fields = {"progress": asdict(progress) | {"done": round(progress.done, 3)}}


def _to_store(
    run: Run, suite: Suite, monitor: Monitor, evolution: Evolution | None = None
) -> StoredSuite:
    options = _options(run, monitor) | {"time_limit": None, "on_progress": None}
    suite = citengine.with_afresh(suite, as_table(run.snapshot.seeds), **options)
    return StoredSuite.of(suite, evolution)
