"""The two seeding scenarios of Bombarda and Gargantini (2023), beside their Table II."""

import random
from pathlib import Path
from statistics import geometric_mean
from typing import Annotated

import typer

import citengine
from benchmarks import measuring
from benchmarks.measuring import Folder, Match


def scenarios(
    models: Folder,
    results: Annotated[
        Path, typer.Argument(exists=True, help="A CSV of model, scenario, tool and tests.")
    ],
    match: Match = ".*",
    jobs: int = 1,
) -> None:
    """Complete a random half of a built suite (TSCP), and raise strength 2 to 3 (SINC)."""
    theirs = {
        (row["model"], row["scenario"]): float(row["tests"])
        for row in measuring.published(results)
        if row["tool"] == "pMEDICI+"
    }
    paths = list(filter(measuring.is_well_formed, measuring.model_files(models, match)))
    print("model,scenario,seeds,tests,seconds,published_tests")
    for scenario, strength, seeds_for in (("tscp", 2, _half_built), ("sinc", 3, _pairwise)):
        ratios, longest = [], 0.0
        for path in paths:
            seeds = seeds_for(citengine.load_model(path))
            suite, seconds = measuring.timed(path, strength, seeds=seeds, jobs=jobs)
            longest = max(longest, seconds)
            if rival := theirs.get((path.stem, scenario)):
                ratios.append(len(suite) / rival)
            cells = (path.stem, scenario, len(seeds), len(suite), f"{seconds:.3f}", rival or "")
            print(*cells, sep=",", flush=True)
        if ratios:
            print(
                f"# {scenario}: {geometric_mean(ratios):.3f} of pMEDICI+ on {len(ratios)} models, "
                f"larger on {sum(r > 1 for r in ratios)}. Longest of {len(paths)}: {longest:.1f} s."
            )


def _half_built(model: citengine.Model) -> list[dict[str, object]]:
    tests = [dict[str, object](test) for test in citengine.generate(model, effort="fast")]
    return random.Random(0).sample(tests, len(tests) // 2)


def _pairwise(model: citengine.Model) -> list[dict[str, object]]:
    return [dict[str, object](test) for test in citengine.generate(model)]
