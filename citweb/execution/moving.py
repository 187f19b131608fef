"""Taking a round to a newer suite. A test that is still what it was keeps its outcomes."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from citengine import Renames, find_renames
from citengine.model import NOT_APPLICABLE, Model
from citweb import workers
from citweb.execution import tasks
from citweb.execution.plan import Plan, RoundTest, Texts, digest_of, plan_of, tests_of
from citweb.execution.rounds import changing, stored_test
from citweb.execution.standing import standings_of
from citweb.models import AddedTest, Outcome, Round, Run, Status
from citweb.suites.services import model_text_of, suite_of
from citweb.web.errors import RequestError, StaleRevisionError


class Effect(NamedTuple):
    """Of the tests that have an outcome, by label. `dropped` are added tests that no longer fit."""

    kept: list[str]
    changed: list[str]
    removed: list[str]
    dropped: list[str]


class Move:
    """It stores nothing until it is performed."""

    def __init__(self, round_: Round, run: Run) -> None:
        if run.number <= round_.run.number:
            raise RequestError(f"This round already has the suite of run {round_.run.number}.")
        self._round, self._run = round_, run
        self._renames = _renames_between(round_.run, run)
        self._old = plan_of(round_)
        added = {t.id: self._renamed(t.values) for t in self._old.values() if t.purpose}
        question = partial(tasks.still_valid, model_text_of(run), added)
        self._added = workers.ask(question, kernels=True) if added else []
        self._new: Plan = tests_of(suite_of(run)) | {test.id: test for test in self._added}

    def effect(self) -> Effect:
        effect, standings = Effect([], [], [], []), standings_of(self._round, self._old)
        for test in self._old.values():
            if test.purpose and test.id not in self._new:
                effect.dropped.append(test.label)
            elif standings[test.id].status and test.id not in self._new:
                effect.removed.append(test.label)
            elif standings[test.id].status:
                (effect.kept if self._is_same(test) else effect.changed).append(test.label)
        return effect

    def perform(self) -> None:
        round_ = self._round
        with changing(round_):
            if plan_of(round_).keys() != self._old.keys():
                raise StaleRevisionError
            Outcome.objects.bulk_update(self._followed(), ["digest"], batch_size=300)
            round_.added.all().delete()
            AddedTest.objects.bulk_create(
                stored_test(round_, t.id, self._old[t.id].purpose, t) for t in self._added
            )
            round_.refresh_from_db(fields=["unavailable"])
            round_.run, round_.unavailable = self._run, self._still_there(round_.unavailable)
            round_.save(update_fields=["run", "unavailable"])

    def _followed(self) -> list[Outcome]:
        """Those that must get a new digest to count: a test may also be again what it once was."""
        followed = []
        for outcome in self._round.outcomes.all():
            old, new = self._old.get(outcome.test_id), self._new.get(outcome.test_id)
            if new is None or outcome.digest == new.digest:
                continue
            executed = digest_of(dict(outcome.values), dict(outcome.expected))
            if executed == new.digest or (
                old and old.digest == outcome.digest and self._is_same(old)
            ):
                outcome.digest = new.digest
                followed.append(outcome)
        return followed

    def _is_same(self, old: RoundTest) -> bool:
        """A value that it gains was never tested, and neither was another expected result."""
        new, was = self._new[old.id], self._renamed(old.values)
        return (
            all(was.get(name, NOT_APPLICABLE) == text for name, text in new.values.items())
            and all(new.expected.get(name, text) == text for name, text in old.expected.items())
            and bool(old.broken_rule) == bool(new.broken_rule)
        )

    def _renamed(self, values: Texts) -> Texts:
        for renames in self._renames:
            cells = ((renames.parameters.get(name, name), text) for name, text in values.items())
            values = {name: renames.values.get(name, {}).get(text, text) for name, text in cells}
        return values

    def _still_there(self, values: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
        parameters = {parameter.name: parameter for parameter in suite_of(self._run).parameters}
        renamed = (cell for name, text in values for cell in self._renamed({name: text}).items())
        return [(n, t) for n, t in renamed if n in parameters and t in parameters[n].codes]


def _renames_between(old: Run, new: Run) -> list[Renames]:
    """Run by run, since each was told only of the renames since the one before."""
    runs = old.project.runs.filter(status=Status.DONE, number__range=(old.number, new.number))
    steps = [(Model("", suite_of(run).parameters), run.renames) for run in runs.order_by("number")]
    return [find_renames(before, after, told) for (before, _), (after, told) in pairwise(steps)]
