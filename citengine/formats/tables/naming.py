"""Giving each field the name of its parameter, and its cells the model's spelling."""

from collections import Counter
from collections.abc import Iterator, Sequence

from citengine.errors import OptionError, Problem, Span, TableError, did_you_mean
from citengine.formats.tables import words
from citengine.formats.tables.cells import Shown
from citengine.formats.tables.choices import (
    LEFT_OUT,
    NOTE,
    PARAMETER,
    TESTS_IN_ROWS,
    Choices,
    by_number,
)
from citengine.formats.tables.columns import (
    SET_ASIDE,
    Severity,
    made_up_name,
    model_order_note,
    quoted,
)
from citengine.formats.tables.cutting import Field
from citengine.formats.tables.frame import Frame
from citengine.formats.tables.grid import Row, used_width
from citengine.formats.tables.header import count_values, looks_like_test
from citengine.formats.tables.parts import owners
from citengine.formats.tables.spelling import Values, Vocabulary, fold


class Namer:
    """Changes the fields in place, and gathers notes."""

    def __init__(
        self, fields: list[Field], frame: Frame, vocabulary: Vocabulary, source: str
    ) -> None:
        self._fields, self._vocabulary, self._source = fields, vocabulary, source
        self._noun = "column" if frame.layout == TESTS_IN_ROWS else "row"
        self._header_row = frame.header_row
        self.notes: list[Problem] = []

    def as_chosen(self, choices: Choices) -> None:
        titles = {number: each.title for each in self._fields for number in each.numbers}
        chosen = by_number(choices.get("parameters"), titles, self._noun)
        for each in self._fields:
            name = next((chosen[n].strip() for n in each.numbers if n in chosen), "")
            if not name or (each.part in (NOTE, LEFT_OUT) and not each.why):
                continue
            if parameters := self._vocabulary.parameters:
                if len(found := self._vocabulary.names.find(name)) != 1:
                    hint = did_you_mean(name, [parameter.name for parameter in parameters])
                    raise OptionError(f"The model has no parameter '{name}'.{hint}")
                name = parameters[found[0]].name
            each.title, each.part, each.why = name, PARAMETER, ""
        taken = {self._key(each.title) for each in self._fields if each.part == PARAMETER}
        for each in self._fields:
            if chosen and not each.part and self._key(each.title) in taken:
                each.part, each.why = NOTE, "has the name of a parameter that is held elsewhere"

    def by_position(self, tests: Sequence[Row], ragged: bool, under: Sequence[str]) -> bool:
        """Names columns with no header as those that the rows will join, or in model order."""
        fields, parameters, row = self._fields, self._vocabulary.parameters, tests[0].number
        if len(fields) <= len(under) and self._fits(tests[0], under):
            titles = under
            self._say("the rows have no header, so they go under the columns already there.", row)
        elif looks_like_test(tests[0].cells, self._vocabulary) and not self._uneven(tests, ragged):
            blank = [""] * len(tests)
            fields += [Field([n + 1], "", blank) for n in range(len(fields), len(parameters))]
            titles = [parameter.name for parameter in parameters]
            self.notes.append(model_order_note(self._source, row))
        else:
            return False
        for each, title in zip(fields, titles, strict=False):
            each.title = title
        return True

    def without_header(self, tests: Sequence[Row], ragged: bool) -> None:
        """Names columns that their position did not: by their values, or else by their numbers."""
        fields, row = self._fields, tests[0].number
        if self._vocabulary.parameters:
            # Where rows differ in length, nothing tells which cell a short one lacks.
            if len({self._width(test, ragged) for test in tests}) == 1:
                self.by_values(named=False)
            if not any(each.title for each in fields):
                raise self._refusal(self._uneven(tests, ragged) or tests[0], ragged)
        elif not all(each.title for each in fields):
            self._say(f"the table has no header: row {row} is a test, and names are made up.", row)
        for each in fields:
            if not each.title and any(each.cells):
                each.title = made_up_name(each.numbers[0])

    def by_values(self, named: bool = True) -> None:
        """A field that holds the values of a parameter that no field names is that parameter."""
        names, open_fields = self._vocabulary.names, [f for f in self._fields if not f.part]
        held = {p for f in self._fields if f.part in ("", PARAMETER) for p in names.find(f.title)}
        missing = [p for p in range(len(self._vocabulary.parameters)) if p not in held]
        spare = {
            index: each.cells
            for index, each in enumerate(open_fields)
            if missing and not names.find(each.title)
            if not words.says(words.ABOUT_A_TEST, each.title) and not SET_ASIDE.search(each.title)
        }
        for index, position in owners(spare, missing, self._vocabulary, named).items():
            each, name = open_fields[index], self._vocabulary.parameters[position].name
            self._about(each, f"is read as the parameter '{name}', whose values it holds.")
            each.title, each.why = name, "holds that parameter's values"

    def finish(self) -> None:
        """Keeps notes from passing for parameters, and settles the cells of a workbook."""
        names = self._vocabulary.names
        others = {fold(each.title) for each in self._fields if each.part in ("", PARAMETER)}
        for each in self._fields:
            found = names.find(each.title)
            if each.part == NOTE and each.title and (found or fold(each.title) in others):
                each.title += " (note)"
            elif each.part == PARAMETER and self._vocabulary.parameters and not found:
                message = "is no parameter of the model. Say which parameter it holds."
                raise TableError(Problem(f"{self._subject(each)} {message}", self._source))
            elif each.part == PARAMETER and not each.title:
                each.title = made_up_name(each.numbers[0])
            if Shown in map(type, each.cells):
                self._respell(each, self._vocabulary.values[found[0]] if found else None)

    def _respell(self, field: Field, values: Values | None) -> None:
        """One way of writing serves a whole column, so that 1/2 and 2/1 cannot both be read."""
        # Cells that show the same may mean different things, as two dates shown by their month do.
        shown = list(dict.fromkeys(c.spellings for c in field.cells if isinstance(c, Shown)))

        def readings(values: Values) -> Iterator[dict[tuple[str, ...], str]]:
            for way in range(max(map(len, shown))):
                texts = {cell: cell[way] for cell in shown if way < len(cell)}
                yield {cell: text for cell, text in texts.items() if values.find(text).codes}

        best = max(readings(values), key=len) if values else {}
        looks = Counter(look for look, _ in {cell[:2] for cell in shown})
        best = {cell: cell[1] for cell in shown if looks[cell[0]] > 1} | best
        if changed := next((cell for cell, text in best.items() if cell[0] != text), None):
            reading = f"{quoted(changed[0])} is read as {quoted(best[changed])}"
            self._about(field, f"is matched by what its cells mean: {reading}.", "note")
        field.cells = [
            best.get(cell.spellings, str(cell)) if isinstance(cell, Shown) else cell
            for cell in field.cells
        ]

    def _key(self, title: str) -> object:
        return tuple(self._vocabulary.names.find(title)) or fold(title)

    def _fits(self, row: Row, titles: Sequence[str]) -> bool:
        """Whether the row has as many values under these titles as in the model's order."""
        vocabulary = self._vocabulary
        known = sum(map(vocabulary.fits, titles, row.cells))
        return not vocabulary.parameters or known >= max(count_values(row.cells, vocabulary), 1)

    def _width(self, row: Row, ragged: bool) -> int:
        """`ragged` says that a short row ends in empty cells, and is not short of a cell."""
        parameters = len(self._vocabulary.parameters)
        cells = len(self._fields) if ragged else len(row.cells)
        return max(used_width(row.cells), parameters) if cells >= parameters else cells

    def _uneven(self, tests: Sequence[Row], ragged: bool) -> Row | None:
        parameters = len(self._vocabulary.parameters)
        return next((row for row in tests if self._width(row, ragged) != parameters), None)

    def _refusal(self, row: Row, ragged: bool) -> TableError:
        cells, parameters = self._width(row, ragged), len(self._vocabulary.parameters)
        fault = f"row {row.number} has {cells}" if cells != parameters else "they do not fit them"
        message = (
            f"the table has no header, so each row needs one cell for each of the {parameters} "
            f"parameters, but {fault}. Add a header that names the columns."
        )
        span = Span.at(row.number, min(cells, parameters) + 1)
        return TableError(Problem(message, self._source, span))

    def _subject(self, field: Field) -> str:
        place = f"{self._noun} {field.numbers[0]}"
        return f"{place}, {quoted(field.title)}," if field.title else place

    def _about(self, field: Field, message: str, severity: Severity = "warning") -> None:
        number = field.numbers[0]
        span = Span.at(self._header_row, number) if self._noun == "column" else Span.at(number)
        self.notes.append(
            Problem(f"{self._subject(field)} {message}", self._source, span, severity)
        )

    def _say(self, message: str, row: int) -> None:
        self.notes.append(Problem(message, self._source, Span.at(row), "note"))
