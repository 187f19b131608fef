"""Performs a run. It talks only to the database and to `news`, so any pool can call it."""

import logging
from dataclasses import replace
from typing import Any, Literal, cast
from uuid import UUID

import citengine
from citengine.errors import CancelledError, CitError, Problem
from citweb.models import Run, Status
from citweb.problems import MODEL_SOURCE
from citweb.runs import lifecycle
from citweb.runs.documents import dump_suite, inherited_ids, load_suite
from citweb.runs.monitor import Monitor
from citweb.seeds import as_table

logger = logging.getLogger(__name__)


def perform(run_id: UUID) -> None:
    run = lifecycle.claim(run_id)
    if run is None:
        return
    try:
        with Monitor(run) as monitor:
            suite = _shrink(run, run.parent, monitor) if run.parent else _generate(run, monitor)
        lifecycle.finish(run_id, Status.DONE, suite=suite)
    except CancelledError:
        lifecycle.finish(run_id, Status.CANCELLED)
    except CitError as error:
        lifecycle.finish(run_id, Status.FAILED, problems=error.problems)
    except MemoryError:
        problem = Problem("There is not enough memory. Try a lower strength.")
        lifecycle.finish(run_id, Status.FAILED, problems=[problem])
    except Exception as error:
        logger.exception("A run failed.")
        problem = Problem(f"citweb itself failed ({error!r}). The server's log has the details.")
        lifecycle.finish(run_id, Status.FAILED, problems=[problem])


def _generate(run: Run, monitor: Monitor) -> dict[str, Any]:
    suite = citengine.generate(
        citengine.parse_model(run.snapshot.model_text, MODEL_SOURCE),
        run.strength,
        seeds=as_table(run.snapshot.seeds),
        on_conflict=cast(Literal["repair", "drop", "error"], run.on_conflict),
        effort=cast(Literal["fast", "normal"], run.effort),
        time_limit=run.time_limit,
        random_seed=run.random_seed,
        on_progress=monitor.report,
        stop=monitor.stop,
    )
    return dump_suite(suite, range(1, len(suite) + 1))


def _shrink(run: Run, parent: Run, monitor: Monitor) -> dict[str, Any]:
    before = parent.snapshot.suite
    model = citengine.parse_model(run.snapshot.model_text, MODEL_SOURCE)
    suite = citengine.shrink(
        replace(load_suite(before, model.text), model=model),
        time_limit=run.time_limit,
        random_seed=run.random_seed,
        on_progress=monitor.report,
        stop=monitor.stop,
    )
    return dump_suite(suite, inherited_ids(before, suite))
