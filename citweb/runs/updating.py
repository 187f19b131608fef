"""An update, for its preview and for its run alike. This solves, so it is for the workers."""

from typing import Any, NamedTuple
from uuid import UUID

import citengine
from citengine import Suite
from citengine.model import Model
from citengine.suites import id_label
from citengine.suites.stored import StoredSuite
from citweb.models import Seeds
from citweb.runs.answers import Answers
from citweb.runs.earlier import EarlierSuites
from citweb.runs.ids import with_ids
from citweb.seeds.table import as_table
from citweb.suites.changes import Account, account_of
from citweb.web.problems import MODEL_SOURCE


class Unseeded(NamedTuple):
    """A test whose seed was deleted, and what tells the user which that was."""

    test_id: int
    label: str
    summary: str


class Update(NamedTuple):
    """A suite and its own model, and what the project has now."""

    project_id: UUID
    suite: StoredSuite
    own_text: str
    model_text: str
    seeds: Seeds
    answers: Answers

    def perform(self, strength: int, options: dict[str, Any], earlier: EarlierSuites) -> Suite:
        old, model, told = self._parsed()
        unseeded = self._unseeded(old, model, told) if self.answers.removals else []
        removals = set(self.answers.removals)
        suite = citengine.update(
            old.model,
            model,
            old,
            strength,
            seeds=as_table(self.seeds),
            all_seeds=True,
            renames=told,
            remove=[index for index in unseeded if old.ids[index] in removals],
            **options,
        ).suite
        return with_ids(suite, earlier, self.answers.renames)

    def preview(self, strength: int, options: dict[str, Any]) -> tuple[int, Account]:
        suite = self.perform(strength, options, EarlierSuites(self.project_id))
        return len(suite), account_of(StoredSuite.load(StoredSuite.of(suite).dump()))

    def unseeded(self) -> list[Unseeded]:
        old, model, told = self._parsed()
        found = []
        for index in self._unseeded(old, model, told):
            if test_id := old.ids[index]:
                label = id_label(test_id)
                notes = [text for text in old.extras(index).values() if text not in ("", label)]
                values = old.texts(index).values()
                found.append(Unseeded(test_id, label, " · ".join([*notes, ", ".join(values)])))
        return found

    def _unseeded(self, old: Suite, model: Model, told: tuple[citengine.Rename, ...]) -> list[int]:
        return citengine.deleted_seeds(old, model, as_table(self.seeds) or (), told)

    def _parsed(self) -> tuple[Suite, Model, tuple[citengine.Rename, ...]]:
        """Of the renames, only those that fit: some may be of names that only the seeds had."""
        own, model = (
            citengine.parse_model(t, MODEL_SOURCE) for t in (self.own_text, self.model_text)
        )
        told = citengine.find_renames(own, model, self.answers.renames).confirmed
        return self.suite.with_model(own), model, told
