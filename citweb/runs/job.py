"""Performs a run. It talks only to the database and to `news`, so any pool can call it."""

import logging
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.core.exceptions import ObjectDoesNotExist
from django.db import OperationalError

import citengine
from citengine import CancelledError, CitError, Problem, Suite
from citengine.model import Model
from citengine.suites import assign_ids
from citengine.suites.stored import Evolution, StoredSuite
from citweb.models import Kind, Project, Run, Snapshot, Status
from citweb.problems import MODEL_SOURCE
from citweb.refusals import storage_failure
from citweb.runs import lifecycle
from citweb.runs.monitor import Monitor
from citweb.seeds import as_table

logger = logging.getLogger(__name__)


def perform(run_id: UUID) -> None:
    run = lifecycle.claim(run_id)
    if run is None:
        return
    try:
        with Monitor(run) as monitor:
            if run.parent is None:
                suite = _generate(run, monitor)
            elif run.kind == Kind.SHRINK:
                suite = _shrink(run, run.parent, monitor)
            else:
                suite = _evolve(run, run.parent, monitor)
        lifecycle.finish(run_id, Status.DONE, suite=suite.dump())
    except (CancelledError, ObjectDoesNotExist):  # The latter if the project was deleted.
        lifecycle.finish(run_id, Status.CANCELLED)
    except CitError as error:
        lifecycle.finish(run_id, Status.FAILED, problems=error.problems)
    except MemoryError:
        problem = Problem("There is not enough memory. Try a lower strength.")
        lifecycle.finish(run_id, Status.FAILED, problems=[problem])
    except OperationalError as error:
        logger.error("Storage failed: %s", error)
        lifecycle.finish(run_id, Status.FAILED, problems=[Problem(storage_failure(error))])
    except Exception as error:
        logger.exception("A run failed.")
        problem = Problem(f"citweb itself failed ({error!r}). The server's log has the details.")
        lifecycle.finish(run_id, Status.FAILED, problems=[problem])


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
        on_progress=monitor.report,
        stop=monitor.stop,
    )
    return _to_store(run, replace(smaller, seeds=suite.seeds), evolution)


def _model(run: Run) -> Model:
    return citengine.parse_model(run.snapshot.model_text, MODEL_SOURCE)


def _options(run: Run, monitor: Monitor) -> dict[str, Any]:
    chosen = ("on_conflict", "effort", "time_limit", "random_seed", "dont_care", "generator")
    link = {"on_progress": monitor.report, "stop": monitor.stop}
    return {name: getattr(run, name) for name in chosen} | link


def _to_store(run: Run, suite: Suite, evolution: Evolution | None = None) -> StoredSuite:
    done = Run.objects.filter(project=run.project_id, status=Status.DONE).values_list("id")
    # The parent first, then the newest. Each is read only if some test still lacks an ID.
    order = sorted((run_id for (run_id,) in done), key=lambda run_id: run_id != run.parent_id)
    documents = Snapshot.objects.values_list("suite", flat=True)
    earlier = (StoredSuite.load(documents.get(run=run_id)) for run_id in order)
    last_id = Project.objects.values_list("last_test_id", flat=True).get(id=run.project_id)
    return StoredSuite.of(assign_ids(suite, earlier, last_id), evolution)
