"""Taking a round to a newer suite. A test that is still what it was keeps its outcomes."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from citengine import Renames, find_renames
from citengine.model import Model
from citengine.suites import replaced_results
from citweb import workers
from citweb.execution import tasks
from citweb.execution.plan import RoundTest, Texts, digest_of, plan_of, plan_with, whole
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


class Rewording(NamedTuple):
    """Wherever a result was `old`, it is now `new`. Only the user knows if that means the same."""

    result: str
    old: str
    new: str

    @property
    def token(self) -> str:
        return json.dumps(self)


class Move:
    """It stores nothing until it is performed. `reworded` has the tokens of agreed rewordings."""

    def __init__(self, round_: Round, run: Run, reworded: Collection[str] = ()) -> None:
        if run.number <= round_.run.number:
            raise RequestError(f"This round already has the suite of run {round_.run.number}.")
        self._round, self._run, self._parameters = round_, run, suite_of(run).parameters
        self._renames = _renames_between(round_.run, run)
        self._old = plan_of(round_)
        added = {t.id: self._renamed(t.values) for t in self._old.values() if t.purpose}
        question = partial(tasks.still_valid, model_text_of(run), added)
        self._added = workers.ask(question, kernels=True) if added else []
        self._new = plan_with(suite_of(run), self._added)
        self._results = replaced_results(*(suite_of(r).result_cells() for r in (round_.run, run)))
        self._rewordings = self._find_rewordings()
        self._agreed = {each for each in self._rewordings if each.token in reworded}

    def rewordings(self) -> list[tuple[Rewording, int]]:
        """Each with the number of executed tests that it concerns, if there are any."""
        standings = standings_of(self._round, self._old)
        counts = {
            r: sum(bool(standings[n].status) for n in ids) for r, ids in self._rewordings.items()
        }
        return [(each, count) for each, count in counts.items() if count]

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
            kept = (
                replace(self._old[t.id], values=t.values, expected=t.expected) for t in self._added
            )
            AddedTest.objects.bulk_create(stored_test(round_, test.id, test) for test in kept)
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
            executed = digest_of(
                dict(outcome.values), dict(outcome.expected), outcome.is_error_test
            )
            if executed == new.digest or (
                old and old.digest == outcome.digest and self._is_same(old)
            ):
                outcome.digest = new.digest
                followed.append(outcome)
        return followed

    def _is_same(self, old: RoundTest) -> bool:
        """A value that it gains was never tested, and neither was another expected result."""
        new, was = self._new[old.id], self._expected(old)
        return self._has_same_inputs(old) and all(
            was.get(name) == text or (name, was.get(name), text) in self._agreed
            for name, text in new.expected.items()
        )

    def _has_same_inputs(self, old: RoundTest) -> bool:
        new, was = self._new[old.id], whole(self._parameters, self._renamed(old.values))
        return old.is_error_test == new.is_error_test and new.values in (was, old.values)

    def _expected(self, old: RoundTest) -> Texts:
        return {self._results.get(name, name): text for name, text in old.expected.items()}

    def _find_rewordings(self) -> dict[Rewording, list[int]]:
        """With their tests' IDs. A word that has gone gave way to just one, which is new."""
        found = defaultdict(list)
        for old in self._old.values():
            if old.id in self._new and self._has_same_inputs(old):
                was, now = self._expected(old), self._new[old.id].expected
                for name in filter(now.__contains__, was):
                    found[Rewording(name, was[name], now[name])].append(old.id)
        olds, news = (Counter((r.result, r[side]) for r in found) for side in (1, 2))
        return {
            each: ids
            for each, ids in found.items()
            if (olds[each.result, each.old], news[each.result, each.new]) == (1, 1)
            and (each.result, each.old) not in news
            and (each.result, each.new) not in olds
        }

    def _renamed(self, values: Texts) -> Texts:
        for renames in self._renames:
            cells = ((renames.parameters.get(name, name), text) for name, text in values.items())
            values = {name: renames.values.get(name, {}).get(text, text) for name, text in cells}
        return values

    def _still_there(self, values: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
        parameters = {parameter.name: parameter for parameter in self._parameters}
        renamed = (cell for name, text in values for cell in self._renamed({name: text}).items())
        return [(n, t) for n, t in renamed if n in parameters and t in parameters[n].codes]


def _renames_between(old: Run, new: Run) -> list[Renames]:
    """Run by run, since each was told only of the renames since the one before."""
    runs = old.project.runs.filter(status=Status.DONE, number__range=(old.number, new.number))
    steps = [(Model("", suite_of(run).parameters), run.renames) for run in runs.order_by("number")]
    return [find_renames(before, after, told) for (before, _), (after, told) in pairwise(steps)]
