"""The engine's problems as JSON, for storage and for the editor."""

from typing import Any

from citengine.errors import Problem, Span

MODEL_SOURCE = "model"


def dump_problem(problem: Problem) -> dict[str, Any]:
    return {
        "severity": problem.severity,
        "message": problem.message,
        "source": problem.source,
        "span": list(problem.span) if problem.span else None,
    }


def load_problem(data: dict[str, Any]) -> Problem:
    span = Span(*data["span"]) if data["span"] else None
    return Problem(data["message"], data["source"], span, data["severity"])
