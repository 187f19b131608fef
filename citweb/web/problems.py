"""The engine's problems as JSON, for storage and for the editor."""

from typing import Any

from citengine import CitError, Problem, Span

MODEL_SOURCE, SEEDS_SOURCE = "model", "seeds"


def dump_problem(problem: Problem) -> dict[str, Any]:
    """Only a warning has `fixes`. A run stores errors, so a project file never has that key."""
    fixes = {"fixes": [fix._asdict() for fix in problem.fixes]} if problem.fixes else {}
    return {
        "severity": problem.severity,
        "message": problem.message,
        "source": problem.source,
        "span": list(problem.span) if problem.span else None,
        **fixes,
    }


def first_of(error: CitError) -> str:
    """A model's first problem, as a sentence that starts with its line."""
    first = error.problems[0]
    line = f"Line {first.span.line}: " if first.span else ""
    return line + first.message[:1].upper() + first.message[1:]


def load_problem(data: dict[str, Any]) -> Problem:
    span = Span(*data["span"]) if data["span"] else None
    return Problem(data["message"], data["source"], span, data["severity"])
