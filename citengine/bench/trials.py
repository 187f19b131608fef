"""One measured run, as its own process sees it."""

import csv
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import citengine
from citengine.bench.entrants import Entrant
from citengine.bench.isolation import Deadline, Ending
from citengine.bench.records import Key, Result
from citengine.formats.tables.formulas import guard
from citengine.generators import Request, UnsupportedError
from citengine.generators.interface import check_supported, from_codes
from citengine.model import FREE, Model
from citengine.model.tests import GivenTests
from citengine.progress import Monitor

Rows = Sequence[Sequence[int]]

_VERIFYING_SECONDS = 600


@dataclass(frozen=True)
class Trial:
    """`seeds` are given to the generator. `added` are tests that only count towards the size."""

    key: Key
    text: Callable[[], str]
    entrant: Entrant
    timeout: float
    seeds: Callable[[Model], Rows] = lambda _: ()
    added: Callable[[Model], Rows] = lambda _: ()
    keep: Path | None = None

    def __call__(self) -> Iterator[Deadline | Result]:
        from citengine.analysis.goal import Goal
        from citengine.generators.judging import judge
        from citengine.generators.suites import matched
        from citengine.seeds.in_model import plan_all_seeds

        key, generator, text = self.key, self.entrant.generator, self.text()
        started = time.perf_counter()
        model = citengine.parse_model(text, key.model)
        reading = time.perf_counter() - started
        seeds, options = self.seeds(model), self.entrant.seeded(key.repetition)
        if model.seeds:
            plan, _ = plan_all_seeds(model, from_codes(model, seeds), "repair", Monitor(None, None))
            model, seeds = replace(model, seeds=None), plan.kept
        yield Deadline(self.timeout)
        started = time.perf_counter()
        request = Request(model, min(key.strength, len(model.names)), seeds, options)
        try:
            check_supported(options.generator, generator, model, bool(seeds))
            output = generator.generate(request)
            tests = matched(model, output)
        except UnsupportedError as error:
            yield Result(key=key, outcome="unsupported", reason=error.problems[0].message)
            return
        seconds = request.usage.seconds or reading + time.perf_counter() - started
        # A program's adapter has measured it, unless it ended too soon to be weighed.
        megabytes = request.usage.megabytes if request.usage.is_external else _peak_megabytes()
        if seconds > self.timeout:
            reason = f"It took more than {self.timeout:g} s."
            yield Result(key=key, outcome="time-out", reason=reason)
            return
        yield Result(key=key, outcome="error", reason="Its suite could not be verified.")
        yield Deadline(max(self.timeout, _VERIFYING_SECONDS))
        verdict = judge(Goal(model, key.strength), tests, seeds, options.jobs)
        extra = set(map(tuple, self.added(model))).difference(test.codes for test in tests.tests)
        if self.keep:
            _save(model, tests, self.keep)
        yield Result(
            key=key,
            outcome=verdict.outcome,
            tests=len(tests.tests) + len(extra),
            seconds=seconds,
            megabytes=megabytes,
            minimal=isinstance(output, citengine.Suite) and output.minimal and not extra,
            reason=verdict.reason,
        )


def result_of(key: Key, ending: Ending) -> Result:
    latest: Result | None = ending.latest
    if latest is None:
        outcome = "time-out" if ending.timed_out else "error"
        return Result.model_validate({"key": key, "outcome": outcome, "reason": ending.failure})
    return latest.model_copy(update={"reason": f"{latest.reason} {ending.failure}".strip()})


def _peak_megabytes() -> float:
    import resource  # Windows lacks it, and must get as far as the refusal.

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 10**6


def _save(model: Model, tests: GivenTests, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = (
            ["" if code == FREE else model.parameters[p].labels[code] for p, code in enumerate(row)]
            for row in (test.codes for test in tests.tests)
        )
        csv.writer(file).writerows(map(guard, row) for row in (model.names, *rows))
