"""Performs a run, in a worker process. It talks only to the database."""

import logging
from dataclasses import asdict, replace
from functools import partial
from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.db import OperationalError

import citengine
from citengine import CancelledError, CitError, Progress, Suite
from citengine.model import Model
from citengine.suites import assign_ids
from citengine.suites.stored import Evolution, StoredSuite
from citweb.models import Project, Run, RunKind, Snapshot, Status
from citweb.runs import services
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
            if run.parent is None:
                suite = _generate(run, monitor)
            elif run.kind == RunKind.SHRINK:
                suite = _shrink(run, run.parent, monitor)
            else:
                suite = _evolve(run, run.parent, monitor)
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


def _generate(run: Run, monitor: Monitor) -> StoredSuite:
    seeds = as_table(run.snapshot.seeds)
    suite = citengine.generate(_model(run), run.strength, seeds=seeds, **_options(run, monitor))
    return _to_store(run, suite)


def _evolve(run: Run, parent: Run, monitor: Monitor) -> StoredSuite:
    model, before = _model(run), StoredSuite.load(parent.snapshot.suite)
    old = before.with_model(_model(parent))
    seeds, options = as_table(run.snapshot.seeds), _options(run, monitor)
    updated = citengine.update(old.model, model, old, run.strength, seeds=seeds, **options)
    carried = len(updated.kept) + len(updated.repaired)
    dropped_ids = tuple(filter(None, (old.ids[index] for index in updated.dropped)))
    return _to_store(run, updated.suite, Evolution(parent.number, carried, dropped_ids))


def _shrink(run: Run, parent: Run, monitor: Monitor) -> StoredSuite:
    before = StoredSuite.load(parent.snapshot.suite)
    suite, evolution = before.with_model(_model(run)), before.evolution
    # Tests that were carried over may have been executed, so even their filled cells must stay.
    carried, whole = evolution.carried if evolution else 0, frozenset(range(len(suite.names)))
    pinned = (*(replace(s, kept=whole) for s in suite.seeds[:carried]), *suite.seeds[carried:])
    smaller = citengine.shrink(
        replace(suite, seeds=pinned),
        time_limit=run.time_limit,
        random_seed=run.random_seed,
        on_progress=partial(_report, monitor),
        stop=monitor.stop,
    )
    return _to_store(run, replace(smaller, seeds=suite.seeds), evolution)


def _model(run: Run) -> Model:
    return citengine.parse_model(run.snapshot.model_text, MODEL_SOURCE)


def _options(run: Run, monitor: Monitor) -> dict[str, Any]:
    chosen = ("on_conflict", "effort", "time_limit", "random_seed", "dont_care", "generator")
    link = {"on_progress": partial(_report, monitor), "stop": monitor.stop}
    return {name: getattr(run, name) for name in chosen} | link


def _report(monitor: Monitor, progress: Progress) -> None:
    monitor.fields = {"progress": asdict(progress) | {"done": round(progress.done, 3)}}


def _to_store(run: Run, suite: Suite, evolution: Evolution | None = None) -> StoredSuite:
    done = Run.objects.filter(project=run.project_id, status=Status.DONE).values_list("id")
    # The parent first, then the newest. Each is read only if some test still lacks an ID.
    order = sorted((run_id for (run_id,) in done), key=lambda run_id: run_id != run.parent_id)
    documents = Snapshot.objects.values_list("suite", flat=True)
    earlier = (StoredSuite.load(documents.get(run=run_id)) for run_id in order)
    last_id = Project.objects.values_list("last_test_id", flat=True).get(id=run.project_id)
    return StoredSuite.of(assign_ids(suite, earlier, last_id), evolution)
