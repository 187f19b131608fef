"""Which steps a test has, and their text with its values."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from citengine import limits
from citengine.analysis.breaking import BREAKS, REJECTED
from citengine.analysis.results import expected_results
from citengine.errors import LimitError, OptionError, Problem
from citengine.formats.tables.cells import cell_text
from citengine.model import FREE, NOT_APPLICABLE, Model, Result, Rule, label
from citengine.model.system import require_model
from citengine.steps.binding import Binding, BoundStep, Slot, Text, slots
from citengine.steps.placeholders import placeholder
from citengine.steps.template import Step, Template, find_steps, load_steps
from citengine.suites.ids import ID_COLUMN, id_label
from citengine.suites.suite import BaseSuite

# None stands for the steps in the model's own text.
Steps = Template | str | os.PathLike[str] | None
Cells = Mapping[str, str]

NO_RESULT = "(not specified)"


class Wording(NamedTuple):
    """A step as one test has it, before the values are put in."""

    action: Text
    expected: Text


def fill_steps(
    model: Model, tests: BaseSuite | Iterable[Mapping[str, object]], steps: Steps = None
) -> list[list[Step]]:
    """For each test, the steps that apply to it, with its values in them.

    A mistake in a step raises nothing: that part is shown as it was typed. See `check_steps`.
    """
    require_model(model)
    rows = with_results(model, list(_cells(model, tests)))
    columns = list(dict.fromkeys(name for row in rows for name in row))
    bound = Binding(model, template_for(model, steps), columns).steps
    return filled(wordings(model, bound, rows), rows)


def check_steps(
    model: Model, steps: Steps = None, columns: Sequence[str] = ()
) -> tuple[Problem, ...]:
    """The mistakes in the steps, as warnings. Placeholders may name these extra `columns` too."""
    require_model(model)
    try:
        return Binding(model, template_for(model, steps), columns).problems
    except LimitError as error:
        return tuple(replace(problem, severity="warning") for problem in error.problems)


def parameters_left_out(model: Model, steps: Steps = None) -> list[str]:
    """Those whose value no step gives."""
    require_model(model)
    given = Binding(model, template_for(model, steps), ()).given
    return [model.names[p] for p in model.concrete if model.names[p] not in given]


def suggest_steps(model: Model) -> list[Step]:
    """A template to start from: a step for each parameter, and one for each expected result."""

    def written(text: Text) -> str:
        return "".join(placeholder(p.name) if isinstance(p, Slot) else p for p in text)

    require_model(model)
    return [Step(written(s.action), written(s.expected)) for s in completed(model, (), set())]


def template_for(model: Model, steps: Steps) -> Template:
    if steps is None:
        return find_steps(model.text, model.source)
    if isinstance(steps, Template):
        return steps
    if not isinstance(steps, str | os.PathLike):
        raise OptionError(f"The steps must be a Template or a file's path, not {steps!r}.")
    return load_steps(steps)


def completed(model: Model, steps: Sequence[BoundStep], given: set[str]) -> list[BoundStep]:
    """With a step for each parameter, and for each result, that is not `given`."""
    names = [model.names[p] for p in model.concrete if model.names[p] not in given]
    results = [result.name for result in model.results if result.name not in given]
    return [
        *(BoundStep((f"Set {name} to ", Slot(name))) for name in names),
        *steps,
        *(BoundStep((f"Check {name}",), (f"{name} is ", Slot(name))) for name in results),
    ]


def with_results(model: Model, rows: Sequence[Cells]) -> list[Cells]:
    """Each test's cells, and its expected results."""
    names = [result.name for result in model.results]
    expected = expected_results(model, [_codes(model, row) for row in rows])
    return [
        {**row}
        | {
            name: REJECTED if row.get(BREAKS) else NO_RESULT if value is None else label(value)
            for name, value in zip(names, values, strict=True)
        }
        for row, values in zip(rows, expected, strict=True)
    ]


def wordings(
    model: Model, steps: Sequence[BoundStep], rows: Sequence[Cells]
) -> list[tuple[Wording, ...]]:
    """For each test, the steps that it keeps."""
    codes = [_codes(model, row) for row in rows]
    kept = []
    for test, verdicts in zip(codes, _verdicts(model, steps, codes), strict=True):
        cells = zip(model.parameters, test, strict=True)
        absent = {parameter.name for parameter, code in cells if code == parameter.absent}
        each = (_wording(step, verdicts.get(step), absent) for step in steps)
        kept.append(tuple(wording for wording in each if any(wording)))
    return kept


def filled(kept: Sequence[Sequence[Wording]], rows: Sequence[Cells]) -> list[list[Step]]:
    room = limits.FILLED_STEP_CHARACTERS

    def text(pieces: Text, row: Cells) -> str:
        nonlocal room
        texts = [row.get(p.name, "") if isinstance(p, Slot) else p for p in pieces]
        if (room := room - sum(map(len, texts))) < 0:
            raise LimitError(
                f"The steps of {len(rows):,} tests come to more than the limit of "
                f"{limits.FILLED_STEP_CHARACTERS:,} characters. Use fewer tests or shorter steps."
            )
        return "".join(texts)

    return [
        [Step(text(step.action, row), text(step.expected, row)) for step in steps]
        for steps, row in zip(kept, rows, strict=True)
    ]


def _wording(step: BoundStep, holds: object, absent: set[str]) -> Wording:
    if holds is False or (absent and absent.intersection(slots(step.action))):
        return Wording((), ())
    # Where the condition cannot be worked out, the tester decides.
    action = (f"Only if {step.asked}: ", *step.action) if step.asked and not holds else step.action
    expects = slots(step.expected) if absent else []
    return Wording(action, () if expects and absent.issuperset(expects) else step.expected)


def _verdicts(
    model: Model, steps: Sequence[BoundStep], tests: Sequence[Sequence[int]]
) -> Iterator[dict[BoundStep, object]]:
    """Whether each condition holds. It is None where that depends on an open cell."""
    asking = {step: step.condition for step in steps if step.condition}
    questions = tuple(
        Result("", (Rule(True, each, each.span), Rule(False, None, each.span)), each.span)
        for each in asking.values()
    )
    for answers in expected_results(replace(model, results=questions), tests):
        yield dict(zip(asking, answers, strict=True))


def _codes(model: Model, row: Cells) -> list[int]:
    codes = (p.code_of(row[p.name]) if p.name in row else None for p in model.parameters)
    return [FREE if code is None else code for code in codes]


def _cells(model: Model, tests: BaseSuite | Iterable[Mapping[str, object]]) -> Iterator[Cells]:
    if isinstance(tests, BaseSuite):
        for index in range(len(tests)):
            extras = {ID_COLUMN: id_label(index + 1)} | tests.extras(index)
            own = {ID_COLUMN: id_label(tests.ids[index])} if tests.ids else {}
            yield extras | own | tests.texts(index)
        return
    for test in tests:
        if not isinstance(test, Mapping):
            raise OptionError(f"Expected a suite, or tests as dicts, not {type(test).__name__}.")
        yield {name: NOT_APPLICABLE if v is None else cell_text(v) for name, v in test.items()}
