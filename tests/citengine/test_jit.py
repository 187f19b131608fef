"""The cache of kernels, shown on a tiny one, and the warm-up."""

import errno
import os
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path
from unittest.mock import Mock

import numba
import numpy as np
import pytest

from citengine import jit

pytestmark = pytest.mark.slow

KERNEL = """
from citengine.jit import kernel
from tiny_constants import EXTRA
from tiny_step import scaled

@kernel
def first(pair):
    return scaled(pair.left) + EXTRA
"""
FILES = {
    "tiny": KERNEL,
    "tiny_step": "from citengine.jit import step\nfrom tiny_inner import factor\n"
    "@step\ndef scaled(n): return n * factor()",
    "tiny_inner": "from citengine.jit import step\n@step\ndef factor(): return 10",
    "tiny_constants": "import collections\nEXTRA = 1\n"
    "Pair = collections.namedtuple('Pair', 'left right')",
}
CALL = "import tiny, tiny_constants as c; print(tiny.first(c.Pair(2, 3)))"


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Imports the tiny kernel afresh, as a new process would, and calls it."""
    for name, text in FILES.items():
        (tmp_path / f"{name}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(jit, "__file__", str(tmp_path / "installed" / "jit.py"))

    def forget():
        jit._file_digest.cache_clear()
        for name in FILES:
            sys.modules.pop(name, None)

    def start():
        forget()
        kernel = import_module("tiny").first
        answer = kernel(import_module("tiny_constants").Pair(2, 3))
        (dispatcher,) = kernel.compiled.values()
        return answer, "loaded" if dispatcher.stats.cache_hits else "compiled"

    yield start
    forget()


def test_a_kernel_is_compiled_once_into_the_folder_that_the_user_chose(start, tmp_path):
    assert [start(), start()] == [(21, "compiled"), (21, "loaded")]
    (index,) = tmp_path.rglob("*.nbi")
    assert index.is_relative_to(tmp_path / "cache" / "citengine")
    assert numba.config.CACHE_DIR == str(tmp_path / "cache")  # noqa: SIM300


@pytest.mark.skipif(sys.platform != "linux", reason="the variable is Linux's")
def test_by_default_it_is_in_the_users_cache_and_other_packages_are_not(
    start, tmp_path, monkeypatch
):
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))
    start()
    (index,) = tmp_path.rglob("*.nbi")
    assert index.is_relative_to(tmp_path / "home" / "citengine")
    theirs = numba.njit(cache=True)(import_module("tiny_inner").factor)
    assert Path(theirs.stats.cache_path) == tmp_path / "__pycache__"


@pytest.mark.parametrize(
    ("name", "old", "new", "answer"),
    [
        ("tiny", "+ EXTRA", "- EXTRA", 19),
        ("tiny_step", "n *", "n +", 13),
        ("tiny_inner", "10", "20", 41),
        ("tiny_constants", "= 1", "= 5", 25),
        ("tiny_constants", "left right", "right left", 31),
    ],
)
def test_a_change_in_anything_that_it_uses_compiles_it_again(
    start, tmp_path, name, old, new, answer
):
    start()
    (tmp_path / f"{name}.py").write_text(FILES[name].replace(old, new))
    assert start() == (answer, "compiled")


def test_it_is_compiled_for_each_type_of_argument(start):
    start()
    kernel, pair = sys.modules["tiny"].first, sys.modules["tiny_constants"].Pair
    assert [kernel(pair(0.25, 0)), kernel(pair(3, 0))] == [3.5, 31]


def test_a_scalar_is_never_cast_to_the_type_of_an_earlier_one(start):
    start()
    kernel = jit.kernel(sys.modules["tiny_step"].scaled)
    assert [kernel(n) for n in (np.int16(1), 70_000, 0.25)] == [10, 700_000, 2.5]


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda data: data[: len(data) // 2], lambda data: b"garbage" + data[::-1]],
    ids=["empty", "truncated", "garbage"],
)
def test_a_damaged_cache_is_replaced(start, tmp_path, files, damage):
    start()
    (path,) = tmp_path.rglob(files)
    path.write_bytes(damage(path.read_bytes()))
    assert [start(), start()] == [(21, "compiled"), (21, "loaded")]


def test_several_processes_may_meet_the_damage_at_once(start, tmp_path):
    start()
    next(tmp_path.rglob("*.nbi")).write_bytes(b"")
    command = [sys.executable, "-Bc", f"import tiny; print(flush=True); input(); {CALL}"]
    options = {
        "cwd": tmp_path,
        "env": os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")},
        "text": True,
        **dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE),
    }
    processes = [subprocess.Popen(command, **options) for _ in range(3)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        print(file=process.stdin, flush=True)
    assert [process.communicate(timeout=120) for process in processes] == [("21\n", "")] * 3
    assert start()[0] == 21
    assert start() == (21, "loaded")


def test_a_full_disk_costs_only_the_cache(start, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", Mock(side_effect=OSError(errno.ENOSPC, "No space left")))
        assert start() == (21, "compiled")
    assert not list(tmp_path.rglob("*.nb*"))
    assert [start(), start()] == [(21, "compiled"), (21, "loaded")]


def test_an_account_that_has_no_home_gets_a_cache(start, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    monkeypatch.setattr(jit, "user_cache_path", Mock(side_effect=RuntimeError))
    assert [start(), start()] == [(21, "compiled"), (21, "loaded")]


def test_if_its_folder_cannot_be_made_it_is_cached_in_the_installation(start, tmp_path):
    # No folder can be made below a file, even by root.
    (tmp_path / "cache").touch()
    assert [start(), start()] == [(21, "compiled"), (21, "loaded")]
    assert next(tmp_path.rglob("*.nbi")).is_relative_to(tmp_path / "installed")


@pytest.mark.parametrize("others", [[], ["__pycache__", "home"]])
def test_it_runs_where_no_cache_can_be_written(start, tmp_path, monkeypatch, others):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))
    for name in ("cache", "installed", *others):
        (tmp_path / name).touch()
    assert [start(), start()] == [(21, "compiled")] * 2


def test_only_folders_that_are_long_unused_are_removed(start, tmp_path):
    start()
    (own,) = (tmp_path / "cache" / "citengine" / "kernels").iterdir()
    old, recent = own.with_name("old"), own.with_name("recent")
    for folder, days in ((own, 40), (old, 40), (recent, 20)):
        folder.mkdir(exist_ok=True)
        os.utime(folder, (time.time() - days * 24 * 3600,) * 2)
    assert start() == (21, "loaded")
    assert set(own.parent.iterdir()) == {own, recent}


def test_kernels_are_compiled_without_reference_counting(start):
    """It rests on a private option of numba's. Allocating is what needs the counts."""

    @jit.kernel
    def allocating(length):
        return len(np.zeros(length))

    with pytest.raises(Exception, match=r"NRT required but not enabled|Only accept returning"):
        allocating(3)


def test_trailing_zeros_are_counted_in_a_whole_word(start):
    @jit.kernel
    def count(word):
        return jit.trailing_zeros(word)

    assert [count(np.uint64(word)) for word in (1, 12, 2**63, 0)] == [0, 2, 63, 64]


AFTER_WARM_UP = """
import gc, importlib, pkgutil, citengine
from citengine import coverage, exports, jit

citengine.warm_up()
for package in ("analysis", "generation", "seeds", "space"):
    path = importlib.import_module(f"citengine.{package}").__path__
    for module in pkgutil.walk_packages(path, f"citengine.{package}."):
        importlib.import_module(module.name)
kernels = [item for item in gc.get_objects() if isinstance(item, jit.Kernel)]
print({len(kernel.compiled) for kernel in kernels})

for text in (
    "a: 1, 2",
    "a: 1, 2, 3\\nb: 1, 2, 3\\nc: 1, 2, 3\\nd: 1, 2, 3",
    "a: 1 (5), 2, ~0\\nb: 1, 2, 3\\nc: x, y\\nd: x, y, z\\ne: x, y\\n{ b, c, d } @ 3\\n"
    "IF [b] = 1 THEN [c] = \\"x\\";",
):
    model, seeds = citengine.parse_model(text), [{"a": 1}, {"a": 7}]
    citengine.check(model)
    citengine.review_seeds(model, seeds)
    for strength in (1, 2, 3):
        citengine.stats(model, strength)
        citengine.seed_coverage(model, seeds, strength)
        citengine.generate(model, strength, time_limit=0.05)
        suite = citengine.generate(model, strength, seeds=seeds, dont_care=True, effort="fast")
        citengine.update(model, model, citengine.shrink(suite))
        coverage.missing_tuples(coverage.review(model, coverage.cut(suite, tests=1)), value="2")
        coverage.review(model, [], strength)
    for extension in ("csv", "html", "xlsx"):
        exports.save(suite, f"suite.{extension}")
print({len(kernel.compiled) for kernel in kernels})
"""


def test_nothing_is_left_to_compile_after_the_warm_up(tmp_path):
    command = [sys.executable, "-c", AFTER_WARM_UP]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert (done.stdout, done.stderr) == ("{1}\n{1}\n", "")
