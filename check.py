"""Runs ruff, mypy, the import rules and the tests, after installing the tools into `.venv`."""

import argparse
import os
import subprocess

from start import ROOT, install, program, run

LINTERS = [["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"], ["lint-imports"]]
# Many tests wait for a server or a browser, so it takes three at a time to fill two cores.
TESTS = ["pytest", "--numprocesses", "3", "--dist", "loadfile", "--no-loadscope-reorder"]
QUICK = ["-m", "not slow", "--hypothesis-profile", "quick"]
WARM_UP = "import citengine; citengine.warm_up()"


def check() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--quick", action="store_true", help="run only the tests that are not slow")
    only.add_argument("--install", action="store_true", help="install the tools, and run nothing")
    options = parser.parse_args()

    # The tests start many processes, each of which would compile the source again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    install(dev=True)
    if options.install:
        return 0
    # Otherwise each process of the tests would compile the kernels for itself.
    with subprocess.Popen([str(program("python")), "-c", WARM_UP], cwd=ROOT):
        status = 0 if options.quick else first_failure(LINTERS)
    return status or first_failure([[*TESTS, *QUICK] if options.quick else TESTS])


def first_failure(commands: list[list[str]]) -> int:
    for name, *arguments in commands:
        print(subprocess.list2cmdline([name, *arguments]), flush=True)
        status = subprocess.call([str(program(name)), *arguments], cwd=ROOT)
        if status:
            return status
    return 0


if __name__ == "__main__":
    run(check)
