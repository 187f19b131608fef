"""The editor's three checks of a text, from the quickest to the slowest."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Any

from django.template.loader import render_to_string

from citengine import LimitError
from citengine.coverage import NegativeTests
from citweb import workers
from citweb.editor.tasks import check_meaning, check_syntax, measure_model
from citweb.models import Project
from citweb.runs.outdated import remember_meaning
from citweb.workers import PoolName

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def syntax(project: Project, text: str) -> dict[str, Any]:
    """Even a short text can expand to much, so a worker takes it."""
    found = _checked(partial(check_syntax, text), project, workers.parsing_pool(text))
    if "digest" in found:
        remember_meaning(text, found.pop("digest"))
    return found


def meaning(project: Project, text: str) -> dict[str, Any]:
    return _checked(partial(check_meaning, text), project, "meaning")


def measures(project: Project, text: str, negative_tests: NegativeTests = "pairs") -> str:
    """As HTML."""
    return render_to_string("editor/measures.html", _measured(project, text, negative_tests))


def _checked(
    question: Callable[[], dict[str, Any]], project: Project, pool: PoolName
) -> dict[str, Any]:
    try:
        return workers.ask(question, project.topic("model"), pool=pool)
    except workers.NoAnswerError as error:
        return {"unanswered": str(error)}


def _measured(project: Project, text: str, negative_tests: NegativeTests) -> dict[str, Any]:
    question = partial(measure_model, text, negative_tests)
    try:
        found = workers.ask(question, project.topic("measures"), kernels=True)
    except (workers.NoAnswerError, LimitError) as error:
        return {"unanswered": str(error)}
    if found is None:
        return {"has_errors": True}
    return found | {"figures": {name: _figure(found[name]) for name in ("size", "valid_tests")}}


def _figure(count: int | None) -> str | None:
    """A count of tests can have thousands of digits."""
    if count is None:
        return None
    if count < 10**12:
        return f"{count:,}"
    digits, exponent = f"{Decimal(count):.1e}".split("e+")
    return f"{digits} × 10{exponent.translate(_SUPERSCRIPTS)}"
