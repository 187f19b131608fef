"""Carries out whatever a campaign has not yet done."""

import os
import random
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import citengine
from citengine.bench.facts import describe, facts_of
from citengine.bench.isolation import isolated
from citengine.bench.records import Key, Measurement, Plan
from citengine.bench.schedule import schedule, seeds_key
from citengine.bench.store import Campaign
from citengine.bench.trials import ConfiguredGenerator, Rows, Trial, configure, measurement_of
from citengine.errors import OptionError
from citengine.formats.tables import match_tests
from citengine.model import Model


class Step(NamedTuple):
    """`doing` names what is under way."""

    done: int
    total: int
    doing: str


def configure_generators(plan: Plan) -> dict[str, ConfiguredGenerator]:
    """Raises `OptionError` for a generator that cannot be run as the plan asks."""
    if not hasattr(os, "fork"):
        raise OptionError("Benchmarks need Linux or macOS.")
    names = [*plan.generators]
    if plan.experiment and plan.experiment.scenario == "tscp":
        names.append(plan.experiment.seeds_from)
    found = {name: configure(name, plan.jobs, plan.timeout) for name in names}
    for name in plan.generators if plan.experiment else ():
        if "seeds" not in found[name].generator.takes:
            raise OptionError(f"The generator '{name}' does not support seeds.")
    return found


def warm_up(generators: Iterable[ConfiguredGenerator]) -> None:
    """Loads all that runs need, so that each fork starts with it."""
    from citengine.generators import suites  # noqa: F401

    citengine.warm_up()
    citengine.stats(citengine.parse_model("Model WarmUp Parameters: a: Boolean"), jobs=1)
    for each in generators:
        each.generator.warm_up()


def run(
    campaign: Campaign,
    parallel: int = 1,
    on_step: Callable[[Step], None] = lambda _: None,
    on_chosen: Callable[[list[str]], None] = lambda _: None,
) -> None:
    """`on_chosen` is given the models that are left once all have been read and filtered."""
    generators = configure_generators(campaign.plan)
    with campaign.writing():
        on_step(Step(0, 1, "Loading the generators"))
        warm_up(generators.values())
        _describe(campaign, parallel, on_step)
        cases = campaign.cases()
        on_chosen(list(dict.fromkeys(case.model for case in cases)))
        if not cases:
            problems = [facts.problem for facts in campaign.facts().values() if facts.problem]
            raise OptionError(*problems[:10], "No model fits these options.")
        stages, done = schedule(campaign.plan, cases), campaign.results()

        def show(keys: list[Key]) -> None:
            doing = _under_way("Running", [f"{key.generator} on {key.model}" for key in keys])
            on_step(Step(len(done), sum(map(len, stages)), doing))

        for keys in filter(None, stages):
            waiting = [key for key in keys if key not in done]
            measurements = _measurements(campaign, generators, waiting, done, parallel, show)
            with closing(measurements) as arriving:
                for measurement in arriving:
                    campaign.add(measurement)
                    done[measurement.key] = measurement


def _describe(campaign: Campaign, parallel: int, on_step: Callable[[Step], None]) -> None:
    known, names = set(campaign.facts()), campaign.models

    def show(models: list[str]) -> None:
        on_step(Step(len(known), len(names), _under_way("Measuring", models)))

    tasks = ((n, partial(describe, n, campaign.text(n))) for n in names if n not in known)
    with closing(isolated(tasks, campaign.plan.memory, parallel, show)) as endings:
        for name, ending in endings:
            campaign.add(facts_of(name, ending))
            known.add(name)


def _under_way(verb: str, tasks: list[str]) -> str:
    others = f", and {len(tasks) - 1} more" if len(tasks) > 1 else ""
    return f"{verb} {tasks[0]}{others}" if tasks else ""


def _measurements(
    campaign: Campaign,
    generators: dict[str, ConfiguredGenerator],
    keys: list[Key],
    earlier: dict[Key, Measurement],
    parallel: int,
    on_change: Callable[[list[Key]], None],
) -> Generator[Measurement, None, None]:
    plan, ready = campaign.plan, []
    for key in keys:
        seeding = earlier[seeds_key(plan, key)] if _uses_seeds(plan, key) else None
        if seeding and seeding.outcome != "success":
            reason = f"There are no seeds from '{seeding.key.generator}'. {seeding.reason}"
            yield Measurement(key=key, outcome="error", reason=reason)
        else:
            ready.append((key, _trial(campaign, generators[key.generator], key)))
    with closing(isolated(ready, plan.memory, parallel, on_change)) as endings:
        yield from (measurement_of(key, ending) for key, ending in endings)


def _uses_seeds(plan: Plan, key: Key) -> bool:
    is_tscp = plan.experiment is not None and plan.experiment.scenario == "tscp"
    return key.role == "incremental" or (key.role == "scratch" and is_tscp)


def _trial(campaign: Campaign, configured: ConfiguredGenerator, key: Key) -> Trial:
    plan = campaign.plan
    keep = campaign.suite_path(key) if plan.keep or key.role == "seeds" else None
    trial = Trial(key, partial(campaign.text, key.model), configured, plan.timeout, keep=keep)
    if not _uses_seeds(plan, key):
        return trial
    seeds = partial(_seeds, campaign, key)
    return replace(trial, seeds=seeds) if key.role == "incremental" else replace(trial, added=seeds)


def _seeds(campaign: Campaign, key: Key, model: Model) -> Rows:
    experiment = campaign.plan.experiment
    given = match_tests(model, campaign.suite_path(seeds_key(campaign.plan, key)))
    rows = [test.codes for test in given.tests]
    if experiment and experiment.scenario == "tscp":
        return random.Random(key.repetition).sample(rows, int(len(rows) * experiment.share))
    return rows
