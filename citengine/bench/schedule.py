"""Which runs a campaign has."""

from itertools import product
from typing import NamedTuple

from citengine.bench.records import Case, Key, Plan


class Schedule(NamedTuple):
    """The runs that make seeds come first, since the others wait for them."""

    seeding: list[Key]
    measured: list[Key]


def schedule(plan: Plan, cases: list[Case]) -> Schedule:
    each = product(cases, range(plan.repetitions), plan.generators)
    keys = [Key(*case, generator, repetition) for case, repetition, generator in each]
    if plan.experiment is None:
        return Schedule([], keys)
    measured = [
        run
        for key in keys
        for run in (key._replace(role="scratch"), key._replace(role="incremental"))
    ]
    return Schedule(list(dict.fromkeys(seeds_key(plan, key) for key in keys)), measured)


def seeds_key(plan: Plan, key: Key) -> Key:
    """The run whose suite, or part of it, gives an experiment's run its seeds."""
    assert plan.experiment
    if plan.experiment.scenario == "tscp":
        return Key(key.model, key.strength, plan.experiment.seeds_from, 0, "seeds")
    return key._replace(strength=key.strength - 1, role="seeds")
