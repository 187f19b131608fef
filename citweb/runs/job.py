"""Performs a run. It talks only to the database and to `news`, so any pool can call it."""

import logging
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.core.exceptions import ObjectDoesNotExist
from django.db import OperationalError

import citengine
from citengine.errors import CancelledError, CitError, Problem
from citengine.generation.suite import Suite
from citengine.model import Model
from citweb.models import Kind, Project, Run, Snapshot, Status
from citweb.problems import MODEL_SOURCE
from citweb.refusals import storage_failure
from citweb.runs import lifecycle
from citweb.runs.documents import Document, Evolution, dump_suite, load_evolution, load_suite
from citweb.runs.ids import assign_ids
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
        lifecycle.finish(run_id, Status.DONE, suite=suite)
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


def _generate(run: Run, monitor: Monitor) -> Document:
    seeds = as_table(run.snapshot.seeds)
    suite = citengine.generate(_model(run), run.strength, seeds=seeds, **_options(run, monitor))
    return _document(run, suite, {})


def _evolve(run: Run, parent: Run, monitor: Monitor) -> Document:
    before, model = parent.snapshot.suite, _model(run)
    old = load_suite(before, parent.snapshot.model_text)
    seeds, options = as_table(run.snapshot.seeds), _options(run, monitor)
    updated = citengine.update(old.model, model, old, run.strength, seeds=seeds, **options)
    ids = {i: before["ids"][old] for i, old in enumerate(updated.old_indexes) if old is not None}
    dropped_ids = [before["ids"][index] for index in updated.dropped]
    return _document(run, updated.suite, ids, Evolution(parent.number, len(ids), dropped_ids))


def _shrink(run: Run, parent: Run, monitor: Monitor) -> Document:
    before, model = parent.snapshot.suite, _model(run)
    suite, evolution = load_suite(before, model.text), load_evolution(before)
    # Tests that were carried over may have been run, so even their filled cells must stay.
    carried, whole = evolution.carried if evolution else 0, frozenset(range(len(model.names)))
    pinned = (*(replace(s, kept=whole) for s in suite.seeds[:carried]), *suite.seeds[carried:])
    smaller = citengine.shrink(
        replace(suite, model=model, seeds=pinned),
        time_limit=run.time_limit,
        random_seed=run.random_seed,
        on_progress=monitor.report,
        stop=monitor.stop,
    )
    unchanged = (index for index in range(len(pinned)) if smaller.rows[index] == suite.rows[index])
    ids = {index: before["ids"][index] for index in unchanged}
    return _document(run, replace(smaller, seeds=suite.seeds), ids, evolution)


def _model(run: Run) -> Model:
    return citengine.parse_model(run.snapshot.model_text, MODEL_SOURCE)


def _options(run: Run, monitor: Monitor) -> dict[str, Any]:
    chosen = ("on_conflict", "effort", "time_limit", "random_seed", "dont_care", "generator")
    link = {"on_progress": monitor.report, "stop": monitor.stop}
    return {name: getattr(run, name) for name in chosen} | link


def _document(
    run: Run, suite: Suite, known: dict[int, int], evolution: Evolution | None = None
) -> Document:
    done = Run.objects.filter(project=run.project_id, status=Status.DONE).values_list("id")
    # The parent first, then the newest. Each is read only if some test still lacks an ID.
    order = sorted((run_id for (run_id,) in done), key=lambda run_id: run_id != run.parent_id)
    earlier = (Snapshot.objects.values_list("suite", flat=True).get(run=run_id) for run_id in order)
    last_id = Project.objects.values_list("last_test_id", flat=True).get(id=run.project_id)
    return dump_suite(suite, assign_ids(suite, known, earlier, last_id), evolution)
