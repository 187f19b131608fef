"""Checks of a model's meaning. They need no kernel, so they start quickly."""

from collections.abc import Iterator
from dataclasses import replace

from citengine.analysis.results import named_by, result_warnings
from citengine.errors import LimitError, Problem, Span
from citengine.model import (
    Constant,
    Expression,
    Model,
    Operation,
    Operator,
    Result,
    Rule,
)
from citengine.model.expressions import nodes
from citengine.model.system import disagreement
from citengine.space import valid_space
from citengine.space.compiler import can_hold
from citengine.space.lint import Finding, Lint
from citengine.space.valid import ValidSpace
from citengine.space.witnesses import Witnesses
from citengine.wording import counted, listed

_DIVISIONS = (Operator.DIVIDE, Operator.REMAINDER)


def check_model(model: Model) -> tuple[Problem, ...]:
    """The model's warnings in the order of its text, then notes on what was left out.

    Raises `ModelError` if its constraints contradict each other.
    """
    space = valid_space(model)
    lint = Lint(space)
    found = (Problem(text, model.source, span, "warning") for text, span in _warnings(model, lint))
    warnings = [*model.warnings, *zero_divisors(model), *found]
    for result in model.results:
        warnings += _result_warnings(space, result)
    warnings.sort(key=lambda warning: warning.span or Span.at(1))
    return (*warnings, *(Problem(text, model.source, severity="note") for text in _notes(lint)))


def _warnings(model: Model, lint: Lint) -> Iterator[tuple[str, Span]]:
    def blamed(finding: Finding) -> str:
        together = " together" if len(finding.blamed) > 1 else ""
        return listed([model.all_constraints[position] for position in finding.blamed]) + together

    def applies(finding: Finding, how_often: str) -> tuple[str, Span]:
        parameter = model.parameters[finding.subject]
        span = (parameter.when or parameter).span
        others = tuple(at for at in finding.blamed if model.all_constraints[at].span != span)
        cause = f", because of {blamed(finding._replace(blamed=others))}" if others else ""
        return f"'{parameter.name}' {how_often} applies: this {how_often} holds{cause}.", span

    for finding in lint.forced.listed:
        parameter = model.parameters[finding.subject]
        value = parameter.labels[finding.codes[0]]
        if finding.codes[0] == parameter.absent:
            yield applies(finding, "never")
            continue
        if finding.subject in model.abstract and value == "true":
            continue  # As the top of a feature tree is meant to be.
        message = f"'{parameter.name}' is always '{value}', because of {blamed(finding)}."
        yield message, parameter.span
    for finding in lint.dead.listed:
        parameter = model.parameters[finding.subject]
        if parameter.absent in finding.codes:
            yield applies(finding, "always")
        if not (codes := [code for code in finding.codes if code != parameter.absent]):
            continue
        values = listed([f"'{parameter.labels[code]}'" for code in codes])
        subject = f"The value{'s' if codes[1:] else ''} {values} of '{parameter.name}'"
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


def zero_divisors(model: Model) -> tuple[Problem, ...]:
    """A warning at each divisor that some values make zero."""
    message = "This can be zero. A comparison that divides by zero is false."
    rules = [r.condition for result in model.results for r in result.rules if r.condition]
    warnings = (
        Problem(message, model.source, node.operands[1].span, "warning")
        for constraint in (*model.stated_constraints, *rules)
        if "/" in constraint.text or "%" in constraint.text
        for node in nodes(constraint.expression)
        if isinstance(node, Operation)
        and node.operator in _DIVISIONS
        and _can_be_zero(model, node.operands[1])
    )
    # Lowering may repeat a part of a condition.
    return tuple(dict.fromkeys(warnings))


def _can_be_zero(model: Model, number: Expression) -> bool:
    return can_hold(
        model, Operation(Operator.EQUAL, (number, Constant(0, number.span)), number.span)
    )


def _result_warnings(space: ValidSpace, result: Result) -> Iterator[Problem]:
    """Of a gap and of a disagreement, each with a valid test as its example, and of idle rules."""
    model, witnesses, examples = space.model, Witnesses(space, named_by(result.rules)), []
    for fault, question in _faults(result):
        try:
            if example := witnesses.find(fault):
                examples.append(example)
        except LimitError:
            message = f"Not checked, as it would take too long: whether {question}."
            yield Problem(message, model.source, result.span, "note")
    yield from result_warnings(replace(model, results=(result,)), examples)
    if any(rule.chained for rule in result.rules):
        yield from _unreached_rules(model, result, witnesses)


def _faults(result: Result) -> Iterator[tuple[Expression, str]]:
    if all(rule.condition for rule in result.rules):
        yield result.gap, f"every test has a rule for '{result.name}'"
    if not result.is_ordered:
        yield disagreement(result.rules, result.span), f"the rules for '{result.name}' agree"


def _unreached_rules(model: Model, result: Result, witnesses: Witnesses) -> Iterator[Problem]:
    """Among ordered rules, it is easy to put a narrow one below a wide one."""
    unchecked = 0
    for rule in result.rules:
        try:
            if not witnesses.find(rule.condition.expression if rule.condition else result.gap):
                yield Problem(_why_unreached(rule), model.source, rule.span, "warning")
        except LimitError:
            unchecked += 1
    if unchecked:
        subject = f"{counted(unchecked, 'rule')} of '{result.name}'"
        message = f"Not checked, as it would take too long: whether a test reaches {subject}."
        yield Problem(message, model.source, result.span, "note")


def _why_unreached(rule: Rule) -> str:
    if not rule.condition:
        return "No test reaches this rule: the rules above it take them all."
    if not rule.chained:
        return "No test reaches this rule: its condition holds in no valid test."
    return "No test reaches this rule: its condition never holds, or a rule above it applies first."
