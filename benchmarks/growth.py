"""How time and memory grow with the parameters and with the seeds."""

import random
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import citengine
from benchmarks.measuring import peak_megabytes

_VALUES = 4
# Parameters and seeds.
_CASES = ((20, 0), (200, 0), (2000, 0), (50, 500), (50, 5_000), (50, 50_000))


def growth() -> None:
    """Build pairwise suites at ten times the parameters, and ten times the seeds."""
    print("parameters,seeds,tests,seconds,megabytes_added")
    # A process for each, as peak memory never falls.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for case in _CASES:
            print(*case, *pool.submit(_measure, *case).result(), sep=",", flush=True)


def _measure(parameters: int, seeds: int) -> tuple[int, float, int]:
    """One constraint for every five parameters. Seeds state a random half of their cells."""
    citengine.warm_up()
    declarations = " ".join(f"p{n}: [1 .. {_VALUES}]" for n in range(parameters))
    constraints = " ".join(f"# p{n} = 1 => p{n + 1} != 2 #" for n in range(0, parameters, 5))
    chance = random.Random(0)
    tests = [
        {f"p{n}": chance.randint(1, _VALUES) for n in range(parameters) if chance.random() < 0.5}
        for _ in range(seeds)
    ]
    before, started = peak_megabytes(), time.perf_counter()
    model = citengine.parse_model(f"Model M Parameters: {declarations} Constraints: {constraints}")
    suite = citengine.generate(model, seeds=tests, effort="fast", jobs=1)
    return len(suite), round(time.perf_counter() - started, 2), peak_megabytes() - before
