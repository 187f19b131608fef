"""Weighing the sets of combinations that would account for all the failures together.

An explanation takes a candidate for the first failure, then one for the first failure that is
still open, and so on. Its odds are the product of theirs. Those that leave the same failures open
go on alike, so they form a lattice, of which a beam search keeps the likely part.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from math import exp, inf
from typing import NamedTuple

import numpy as np

from citengine.diagnosis.candidates import Array, CandidateFinder, Failures
from citengine.diagnosis.columns import Combination

_MOST_STATES, _MOST_STEPS = 40, 300
# The beam drops what is less likely than the best by this much, in natural logarithms.
_MARGIN = 10.0


class Fault(NamedTuple):
    combination: Combination
    failures: Failures


class _Step(NamedTuple):
    """It explains `failure` by a candidate of this kind. `log_odds` is of all paths up to it."""

    before: "_State"
    failure: int
    kind: int
    log_odds: float


@dataclass(eq=False)
class _State:
    open: Failures
    log_odds: float = -inf
    steps: list[_Step] = field(default_factory=list)


def positions(failures: Failures) -> Iterator[int]:
    return (at for at in range(failures.bit_length()) if failures >> at & 1)


class Explanations:
    def __init__(self, finder: CandidateFinder) -> None:
        self._finder, self._count = finder, len(finder.failed)
        self._costs = self._greedy_costs()
        self._history: list[_State] = []
        beam = {(everything := (1 << self._count) - 1): _State(everything, 0.0)}
        for failure in np.argsort(self._costs, kind="stable").tolist():
            if any(state >> failure & 1 for state in beam):
                beam = self._advance(beam, failure)
        self._end = beam[0]

    def _greedy_costs(self) -> Array:
        """About what it takes to explain each failure, from one quick explanation."""
        costs, open_ = np.zeros(self._count), np.ones(self._count, np.bool_)
        for failure in range(self._count):
            if open_[failure] and (candidates := self._finder.of(failure)):
                held = candidates.kinds.held[:, : self._count]
                each = np.maximum(-candidates.kinds.log_odds, 0.1) / held[:, open_].sum(axis=1)
                explained = open_ & (held[each.argmin()] > 0)
                costs[explained], open_[explained] = each.min(), False
        # One with no small candidate comes last, since another's larger one may explain it.
        costs[open_] = costs.max(initial=0) + 1
        return costs

    def _open_costs(self, states: list[_State]) -> Array:
        size = self._count // 8 + 1
        octets = np.frombuffer(b"".join(s.open.to_bytes(size, "little") for s in states), np.uint8)
        bits = np.unpackbits(octets.reshape(-1, size), axis=1, bitorder="little")
        return np.asarray(bits[:, : self._count] * self._costs)

    def _advance(self, beam: dict[Failures, _State], failure: int) -> dict[Failures, _State]:
        moving = [beam.pop(state) for state in list(beam) if state >> failure & 1]
        self._history += moving
        for step, explained in self._steps(moving, failure):
            left = step.before.open & ~explained
            state = beam.setdefault(left, _State(left))
            state.steps.append(step)
            state.log_odds = float(np.logaddexp(state.log_odds, step.log_odds))
        states = list(beam.values())
        promise = [state.log_odds for state in states] - self._open_costs(states).sum(axis=1)
        return {states[at].open: states[at] for at in _best(promise, _MOST_STATES)}

    def _steps(self, states: list[_State], failure: int) -> Iterator[tuple[_Step, Failures]]:
        if not (candidates := self._finder.of(failure)):
            for state in states:
                yield _Step(state, failure, -1, state.log_odds - self._costs[failure]), 1 << failure
            return
        kinds, costs = candidates.kinds, self._open_costs(states)
        log_odds = np.add.outer([state.log_odds for state in states], kinds.log_odds)
        used = costs.any(axis=0)
        saved = np.einsum("sf,kf->sk", costs[:, used], kinds.held[:, : self._count][:, used])
        promise = log_odds + saved - costs.sum(axis=1, keepdims=True)
        for best in _best(promise.ravel(), _MOST_STEPS):
            at, kind = divmod(best, len(kinds.log_odds))
            yield _Step(states[at], failure, kind, log_odds[at, kind]), kinds.failures(kind)

    def likeliest(self) -> list[Fault]:
        faults, state = [], self._end
        while state.steps:
            state, failure, kind, _ = max(state.steps, key=lambda step: round(step.log_odds, 6))
            if kind >= 0:
                candidates = self._finder.of(failure)
                first = candidates.combination(candidates.kinds.shares(kind)[0][0])
                faults.append(Fault(first, candidates.kinds.failures(kind)))
        return faults[::-1]

    def sample(self, count: int, chance: random.Random) -> list[list[Fault]]:
        """Explanations, drawn by their odds."""
        drawn: list[list[Fault]] = [[] for _ in range(count)]
        at_state = {self._end: drawn}
        for state in (self._end, *reversed(self._history)):
            if not state.steps or state not in at_state:
                continue
            by_step = defaultdict(list)
            odds = list(accumulate(exp(step.log_odds - state.log_odds) for step in state.steps))
            for faults in at_state[state]:
                by_step[chance.choices(state.steps, cum_weights=odds)[0]].append(faults)
            for (before, failure, kind, _), some in by_step.items():
                at_state.setdefault(before, []).extend(some)
                if kind >= 0:
                    candidates = self._finder.of(failure)
                    members, shares = candidates.kinds.shares(kind)
                    held, points = candidates.kinds.failures(kind), [chance.random() for _ in some]
                    picks = members[np.searchsorted(shares.cumsum()[:-1], points)]
                    for faults, pick in zip(some, picks, strict=True):
                        faults.append(Fault(candidates.combination(pick), held))
        return drawn

    def chances(self, most: int) -> dict[Fault, float]:
        """How likely each candidate is to be a fault. Of each kind it gives the `most` likely."""
        through: dict[_State, float] = defaultdict(float, {self._end: 1.0})
        of_kinds: dict[tuple[int, int], float] = defaultdict(float)
        for state in (self._end, *reversed(self._history)):
            for before, failure, kind, log_odds in state.steps if through[state] else ():
                flow = through[state] * exp(log_odds - state.log_odds)
                through[before] += flow
                if kind >= 0:
                    of_kinds[failure, kind] += flow
        chances: dict[Fault, float] = defaultdict(float)
        for failure, kind in sorted(of_kinds, key=lambda key: -of_kinds[key])[: 4 * most]:
            candidates = self._finder.of(failure)
            members, shares = candidates.kinds.shares(kind)
            held = candidates.kinds.failures(kind)
            for member, share in zip(members[:most], shares[:most].tolist(), strict=True):
                fault = Fault(candidates.combination(member), held)
                chances[fault] += share * of_kinds[failure, kind]
        return chances


def _best(scores: Array, most: int) -> list[int]:
    near = np.flatnonzero(scores >= scores.max() - _MARGIN)
    if len(near) > most:
        near = near[scores[near] >= np.partition(scores[near], -most)[-most] - 1e-6]
    best: list[int] = near[np.argsort(-scores[near].round(6), kind="stable")[:most]].tolist()
    return best
