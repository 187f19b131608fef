"""Checks of a model's meaning. They need no kernel, so they start quickly."""

from collections.abc import Iterator

from citengine.analysis.division import zero_divisors
from citengine.analysis.result_checks import check_results
from citengine.errors import Problem, Span
from citengine.model import Model
from citengine.space import valid_space
from citengine.space.lint import Finding, Lint
from citengine.wording import counted, listed


def check_model(model: Model) -> tuple[Problem, ...]:
    """The model's warnings in the order of its text, then notes on what was left out.

    Raises `ModelError` if its constraints contradict each other.
    """
    lint = Lint(valid_space(model))
    found = (Problem(text, model.source, span, "warning") for text, span in _warnings(model, lint))
    warnings = [*model.warnings, *zero_divisors(model), *found, *check_results(model)]
    warnings.sort(key=lambda warning: warning.span or Span.at(1))
    return (*warnings, *(Problem(text, model.source, severity="note") for text in _notes(lint)))


def _warnings(model: Model, lint: Lint) -> Iterator[tuple[str, Span]]:
    def blamed(finding: Finding) -> str:
        together = " together" if len(finding.blamed) > 1 else ""
        return listed([model.all_constraints[position] for position in finding.blamed]) + together

    for finding in lint.forced.listed:
        parameter = model.parameters[finding.subject]
        value = parameter.labels[finding.codes[0]]
        message = f"'{parameter.name}' is always '{value}', because of {blamed(finding)}."
        yield message, parameter.span
    for finding in lint.dead.listed:
        parameter = model.parameters[finding.subject]
        values = listed([f"'{parameter.labels[code]}'" for code in finding.codes])
        subject = f"The value{'s' if finding.codes[1:] else ''} {values} of '{parameter.name}'"
        message = f"{subject} can never occur, because of {blamed(finding)}."
        yield message, parameter.span
    for finding in lint.always_true.listed:
        message = "This constraint is always true, so it rules nothing out."
        yield message, model.constraints[finding.subject].span
    for finding in lint.redundant.listed:
        message = f"This constraint is redundant: it follows from {blamed(finding)}."
        yield message, model.constraints[finding.subject].span


def _notes(lint: Lint) -> Iterator[str]:
    unlisted = [
        counted(findings.unlisted, noun)
        for findings, noun in (
            (lint.forced, "more forced parameter"),
            (lint.dead, "more impossible value"),
            (lint.always_true, "more always true constraint"),
            (lint.redundant, "more redundant constraint"),
        )
        if findings.unlisted
    ]
    if unlisted:
        yield f"Found, but not listed: {listed(unlisted)}."
    for findings, noun, question in (
        (lint.dead, "value", "can occur"),
        (lint.redundant, "constraint", "might be redundant"),
    ):
        if findings.unchecked:
            subject = counted(findings.unchecked, noun)
            yield f"Not checked, as it would take too long: whether {subject} {question}."
