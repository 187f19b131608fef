"""One result for each generator and case: the mean of its repetitions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from citengine.bench.records import Case, Outcome, Plan, Published, Result


class Score(NamedTuple):
    """A published result may have no time."""

    tests: float
    seconds: float | None
    megabytes: float | None = None
    minimal: bool = False


def averaged(repetitions: Sequence[Result]) -> Score | Outcome:
    """The first failure, if any of them failed."""
    for result in repetitions:
        if result.outcome != "success":
            return result.outcome
    return Score(
        fmean(result.tests or 0 for result in repetitions),
        fmean(result.seconds or 0 for result in repetitions),
        max(result.megabytes or 0 for result in repetitions) or None,
        all(result.minimal for result in repetitions),
    )


def marked(tool: str) -> str:
    return f"{tool} (published)"


class Scores:
    """`solved[case]` has those who succeeded there, and `outcomes[name]` the cases it tried."""

    def __init__(
        self,
        plan: Plan,
        cases: Sequence[Case],
        results: Iterable[Result],
        published: Iterable[Published],
    ) -> None:
        self.measured = list(plan.generators)
        self.solved: dict[Case, dict[str, Score]] = {case: {} for case in cases}
        self.outcomes: dict[str, dict[Case, Outcome]] = {name: {} for name in self.measured}
        repetitions = defaultdict(list)
        for result in results:
            repetitions[Case(*result.key[:2]), result.key.generator].append(result)
        for (case, name), each in repetitions.items():
            self._enter(case, name, averaged(each))
        # Of a tool's several results for a case, the smallest comes last, and stays.
        for row in sorted(published, key=lambda row: (bool(row.tests), -(row.tests or 0))):
            if (case := Case(row.model, row.strength or 0)) in self.solved:
                score = Score(row.tests, row.seconds) if row.tests else None
                self._enter(case, marked(row.tool), score or "time-out")
        self.published = sorted(set(self.outcomes).difference(self.measured))
        self.names = [*self.measured, *self.published]

    def of(self, name: str) -> dict[Case, Score]:
        return {case: scores[name] for case, scores in self.solved.items() if name in scores}

    def count(self, name: str, *outcomes: Outcome) -> int:
        return sum(outcome in outcomes for outcome in self.outcomes[name].values())

    def values(self, measure: str) -> list[dict[str, float]]:
        """For each case, the "tests" or the "seconds" of those who have any."""
        return [
            {
                name: value
                for name, s in scores.items()
                if (value := getattr(s, measure)) is not None
            }
            for scores in self.solved.values()
        ]

    def _enter(self, case: Case, name: str, result: Score | Outcome) -> None:
        outcomes = self.outcomes.setdefault(name, {})
        if isinstance(result, Score):
            outcomes[case], self.solved[case][name] = "success", result
        else:
            outcomes[case] = result
