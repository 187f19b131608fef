"""The grid's two questions. Each brings the grid with it, and is answered for the stored model."""

from collections.abc import Callable
from functools import partial
from typing import Any

from citengine.coverage import NegativeTests
from citweb import workers
from citweb.models import Project
from citweb.seeds import tasks


def status(project: Project, grid: bytes) -> dict[str, Any]:
    return _answer(partial(tasks.status, project.model_text, grid))


def coverage(
    project: Project, grid: bytes, strength: int, negative_tests: NegativeTests = "pairs"
) -> dict[str, Any]:
    # The grid asks again by itself, so its questions need not pile up meanwhile.
    if workers.compiling():
        return {"unanswered": "Coverage follows once the engine is ready.", "retry": True}
    return _answer(partial(tasks.coverage, project.model_text, grid, strength, negative_tests))


def _answer(question: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    try:
        return workers.ask(question)
    except workers.NoAnswerError as error:
        return {"unanswered": str(error)}
