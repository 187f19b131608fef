"""Outcomes from a table with a status column, such as a filled test plan."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from citengine.errors import OptionError, Problem, Span, TableError, did_you_mean
from citengine.formats.tables.columns import Header, quoted
from citengine.formats.tables.spelling import Names, Values, fold
from citengine.formats.tables.statuses import Reading, has_remark, status_columns, status_of
from citengine.formats.tables.words import plain, says
from citengine.model import NOT_APPLICABLE, Model, Parameter
from citengine.model.tests import Table
from citengine.outcomes.records import Outcome, Outcomes
from citengine.suites.ids import tidy_id
from citengine.wording import counted, listed

READINGS = ("passed", "failed", "blocked", "untested")

# For each of these columns, its titles from the surest down.
_ID = (
    "test ?id",
    "((test ?)?case|tc) ?id|id",
    r"(test ?case|test|tc|case) ?(#|no|nr|number)?|#|no",
)
_COMMENT = (
    "comments?",
    "notes?|remarks?|bemerkung(en)?|kommentar",
    "actual( result)?",
)
_DEFECT = ("defects?", "(defect|bug|issue|ticket|jira)s?( (id|link|url|key|#|no))?")
_TESTER = ("tester|(tested|executed|run) by",)


def table_outcomes(
    table: Table, model: Model | None, status_column: str | None, words: Mapping[str, str]
) -> Outcomes:
    if not table.header:
        raise TableError(Problem("this table is empty.", table.source))
    held, results, others = _sorted_columns(table, model)
    cells = {title: [row[at] for row in table.rows] for title, at in others.items()}
    *rivals, title = _status_columns(cells, status_column, table.source)
    status = others.pop(title)
    ids, *details = (_titled(others, titles) for titles in (_ID, _COMMENT, _DEFECT, _TESTER))
    if ids is None and not held:
        message = (
            "no column says which test a row is. Add a column 'Test ID', or the tests' values."
        )
        raise TableError(Problem(message, table.source))
    meanings, written = _meanings(words), dict.fromkeys(row[status].strip() for row in table.rows)
    readings = {word: meanings.get(fold(word)) or status_of(word, title) for word in written}

    def outcome(row: Sequence[str], number: int) -> Outcome:
        test_id, comment, defect, tester = (
            "" if at is None else row[at].strip() for at in (ids, *details)
        )
        word = row[status].strip()
        reading = readings[word]
        if reading and has_remark(word) and word not in comment:
            comment = f"{word}\n{comment}".strip()
        return Outcome(
            tidy_id(test_id),
            None if reading == "untested" else reading,
            comment,
            defect,
            number,
            {name: row[at] for name, at in held.items()},
            "" if reading else word,
            {name: row[at] for name, at in results.items()},
            tester,
        )

    numbered = zip(table.rows, table.row_numbers, strict=True)
    outcomes = tuple(outcome(row, number) for row, number in numbered if any(row))
    header, notes = Header(table), list(table.notes)
    if rivals:
        message = f"is read as the status, and not {listed([quoted(each) for each in rivals])}."
        notes.append(header.problem(status, f"{message} If need be, name the column.", "warning"))
    elif status_column is None and plain(title) != "status":
        notes.append(header.problem(status, "is read as the status.", "note"))
    if ids is not None and plain(table.header[ids]) != "test id":
        notes.append(header.problem(ids, "is read as the test's ID.", "note"))
    notes += _unread(outcomes, table.source, header, status)
    return Outcomes(outcomes, tuple(notes), table.source, title, tuple(cells), readings)


def table_tests(table: Table, model: Model) -> Outcomes:
    held, _, others = _sorted_columns(table, model)
    if (ids := _titled(others, _ID)) is None or not held:
        message = "this table needs a column 'Test ID', and one for each parameter, as a plan has."
        raise TableError(Problem(message, table.source))
    tests = (
        Outcome(tidy_id(row[ids]), None, row=number, values={n: row[at] for n, at in held.items()})
        for row, number in zip(table.rows, table.row_numbers, strict=True)
    )
    return Outcomes(tuple(tests), table.notes, table.source)


class _Columns(NamedTuple):
    """Positions in the table, by the name of a parameter or a result, or else by title."""

    parameters: dict[str, int]
    results: dict[str, int]
    others: dict[str, int]


def _sorted_columns(table: Table, model: Model | None) -> _Columns:
    columns, titles = _Columns({}, {}, {}), dict(enumerate(table.header))
    if model and any(map(Names(model.names).find, table.header)):
        matched = Header(table).match(model, [True] * len(table.header))
        each = zip(model.names, matched.of_parameters, strict=True)
        columns.parameters.update((name, at) for name, at in each if at is not None)
        titles = {at: table.header[at].strip() for at in matched.extras}
    results = {
        mark + r.name: r.name for r in (model.results if model else ()) for mark in ("", "$")
    }
    for at, title in titles.items():
        if title in results:
            columns.results.setdefault(results[title], at)
        else:
            columns.others[f"{title} (column {at + 1})" if title in columns.others else title] = at
    return columns


def _status_columns(
    cells: Mapping[str, Sequence[str]], chosen: str | None, source: str
) -> list[str]:
    titles = list(cells)
    if chosen is not None:
        if len(found := Names(titles).find(chosen)) != 1:
            hint = did_you_mean(chosen, titles)
            raise OptionError(f"The table has no column '{chosen}' that can be the status.{hint}")
        return [titles[found[0]]]
    if not (likely := status_columns(cells)):
        message = "no column holds outcomes. Add one, 'Status', with Passed, Failed or Blocked."
        raise TableError(Problem(message, source))
    # A second column of the same name has its number added.
    return [t for t in titles if t in likely or t.partition(" (column ")[0] in likely]


def _titled(columns: Mapping[str, int], patterns: Sequence[str]) -> int | None:
    # Of "Test ID" and "Test ID_", the longer is the one that an export added.
    titles = sorted(columns, key=lambda title: -title.endswith("_") * len(title))
    return next((columns[t] for p in patterns for t in titles if says(re.compile(p), t)), None)


def _meanings(words: Mapping[str, str]) -> dict[str, Reading]:
    meanings = {}
    for word, meaning in words.items():
        if not meaning.strip() or (reading := status_of(meaning)) is None:
            raise OptionError(f"'{word}' cannot mean '{meaning}'. Statuses are {listed(READINGS)}.")
        meanings[fold(word)] = reading
    return meanings


def _unread(
    outcomes: Sequence[Outcome], source: str, header: Header, column: int
) -> Iterator[Problem]:
    rows: dict[str, list[int]] = {}
    for outcome in outcomes:
        if outcome.unread:
            rows.setdefault(outcome.unread, []).append(outcome.row)
    for word, numbers in rows.items():
        message = (
            f"the status {quoted(word)} is not understood, which leaves "
            f"{counted(len(numbers), 'test')} with no outcome. Write Passed, Failed or Blocked."
        )
        span = header.cell(numbers[0], column)
        yield Problem(message, source, span, "warning")


def edited_values(
    model: Model, outcome: Outcome, texts: Mapping[str, str]
) -> dict[str, tuple[str, str]]:
    """The cells of a row that are not the test's `texts`, each as planned and as found.

    Another way to write the same value is no edit, and nor is an empty expected result.
    """
    parameters, edits = dict(zip(model.names, model.parameters, strict=True)), {}
    for name, found in (*outcome.values.items(), *outcome.expected.items()):
        planned = texts.get(name, found)
        if planned == found or not (found.strip() or name in parameters):
            continue
        parameter = parameters.get(name) or _expecting(name, planned)
        if not found.strip() and planned == NOT_APPLICABLE and parameter.absent is not None:
            continue
        values = Values(parameter)
        meant, _ = values.read(planned)
        if not meant or values.read(found)[0] != meant:
            edits[name] = planned, found.strip()
    return edits


def _expecting(name: str, text: str) -> Parameter:
    """An expected result's cell is read as the value of a parameter would be."""
    return Parameter(name, (False, True) if text in ("true", "false") else (text,), Span.at(1))
