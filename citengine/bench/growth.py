"""How time and memory grow at ten times the parameters, and at ten times the seeds."""

from collections.abc import Sequence
from functools import partial
from random import Random

from citengine.bench.isolation import isolated
from citengine.bench.records import Key, Plan
from citengine.bench.reports.sections import Cell, Section, figure, seconds
from citengine.bench.running import configure_generators, warm_up
from citengine.bench.trials import Rows, Trial, measurement_of
from citengine.model import FREE, Model

_VALUES = 4
_SEEDED_PARAMETERS = 50


def growth(plan: Plan, parameters: Sequence[int], seeds: Sequence[int]) -> Section:
    generators = configure_generators(plan)
    warm_up(generators.values())
    shapes = [*((count, 0) for count in parameters), *((_SEEDED_PARAMETERS, n) for n in seeds)]
    rows: list[list[Cell]] = []
    for name, configured in generators.items():
        for width, count in shapes:
            key = Key("Growth", plan.strengths[0], name)
            trial = Trial(
                key, partial(_text, width), configured, plan.timeout, partial(_seeds, count)
            )
            ((_, ending),) = isolated([(key, trial)], plan.memory)
            run = measurement_of(key, ending)
            costs = (seconds(run.seconds), figure(run.megabytes, ",.0f"))
            rows.append([name, width, count, run.outcome, run.tests, *costs])
    note = f"Each parameter has {_VALUES} values, and there is a constraint for every five."
    header = ["Generator", "Parameters", "Seeds", "Outcome", "Tests", "Seconds", "Peak MB"]
    return Section("Growth", note, header, rows)


def _text(width: int) -> str:
    declarations = " ".join(f"p{n}: [1 .. {_VALUES}]" for n in range(width))
    constraints = " ".join(f"# p{n} = 1 => p{n + 1} != 2 #" for n in range(0, width - 1, 5))
    return f"Model Growth Parameters: {declarations} Constraints: {constraints}"


def _seeds(count: int, model: Model) -> Rows:
    """Each states a random half of its cells, and is valid."""
    chance, width = Random(0), len(model.names)
    rows = [chance.choices([*range(_VALUES), *[FREE] * _VALUES], k=width) for _ in range(count)]
    for row in rows:
        for n in range(0, width - 1, 5):
            if row[n : n + 2] == [0, 1]:
                row[n + 1] = FREE
    return rows
