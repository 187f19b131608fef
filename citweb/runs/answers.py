"""What the user said when asked before a run. With no answer, a guess is not a rename."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from django.http import QueryDict

from citengine import Rename
from citweb.models import Project, Run
from citweb.web.errors import RequestError
from citweb.web.text import storable


class Answers(NamedTuple):
    """The guesses that are renames, and the IDs of the tests that go with their deleted seeds."""

    renames: tuple[Rename, ...] = ()
    removals: tuple[int, ...] = ()
    asked_about_renames: bool = False

    @classmethod
    def posted(cls, data: QueryDict, project: Project) -> "Answers":
        """A question is a field, `rename-N` or `remove-N`: JSON for a yes, and empty for a no."""

        def given(kind: str) -> list[list[object]]:
            texts = (data[name] for name in data if name.startswith(f"{kind}-"))
            return [json.loads(str(text)) for text in texts if text]

        try:
            renames = tuple(Rename(*(storable(str(t)) for t in each)) for each in given("rename"))
            removals = tuple(int(str(test_id)) for each in given("remove") for test_id in each)
        except (ValueError, TypeError, RecursionError) as error:
            raise RequestError("The answers could not be read. Reload the page.") from error
        asked = any(name.startswith("rename-") for name in data)
        return cls.given(project, renames, removals, asked)

    @classmethod
    def given(
        cls, project: Project, renames: Sequence[Rename], removals: Sequence[int], asked: bool
    ) -> "Answers":
        """What was renamed in the form needs no question."""
        if not all(0 < test_id <= 2**53 for test_id in removals):
            raise RequestError("There is no such test to remove.")
        return cls((*project.known_renames, *renames), tuple(removals), asked)

    @classmethod
    def of(cls, run: Run) -> "Answers":
        return cls(tuple(Rename(*rename) for rename in run.renames), tuple(run.removals))

    def fields(self) -> dict[str, object]:
        """Of a `Run`."""
        return {"renames": list(map(list, self.renames)), "removals": list(self.removals)}
