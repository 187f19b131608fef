"""A status such as "Pass" belongs to a row's values, and must not pass to a test with others."""

import re
from collections.abc import Sequence

from citengine.formats.tables.statuses import status_columns, status_of
from citengine.model import FREE, Model
from citengine.model.tests import GivenTest, GivenTests
from citengine.wording import counted, listed

Extras = tuple[str, ...]

# Words such as OK and Error may as well be expected results, so one of these must be there too.
_SURE = re.compile(r"status|verdict|\b(pass|fail|block)(ed)?\b", re.IGNORECASE)


class Statuses:
    """The status columns among a table's extra columns."""

    def __init__(self, titles: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        columns = dict(zip(titles, zip(*rows, strict=True), strict=False))
        self._titles = {
            at: title
            for at, (title, cells) in enumerate(columns.items())
            if (_SURE.search(title) or any(map(_SURE.match, cells)))
            and status_columns({title: cells})
        }

    @classmethod
    def of(cls, given: GivenTests) -> "Statuses":
        return cls(given.extra_columns, [test.extras for test in given.tests])

    def outcomes(self, extras: Sequence[str]) -> list[int]:
        """The columns in which a row says that it was executed."""
        each = self._titles.items()
        return [at for at, title in each if status_of(extras[at], title) not in (None, "untested")]

    def cleared(self, extras: Sequence[str]) -> Extras:
        stale = self.outcomes(extras)
        return tuple("" if at in stale else cell for at, cell in enumerate(extras))

    def clear(self, rows: Sequence[Extras], changed: Sequence[bool]) -> tuple[list[Extras], str]:
        """The rows with no outcome in those that are `changed`, and what to tell the user."""
        stale = [self.outcomes(row) if c else [] for row, c in zip(rows, changed, strict=True)]
        if not (count := sum(map(bool, stale))):
            return list(rows), ""
        titles = listed([f"'{self._titles[at]}'" for at in sorted(set().union(*stale))])
        message = (
            f"{titles} is cleared in {counted(count, 'test')} whose values changed or were filled "
            "in. The outcome was that of other values."
        )
        return [self.cleared(r) if s else r for r, s in zip(rows, stale, strict=True)], message


def is_exact(model: Model, test: GivenTest) -> bool:
    """Whether the row says all there is to say of its test."""
    cells = enumerate(zip(model.parameters, test.codes, strict=True))
    return not test.altered and all(
        code != FREE and (at in test.members or not parameter.class_at(code))
        for at, (parameter, code) in cells
    )
