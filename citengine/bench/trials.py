"""One measured run, as its own process sees it."""

import csv
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import citengine
from citengine.bench.isolation import Deadline, Ending
from citengine.bench.records import Key, Measurement
from citengine.errors import OptionError
from citengine.formats.tables.cells import guard
from citengine.generators import Generator, Request, UnsupportedError
from citengine.generators.interface import check_supported, from_codes
from citengine.generators.registry import find
from citengine.model import FREE, Model
from citengine.model.tests import GivenTests
from citengine.options import Options
from citengine.progress import Monitor
from citengine.threads import job_count
from citengine.wording import listed

_OPTIONS = {"effort": str, "time-limit": float, "jobs": int}
Rows = Sequence[Sequence[int]]
_VERIFYING_SECONDS = 600


class ConfiguredGenerator(NamedTuple):
    """A generator with its options, as in `default:effort=fast,jobs=2`."""

    generator: Generator
    options: Options

    def seeded(self, random_seed: int) -> Options:
        return replace(self.options, random_seed=random_seed)


def configure(text: str, jobs: int, timeout: float) -> ConfiguredGenerator:
    name, _, settings = text.partition(":")
    chosen: dict[str, Any] = {"jobs": jobs}
    for setting in filter(None, settings.split(",")):
        option, _, value = map(str.strip, setting.partition("="))
        if option not in _OPTIONS:
            known = listed([*_OPTIONS])
            raise OptionError(f"In '{text}', there is no option '{option}'. There are {known}.")
        try:
            chosen[option.replace("-", "_")] = _OPTIONS[option](value)
        except ValueError as error:
            raise OptionError(f"In '{text}', {option} cannot be '{value}'.") from error
    options = Options(job_count(chosen.pop("jobs")), generator=name, **chosen)
    if (options.time_limit or 0) >= timeout:
        raise OptionError(f"'{text}' would always pass the time-out of {timeout:g} s.")
    return ConfiguredGenerator(find(name), options)


@dataclass(frozen=True)
class Trial:
    """`seeds` are given to the generator. `added` are tests that only count towards the size."""

    key: Key
    text: Callable[[], str]
    configured: ConfiguredGenerator
    timeout: float
    seeds: Callable[[Model], Rows] = lambda _: ()
    added: Callable[[Model], Rows] = lambda _: ()
    keep: Path | None = None

    def __call__(self) -> Iterator[Deadline | Measurement]:
        from citengine.analysis.goal import Goal
        from citengine.generators.suites import judge, matched
        from citengine.seeds.repair import plan_seeds

        key, generator, text = self.key, self.configured.generator, self.text()
        started = time.perf_counter()
        model = citengine.parse_model(text, key.model)
        reading = time.perf_counter() - started
        seeds, options = self.seeds(model), self.configured.seeded(key.repetition)
        if model.seeds:
            plan, _ = plan_seeds(model, from_codes(model, seeds), "repair", Monitor(None, None))
            model, seeds = replace(model, seeds=None), plan.kept
        yield Deadline(self.timeout)
        started = time.perf_counter()
        request = Request(model, min(key.strength, len(model.names)), seeds, options)
        try:
            check_supported(options.generator, generator, model, bool(seeds))
            output = generator.generate(request)
            tests = matched(model, output)
        except UnsupportedError as error:
            yield Measurement(key=key, outcome="unsupported", reason=error.problems[0].message)
            return
        seconds = request.usage.seconds or reading + time.perf_counter() - started
        # A program's adapter has measured it, unless it ended too soon to be weighed.
        megabytes = request.usage.megabytes if request.usage.is_external else _peak_megabytes()
        if seconds > self.timeout:
            reason = f"It took more than {self.timeout:g} s."
            yield Measurement(key=key, outcome="time-out", reason=reason)
            return
        yield Measurement(key=key, outcome="error", reason="Its suite could not be verified.")
        yield Deadline(max(self.timeout, _VERIFYING_SECONDS))
        verdict = judge(Goal(model, key.strength), tests, seeds, options.jobs)
        extra = set(map(tuple, self.added(model))).difference(test.codes for test in tests.tests)
        if self.keep:
            _save(model, tests, self.keep)
        yield Measurement(
            key=key,
            outcome=verdict.outcome,
            tests=len(tests.tests) + len(extra),
            seconds=seconds,
            megabytes=megabytes,
            minimal=isinstance(output, citengine.Suite) and output.minimal and not extra,
            reason=verdict.reason,
        )


def measurement_of(key: Key, ending: Ending) -> Measurement:
    latest: Measurement | None = ending.latest
    if latest is None:
        outcome = "time-out" if ending.timed_out else "error"
        return Measurement.model_validate(
            {"key": key, "outcome": outcome, "reason": ending.failure}
        )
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
