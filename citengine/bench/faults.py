"""The benchmark of diagnosis: plant faults, follow the diagnosis to its end, and score it."""

import random
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, median

from citengine.api import generate, given_tests
from citengine.diagnosing import diagnose
from citengine.model import Model
from citengine.space import valid_space
from citengine.suites.suite import Suite

# A parameter's code, by its position.
Fault = Mapping[int, int]

MOST_FAULTS = MOST_VALUES = 3
# A diagnosis that has not ended by then is scored as it stands.
MOST_ROUNDS = 40


@dataclass(frozen=True)
class Trial:
    """`right` counts the causes that are planted faults.

    `tests` are the further ones, of which `covering` only cover again. `seconds` is the processor
    time of the slowest call.
    """

    model: str
    faults: int
    causes: int
    right: int
    tests: int
    covering: int
    rounds: int
    seconds: float

    @property
    def f_score(self) -> float:
        return 2 * self.right / (self.faults + self.causes)


def trials(name: str, model: Model, repetitions: int, random_seed: int) -> Iterator[Trial]:
    """So many for each number of faults. They depend on no other model that is measured."""
    suite = generate(model, 2, random_seed=random_seed, jobs=1)
    for repetition in range(repetitions):
        for count in range(1, MOST_FAULTS + 1):
            chance = random.Random(f"{random_seed} {name} {repetition} {count}")
            if faults := planted(suite, count, chance):
                yield trial(name, suite, faults)


def planted(suite: Suite, count: int, chance: random.Random) -> list[Fault]:
    """Faults drawn from the suite's tests, or none if the model has no room for so many.

    Each leaves some valid test that passes, and none holds only where another does.
    """
    model = suite.model
    for _ in range(100):
        faults: list[Fault] = []
        for row in chance.choices(suite.rows, k=count):
            present = [p for p in model.concrete if row[p] != model.parameters[p].absent]
            size = min(chance.randint(1, MOST_VALUES), len(present))
            faults.append({p: row[p] for p in chance.sample(present, size)})
        pairs = [(one, other) for one in faults for other in faults if one is not other]
        if not any(implies(model, *pair) for pair in [*pairs, *(({}, f) for f in faults)]):
            return faults
    return []


def implies(model: Model, one: Fault, other: Fault) -> bool:
    """Whether each valid test that holds `one` holds `other`. It asks nothing of the diagnosis."""
    codes = [one.get(position, -1) for position in range(len(model.sizes))]
    return not any(
        valid_space(model).allows([*codes[:position], code, *codes[position + 1 :]])
        for position, wanted in other.items()
        for code in range(model.sizes[position])
        if code != wanted and one.get(position, code) == code
    )


def trial(name: str, suite: Suite, faults: Sequence[Fault]) -> Trial:
    model = suite.model

    def passes(test: Mapping[str, object]) -> bool:
        codes = _codes(model, test)
        return not any(fault.items() <= codes.items() for fault in faults)

    outcomes: list[tuple[Mapping[str, object], bool]] = [(test, passes(test)) for test in suite]
    rounds, covering, slowest = 0, 0, 0.0
    while True:
        started = time.process_time()
        diagnosis = diagnose(model, outcomes)
        slowest = max(slowest, time.process_time() - started)
        if not diagnosis.next_tests or rounds == MOST_ROUNDS:
            break
        outcomes += [(test, passes(test)) for test in diagnosis.next_tests]
        covering += sum(each.purpose == "cover" for each in diagnosis.follow_ups)
        rounds += 1
    causes = [_codes(model, cause) for cause in diagnosis.causes]
    right = sum(
        any(implies(model, fault, cause) and implies(model, cause, fault) for cause in causes)
        for fault in faults
    )
    tests = len(outcomes) - len(suite)
    return Trial(name, len(faults), len(causes), right, tests, covering, rounds, slowest)


def _codes(model: Model, values: Mapping[str, object]) -> dict[int, int]:
    test = given_tests(model, [values]).tests[0]
    return {
        at: test.codes[at] for at, name in enumerate(model.names) if values.get(name) is not None
    }


def scores(some: Sequence[Trial]) -> dict[str, float]:
    """`exact` is the share of trials that name every fault, and nothing else."""
    return {
        "trials": len(some),
        "exact": fmean(each.f_score == 1 for each in some),
        "f_score": fmean(each.f_score for each in some),
        "median_tests_per_fault": median(each.tests / each.faults for each in some),
        "without_covering": median((each.tests - each.covering) / each.faults for each in some),
        "median_rounds": median(each.rounds for each in some),
        "within_6_rounds": fmean(each.rounds <= 6 for each in some),
        "most_rounds": max(each.rounds for each in some),
        "slowest_call": max(each.seconds for each in some),
    }
