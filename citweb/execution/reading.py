"""Reading a file of outcomes, in a worker, and comparing its rows with a round's tests."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from citengine import CitError, outcomes
from citengine.model import Model
from citengine.steps import Template, fill_steps
from citengine.tables import Preview, Table, preview_table
from citweb.execution.plan import RoundTest
from citweb.execution.tasks import model_of
from citweb.importing.reading import Brought, table_in
from citweb.importing.tasks import choices_to_retry, sentence

# How many of the first rows are offered as the header.
TOP_ROWS = 20
_STEPS_COLUMN = re.compile(r"Steps(, part \d+)?_*")
_STEP_NUMBER = re.compile(r"^\s*\d+\. ", re.MULTILINE)
_WORD = re.compile(r"\w+")
_MOST_WORDS = 200

Edits = dict[str, tuple[str, str]]


class Row(NamedTuple):
    """`edits` are the cells and steps that differ from its test's, each as planned and as found."""

    outcome: outcomes.Outcome
    edits: Edits


@dataclass
class Reading:
    """Other choices may mend an `error`, so it comes with those that were `settled`.

    `checked` names the parameters and results that the file has a column for. `top` has the first
    cell of each of the first rows, by its number.
    """

    file: outcomes.Outcomes = field(default_factory=lambda: outcomes.Outcomes(()))
    rows: list[Row] = field(default_factory=list)
    checked: frozenset[str] = frozenset()
    error: str = ""
    settled: Mapping[str, Any] = field(default_factory=dict)
    sheets: Sequence[str] = ()
    top: dict[int, str] = field(default_factory=dict)
    columns: Sequence[str] = ()


class Asked(NamedTuple):
    """The file, and what the user says of its statuses."""

    brought: Brought
    status_column: str | None
    words: Mapping[str, str]


def read_file(
    model_text: str, template: Template, tests: Mapping[str, RoundTest], asked: Asked
) -> Reading:
    model, reading, (data, source, choices) = model_of(model_text), Reading(), asked.brought
    steps: Mapping[int, Edits] = {}
    try:
        if (file := outcomes.read_junit(data, source, choices.get("encoding"))) is None:
            table = _table(preview_table(data, model, source, choices), model, reading)
            file = outcomes.table_outcomes(table, model, asked.status_column, asked.words)
            steps = _edited_steps(model, template, tests, table, file)
    except CitError as error:
        settled = reading.settled or dict.fromkeys(choices_to_retry(asked.brought), "") | {
            **choices
        }
        return replace(reading, error=sentence(error.problems[0]), settled=settled)
    for each in file.outcomes:
        test = tests.get(each.test_id)
        cells = outcomes.edited_values(
            model, each, {**test.values, **test.expected} if test else {}
        )
        edits = cells or steps.get(each.row, {})
        reading.rows.append(Row(replace(each, values={}, expected={}), edits))
    checked = frozenset(name for o in file.outcomes[:1] for name in (*o.values, *o.expected))
    return replace(reading, file=replace(file, outcomes=()), checked=checked, columns=file.columns)


def _table(found: Preview, model: Model, reading: Reading) -> Table:
    """It tells `reading` how the table was read, even if that fails."""
    reading.settled, reading.sheets = found.choices, found.sheets
    for line, cells in zip(found.rows[:TOP_ROWS], found.cells, strict=False):
        reading.top[line.number] = next(filter(None, cells), "")
    table, own = table_in(found), {*model.names, *(result.name for result in model.results)}
    reading.columns = [title for title in table.header if title and title not in own]
    return table


def _edited_steps(
    model: Model,
    template: Template,
    tests: Mapping[str, RoundTest],
    table: Table,
    file: outcomes.Outcomes,
) -> dict[int, Edits]:
    """By row. A tester reads a value in the steps, so that is where it gets typed over."""
    titles = enumerate(table.header)
    columns = [at for at, t in titles if _STEPS_COLUMN.fullmatch(t) and t not in model.names]
    if not (columns and template):
        return {}
    rows = dict(zip(table.row_numbers, table.rows, strict=True))
    judged = [(o.row, tests[o.test_id]) for o in file.outcomes if o.status and o.test_id in tests]
    filled = fill_steps(model, [test.cells for _, test in judged], template)
    edits = {}
    for (row, test), steps in zip(judged, filled, strict=True):
        planned = [s.action + f" Expected: {s.expected}" * bool(s.expected) for s in steps]
        found = _STEP_NUMBER.split("\n".join(rows[row][at] for at in columns))[1:]
        values = set(_WORD.findall(" ".join([*test.values.values(), *test.expected.values()])))
        edits[row] = dict(_typed_over(_one_line(planned), _one_line(found), values))
    return edits


def _one_line(texts: Sequence[str]) -> list[str]:
    return [" ".join(text.split()) for text in texts]


def _typed_over(
    planned: Sequence[str], found: Sequence[str], values: Collection[str]
) -> Iterator[tuple[str, tuple[str, str]]]:
    """The steps in which values alone were replaced. Any other difference is a tester's note, or
    a template that was reworded since the plan was downloaded.
    """
    if len(planned) != len(found):
        return
    for number, (ours, theirs) in enumerate(zip(planned, found, strict=True), 1):
        if theirs in planned:
            continue
        old, new = (_WORD.findall(text)[:_MOST_WORDS] for text in (ours, theirs))
        changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        lost = [
            word for tag, start, end, *_ in changes if tag == "replace" for word in old[start:end]
        ]
        if lost and all(word in values for word in lost):
            yield f"step {number}", (ours, theirs)
