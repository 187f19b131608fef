"""What a cut costs, in words."""

from collections.abc import Iterator, Sequence

from citengine.analysis.coverage.curve import percent_of
from citengine.analysis.report import Report
from citengine.errors import Problem
from citengine.model import Model
from citengine.model.tests import GivenTest
from citengine.wording import counted, listed

_THE_CUT = "The cut "


def cut_notes(
    model: Model, tests: Sequence[GivenTest], report: Report, percent: float | None
) -> Iterator[Problem]:
    """`report` is on the start of `tests`. The last note is about the cut as a whole."""
    if report.tests < len(tests):
        for message in _losses(model, tests[: report.tests], tests[report.tests :], report):
            yield Problem(_THE_CUT + message, severity="warning")
        cost = "is still complete"
        if not report.complete:
            share = percent_of(report.covered, report.feasible)
            missing = counted(report.missing, report.noun)
            cost = f"is incomplete: it covers {share:g}%, and misses {missing}"
        message = f"The suite is cut to {report.tests:,} of its {len(tests):,} tests, and {cost}."
        yield Problem(message, severity="note" if report.complete else "warning")
    elif percent is not None and report.covered * 100 < percent * report.feasible:
        message = f"The suite never reaches {percent:g}%, so it is not cut."
        yield Problem(message, severity="warning")


def is_loss(note: Problem) -> bool:
    """Whether it is one of those that say what a cut leaves untested."""
    return note.message.startswith(_THE_CUT)


def _losses(
    model: Model, kept: Sequence[GivenTest], rest: Sequence[GivenTest], report: Report
) -> Iterator[str]:
    """The tests that add least go first, and a percentage does not show what they were for."""
    invalid, plain = list[str](), list[str]()
    for position in model.concrete:
        parameter = model.parameters[position]
        if parameter.negatives or report.complete:
            had, has = ({test.codes[position] for test in some} for some in (rest, kept))
            for code in sorted((had - has).intersection(parameter.present)):
                names = invalid if code in parameter.negatives else plain
                names.append(f"{parameter.name} = {parameter.labels[code]}")
    if invalid:
        inputs = counted(len(invalid), "invalid input")
        yield f"leaves {inputs} with no test: {listed(invalid)}."
    if plain and report.complete:
        yield f"leaves no test of {listed(plain)}."
    if rules := [f"'{test.breaks}'" for test in rest if test.breaks]:
        yield f"drops {counted(len(rules), 'test')} meant to break a rule: {listed(rules)}."
