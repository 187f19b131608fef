"""One page of the selected tests, ready for the template."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator

from citengine.suites import Origin
from citengine.suites.stored import StoredSuite
from citweb.suites.columns import Column, columns_of
from citweb.suites.selection import Selection

TESTS_PER_PAGE = 100
# The browser takes longer over laying out cells than the server over finding them.
CELLS_PER_PAGE = 2_500
# A longer text wraps.
LINE_LETTERS = 40


class Row(NamedTuple):
    number: int
    test_id: str
    cells: SafeString
    broken_rule: str | None


class Heading(NamedTuple):
    """`order` is a value of `aria-sort`, and `next_sort` what a click asks for."""

    column: Column
    order: str
    next_sort: str
    is_filtered: bool


class Chip(NamedTuple):
    key: str
    title: str
    texts: list[str]


def table_context(suite: StoredSuite, query: QueryDict) -> dict[str, Any]:
    selection, columns = Selection.of(query), columns_of(suite)
    indexes = selection.indexes(columns)
    per_page = max(5, min(TESTS_PER_PAGE, CELLS_PER_PAGE // len(suite.parameters)))
    asked = query.get("page", "")
    # Django takes a number below 1 for the last page.
    page = Paginator(range(len(indexes)), per_page).get_page(
        asked if asked.lstrip("0") >= "1" else 1
    )
    ids, *shown = shown_columns(suite)
    on_page = indexes[list(page)].tolist()
    cells = _Cells(suite, selection, on_page)
    return {
        "suite": suite,
        "page": page,
        "selection": selection,
        "headings": [_heading(column, selection) for column in (ids, *shown)],
        "rows": [
            Row(n + 1, ids.texts[ids.codes[n]], cells.of(n, shown), suite.broken_rule(n))
            for n in on_page
        ],
        "chips": [
            Chip(k, k.partition(".")[2] or "Origin", t) for k, t in selection.filters.items()
        ],
        "has_carried": any(seed.carried for seed in suite.seeds),
        "has_filled": any(len(s.kept | s.released) < len(suite.parameters) for s in suite.seeds),
        "has_free_cells": any(suite.free),
        "has_absent": any(parameter.absent is not None for parameter in suite.parameters),
    }


def shown_columns(suite: StoredSuite) -> list[Column]:
    """Where every test was generated, no column needs to say so."""
    return [c for c in columns_of(suite).values() if c.kind != "origin" or suite.seeds]


def _heading(column: Column, selection: Selection) -> Heading:
    order, next_sort = "", column.key
    if selection.sort == column.key:
        order, next_sort = (
            ("descending", "") if selection.is_descending else ("ascending", f"-{column.key}")
        )
    return Heading(column, order, next_sort, column.key in selection.filters)


class _Cells:
    """Writes the cells' markup. A page has thousands, which is too many for a template."""

    def __init__(self, suite: StoredSuite, selection: Selection, indexes: Sequence[int]) -> None:
        self._suite, self._selection = suite, selection
        shown = set(indexes)
        self._repairs = {(r.index, r.parameter): r for r in suite.repairs if r.index in shown}
        self._positions = {name: position for position, name in enumerate(suite.names)}
        self._class_hints = {
            (position, code): Truncator(f"{parameter.labels[code]} = {each}").chars(200)
            for position, parameter in enumerate(suite.parameters)
            for code, each in enumerate(parameter.classes)
            if each
        }
        self._results = {result.name: result.cells for result in suite.results}

    def of(self, index: int, columns: Sequence[Column]) -> SafeString:
        return mark_safe("".join(self._cell(index, column) for column in columns))

    def _cell(self, index: int, column: Column) -> SafeString:
        code = column.codes[index]
        content, hint = column.texts[code], ""
        classes: list[str] = [column.kind]
        is_long = len(content) > LINE_LETTERS
        if column.kind == "value":
            classes, hint = self._value_style(index, self._positions[column.title])
            if repair := self._repairs.get((index, column.title)):
                is_long = len(repair.old + content) > LINE_LETTERS
                content, hint = (
                    format_html("<del>{}</del> → {}", repair.old, content),
                    repair.reason,
                )
        elif column.kind == "result" and self._results[column.title][index] is None:
            classes, hint = ["result", "unsettled"], "No rule applies, or two disagree"
        elif (rule := self._suite.broken_rule(index)) and (
            column.kind == "result" or content == rule
        ):
            classes, hint = [column.kind, "breaks"], f"It breaks {rule} on purpose"
        if self._selection.words and self._selection.finds(column, code):
            classes.append("found")
        if is_long:
            content = format_html('<div class="long">{}</div>', content)
        title = format_html(' title="{}"', hint) if hint else mark_safe("")
        return format_html('<td class="{}"{}>{}</td>', " ".join(classes), title, content)

    def _value_style(self, index: int, position: int) -> tuple[list[str], str]:
        """Its classes, and what pointing at it says."""
        suite = self._suite
        parameter, code = suite.parameters[position], suite.rows[index][position]
        origin = suite.origin(index, position)
        if suite.free and position in suite.free[index] and origin != Origin.REPAIRED:
            return ["any-value"], f"Any value, such as {suite.texts(index)[parameter.name]}"
        classes = [f"from-{origin}"] + ["negative"] * (code in parameter.negatives)
        if code == parameter.absent:
            return [*classes, "absent"], "It does not apply in this test"
        return classes, self._class_hints.get((position, code), "")
