"""Speed and size beside PICT, on the same machine in the same run."""

import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

import citengine
from benchmarks import measuring
from benchmarks.measuring import Folder, Match, Strength


def pict(
    models: Folder,
    program: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="PICT itself.")],
    pict_models: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="The same models, as NAME.txt.")
    ],
    strength: Strength = 3,
    match: Match = ".*",
) -> None:
    """Build each suite at fast effort on one core, and then with PICT."""
    ours = theirs = 0.0
    print("model,tests,seconds,pict_tests,pict_seconds,times_faster")
    for path in measuring.model_files(models, match):
        suite, seconds = measuring.timed(path, strength, effort="fast", jobs=1)
        command = [str(program), str(pict_models / f"{path.stem}.txt"), f"/o:{strength}"]
        with TemporaryDirectory() as folder, (Path(folder) / "suite.tsv").open("wb") as file:
            started = time.perf_counter()
            subprocess.run(command, stdout=file, check=True)
            rival_seconds = time.perf_counter() - started
            report = citengine.verify(suite.model, file.name, strength)
        ours, theirs = ours + seconds, theirs + rival_seconds
        tests = report.tests if report.valid and report.complete else "wrong"
        times = f"{rival_seconds:.3f},{rival_seconds / seconds:.0f}"
        print(f"{path.stem},{len(suite)},{seconds:.3f},{tests},{times}", flush=True)
    if ours:
        print(f"# {ours:.2f} s against {theirs:.1f} s: {theirs / ours:.0f} times faster.")
