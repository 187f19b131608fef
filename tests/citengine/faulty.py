"""Generators that go wrong in each way, as a researcher's package would declare them."""

import os
import signal
import subprocess
import sys
import time
from itertools import product
from pathlib import Path

import psutil

import citengine
from citengine.generators import Generator, UnsupportedError


def every_test(model):
    rows = product(*(parameter.values for parameter in model.parameters))
    return [dict(zip(model.names, row, strict=True)) for row in rows]


class Invalid(Generator):
    def generate(self, request):
        return every_test(request.model)


class Exhaustive(Generator):
    def generate(self, request):
        tests = every_test(request.model)
        invalid = {test.index for test in citengine.verify(request.model, tests).invalid_tests}
        return [test for index, test in enumerate(tests) if index not in invalid]


class Incomplete(Exhaustive):
    def generate(self, request):
        return super().generate(request)[:2]


class Forgetful(Generator):
    """It takes seeds, and ignores them."""

    takes = ("constraints", "seeds")

    def generate(self, request):
        return list(citengine.generate(request.model, request.strength, effort="fast"))


class Hanging(Generator):
    """Its helper leaves the process group. It says who they are in the file that PIDS names."""

    def generate(self, request):
        helper = subprocess.Popen(["sleep", "600"], start_new_session=True)
        Path(os.environ["PIDS"]).write_text(f"{os.getpid()} {helper.pid}\n")
        time.sleep(600)


class Raising(Generator):
    def generate(self, request):
        raise ZeroDivisionError("a bug")


class Crashing(Generator):
    def generate(self, request):
        os.kill(os.getpid(), signal.SIGKILL)


class Greedy(Generator):
    def generate(self, request):
        hoard = b"x" * (psutil.Process().memory_info().rss + 300_000_000)
        time.sleep(600)
        return hoard


class Chatty(Exhaustive):
    def generate(self, request):
        print("x" * 5_000_000, file=sys.stderr)
        os.write(1, b"x" * 5_000_000)
        return super().generate(request)


class Fussy(Generator):
    def generate(self, request):
        raise UnsupportedError("It has no arithmetic.")


NAMES = {
    kind.__name__.lower(): kind.__name__
    for kind in list(globals().values())
    if isinstance(kind, type) and kind.__module__ == __name__
}


def survivors(pids_file):
    """Those of the recorded processes that are still alive after a moment."""
    pids = [int(word) for word in pids_file.read_text().split()]
    assert pids

    def alive(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    for _ in range(100):
        if not (pids := list(filter(alive, pids))):
            break
        time.sleep(0.05)
    return pids
