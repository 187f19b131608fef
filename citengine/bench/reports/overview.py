"""The results as they are: in total, by case and by run."""

from collections.abc import Sequence
from statistics import median

from citengine.bench.records import Case, Plan, Result
from citengine.bench.reports.scores import Scores
from citengine.bench.reports.sections import Cell, Section, figure, seconds, size
from citengine.bench.schedule import schedule

_RUN = ("Model", "Strength", "Generator", "Repetition", "Outcome")


def totals(scores: Scores) -> Section:
    rows: list[list[Cell]] = []
    for name in scores.measured:
        own = scores.of(name).values()
        times = [score.seconds or 0 for score in own]
        rows.append(
            [
                name,
                len(scores.outcomes[name]),
                len(own),
                sum(score.minimal for score in own),
                size(sum(score.tests for score in own)),
                *(seconds(over(times) if times else None) for over in (sum, median, max)),
                figure(max((score.megabytes or 0 for score in own), default=0) or None, ",.0f"),
            ]
        )
    header = ["Generator", "Cases", "Solved", "Proven minimal", "Tests", "Seconds"]
    note = "A case is a model at one strength. Each row sums the cases that its generator solved."
    return Section("Totals", note, [*header, "Median s", "Longest s", "Peak MB"], rows)


def by_case(scores: Scores) -> Section:
    header = [f"{name}: {unit}" for name in scores.names for unit in ("tests", "s")]
    rows: list[list[Cell]] = []
    for case, solved in scores.solved.items():
        rows.append([*case])
        for name in scores.names:
            if score := solved.get(name):
                rows[-1] += [size(score.tests), seconds(score.seconds)]
            else:
                rows[-1] += [scores.outcomes[name].get(case), None]
    note = "The means of the repetitions."
    return Section("Results", note, ["Model", "Strength", *header], rows, is_long=True)


def failures(results: Sequence[Result]) -> Section:
    rows = [[*_named(run), run.reason] for run in results if run.outcome != "success"]
    return Section("Failures", "", [*_RUN, "Reason"], rows, is_long=True)


def runs(results: Sequence[Result]) -> Section:
    rows = [
        [*_named(run), run.tests, seconds(run.seconds), figure(run.megabytes)] for run in results
    ]
    return Section("Runs", "", [*_RUN, "Tests", "Seconds", "Peak MB"], rows, is_long=True)


def method(plan: Plan, cases: list[Case], results: Sequence[Result]) -> Section:
    rows = [
        ["Runs", f"{len(results):,} of {sum(map(len, schedule(plan, cases))):,}"],
        ["Repetitions", f"{plan.repetitions}, with random seeds from 0"],
        ["Limits", f"{plan.timeout:g} s and {plan.memory:,g} MB for each run"],
        ["Threads", f"{plan.jobs}, for the generators that can be told"],
        [
            "Time",
            "From reading the model to holding the suite. Loading Python code, compiling kernels, "
            "translating and our verification are left out. A program's own start is counted, "
            "and so is the default generator's check of its own suite.",
        ],
        [
            "Memory",
            "The peak resident size of the process that generates, with its runtime. "
            "A program's is sampled, so a short run's may be too low or missing.",
        ],
        ["Published", "Sizes compare directly. Times come from other hardware."],
    ]
    return Section("Method", "", ["Subject", "Treatment"], rows)


def _named(run: Result) -> list[Cell]:
    model, strength, generator, repetition, role = run.key
    who = f"{generator} ({role})" if role else generator
    return [model, strength, who, repetition + 1, run.outcome]
