"""A lower bound that rises as work is spent on it. Work is counted as the shrinking search's is."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from citengine.analysis.bound import Baseline, Share, find_baseline, total_bound
from citengine.analysis.exact import one_fewer
from citengine.analysis.exclusion.check import need_a_test_each
from citengine.analysis.exclusion.search import MOST_EXCLUSIVE, ExclusionSearch, round_work
from citengine.analysis.exclusion.values import Values
from citengine.analysis.goal import Goal
from citengine.analysis.reduction import Reduction, reduced
from citengine.analysis.report import LowerBound
from citengine.jit import Array
from citengine.model import Value
from citengine.space.together import Cells
from citengine.wording import counted, tuple_noun

GLANCE_WORK = 2_000_000

_QUICK_WORK = 10_000_000
_QUICK_ROUNDS = 8
_MOST_QUICKLY_REDUCED = 5_000_000
_OPENING_WORK_PER_TUPLE = 20
_PATIENCE = 20_000_000
_ALL_GRANTS = 20_000_000
_EXACT_WORK = 20_000_000
_MOST_SEED_CELLS = 200_000
_MOST_SEED_COMPARISONS = 2_000_000_000


class PartBound:
    """No suite of the part that keeps its seeds has fewer than `size` tests."""

    def __init__(self, share: Share, parts: int, reduction: Reduction | None) -> None:
        # What it may spend however little shrinking has done.
        self._grant = min(GLANCE_WORK, _ALL_GRANTS // parts)
        self.share, self.goal = share, share.part.goal
        self._proven, self._reduction = share.firm_bound, reduction
        self._tuples: list[Cells] = []
        self._spent = self._spent_at_gain = self._rounds = 0
        self._values: Values | None = None
        self._searches: dict[int, ExclusionSearch] = {}
        # Each search has the seeds that its tuples must not fit. Without seeds or constraints, no
        # set of exclusive tuples is larger than the largest group.
        self._seeds = [share.firm[:0]] if self.goal.space.components else []
        comparisons = len(share.firm) * (self.goal.tuples + 100 * sum(self.goal.model.sizes))
        if 0 < share.firm.size <= _MOST_SEED_CELLS and comparisons <= _MOST_SEED_COMPARISONS:
            self._seeds.append(share.firm)
        if self._proven.size - len(share.firm) >= MOST_EXCLUSIVE:
            self._seeds = []

    @property
    def size(self) -> int:
        return max(self.share.bound.size, self._proven.size)

    @property
    def claim(self) -> LowerBound:
        """It counts only on the seeds that must be in this part, and is not yet checked."""
        return self._proven

    def glance(self, tests: Array, work: int) -> int:
        """A round of each search that needs no more than `work`. It gives what is left of that."""
        opening = 0 if self._rounds else _OPENING_WORK_PER_TUPLE * self.goal.tuples
        allowance = self._spent + work - opening
        # A few tuples are soon all tried.
        is_fresh = self._rounds <= len(self._seeds) * (self.goal.tuples // 100)
        if is_fresh and sum(self._advance(tests, allowance) for _ in self._seeds):
            return allowance - self._spent
        return work

    def keep_up(
        self, tests: Array, shrinking: int, go_on: Callable[[], bool], weights: Array | None = None
    ) -> None:
        """Takes its share of the work that shrinking has done: less once it gains no more."""
        if not self._rounds and go_on():
            self.glance(tests, self._grant)
        work = min(shrinking // 3, 2 * self._spent_at_gain + _PATIENCE + shrinking // 50)
        while go_on() and self._advance(tests, work, weights):
            pass

    def close_gap(self, tests: Array, shrinking: int, go_on: Callable[[], bool]) -> Array:
        """The smallest suite that an exact search finds. If it can, it proves that one minimal."""
        work = self._grant // 2 + min(shrinking // 2, _EXACT_WORK) + shrinking // 16
        seeds = self.share.firm
        search = self._searches.get(len(seeds))
        # A suite that it finds must have all the seeds, and a proof may count only on the firm.
        if not search or len(seeds) < len(self.share.seeds):
            return tests
        while len(tests) > self.size and go_on():
            outcome = one_fewer(search.values, seeds, search.found, tests, work, go_on)
            if outcome.is_minimal:
                fewer = "1 test is" if len(tests) == 2 else f"{len(tests) - 1:,} tests are"
                reason = f"an exhaustive search shows that {fewer} too few"
                self._proven, self._tuples = LowerBound(len(tests), reason, bool(len(seeds))), []
            if outcome.smaller is None:
                break
            tests, work = outcome.smaller, work - outcome.work
        return tests

    def checked(self) -> LowerBound:
        """The claim with its tuples, once other code has confirmed it."""
        if not self._tuples:
            return self._proven
        seeds = self.share.firm[: self._proven.size - len(self._tuples)]
        verdict = need_a_test_each(self.goal, self._tuples, seeds)
        if verdict is None:
            return self.share.firm_bound
        if not verdict:
            raise RuntimeError(f"The lower bound failed its check, which is a bug: {self._proven}")
        return replace(self._proven, exclusive=tuple(map(self._named, self._tuples)))

    def _hoped_for(self, tests: Array) -> int:
        """About how many tuples a search may find."""
        beyond_seeds = (len(tests) or self.size) - len(self.share.firm)
        return max([beyond_seeds, *(len(search.found) for search in self._searches.values())])

    def _round_work(self, tests: Array) -> int:
        work = round_work(self.goal, self._hoped_for(tests))
        return work + (self._values.work if self._values else 0)

    def _advance(self, tests: Array, allowance: int, weights: Array | None = None) -> bool:
        """One more round, if the allowance has room for it and the bound could gain."""
        work = self._round_work(tests)
        if not self._seeds or self._spent + work > allowance or 0 < len(tests) <= self.size:
            return False
        values = self._values = self._values or Values(self.goal, self._reduction)
        seeds = self._seeds[self._rounds % len(self._seeds)]
        if len(seeds) not in self._searches:
            self._searches[len(seeds)] = ExclusionSearch(values, seeds)
        search = self._searches[len(seeds)]
        search.advance(tests, self._hoped_for(tests), weights)
        self._spent, self._rounds = self._spent + work, self._rounds + 1
        # On a tie, one that holds whatever the seeds are says more.
        size, proven = len(search.found) + len(seeds), self._proven
        if len(search.found) and (size, not len(seeds)) > (proven.size, not proven.conditional):
            self._tuples = sorted(map(values.cells, search.found), key=lambda t: [*t, *t.values()])
            self._proven = LowerBound(size, self._reason(len(seeds)), bool(len(seeds)))
            self._spent_at_gain = self._spent
        return True

    def _reason(self, seeds: int) -> str:
        sizes, count = {len(self._named(cells)) for cells in self._tuples}, len(self._tuples)
        tuples = counted(count, tuple_noun(max(sizes), mixed=len(sizes) > 1))
        kept = "the test to keep" if seeds == 1 else f"the {seeds:,} tests to keep"
        if count == 1:
            return f"there is {tuples} that does not fit in {kept}"
        reason = f"there are {tuples} of which no two fit in one test"
        return f"{reason}, and none fits in {kept}" if seeds else reason

    def _named(self, cells: Cells) -> dict[str, Value]:
        """Beside a negative value, that is a member of every tuple."""
        negative, parameters = self.share.part.negative, self.goal.model.parameters
        every = {negative[0]: 0, **cells} if negative else cells
        return {parameters[p].name: parameters[p].values[every[p]] for p in sorted(every)}


class RisingBound:
    """The bound of a whole goal, from those of its `parts`."""

    def __init__(
        self, goal: Goal, baseline: Baseline, reductions: Sequence[Reduction | None] = ()
    ) -> None:
        self.goal, each = goal, zip_longest(baseline.shares, reductions)
        self.parts = [PartBound(share, len(baseline.shares), own) for share, own in each]

    def glance(self, suites: Sequence[Array], work: int, rounds: int) -> None:
        """The parts take turns while the work lasts. Each one's suite is complete, or empty."""
        for _ in range(rounds):
            for part, tests in zip(self.parts, suites, strict=True):
                work = part.glance(tests, work)

    def claim(self) -> LowerBound:
        return self._total([part.claim for part in self.parts])

    def checked(self) -> LowerBound:
        return self._total([part.checked() for part in self.parts])

    def _total(self, bounds: list[LowerBound]) -> LowerBound:
        return total_bound(self.goal, [part.share for part in self.parts], bounds)


def quick_baseline(goal: Goal, seeds: Array, jobs: int, tests: Array | None = None) -> Baseline:
    """With the best bound that a moment's search finds. Complete and whole `tests` guide it."""
    baseline = find_baseline(goal, seeds, jobs, lambda: None)
    tests = np.zeros((0, goal.width), np.int16) if tests is None else tests
    parts = [share.part for share in baseline.shares]
    few = parts if goal.tuples <= _MOST_QUICKLY_REDUCED else ()
    reductions = [reduced(part.goal, lambda: None, shrinks=False) for part in few]
    # A reduced goal's pairs are listed by then, so the search need not pay for that.
    listed = sum(part.goal.tuples for part, own in zip(few, reductions, strict=True) if own)
    rising = RisingBound(goal, baseline, reductions)
    suites = [part.inward(tests[part.holding(tests)]) for part in parts]
    rising.glance(suites, _QUICK_WORK + _OPENING_WORK_PER_TUPLE * listed, _QUICK_ROUNDS)
    return baseline._replace(bound=rising.checked())
