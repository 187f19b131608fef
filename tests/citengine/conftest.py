import sys

import dd
import dd.autoref
import pytest

from citengine.space import component, valid_space
from tests.citengine import faulty


@pytest.fixture(params=["cudd", "autoref", "sat"])
def back_end(request, monkeypatch):
    """Runs the test on each way of solving constraints."""
    if request.param == "sat":
        monkeypatch.setattr(component, "MOST_NODES", -1)
    elif request.param == "cudd":
        monkeypatch.setattr(dd, "BDD", pytest.importorskip("dd.cudd").BDD)
    else:
        monkeypatch.setattr(dd, "BDD", dd.autoref.BDD)
    valid_space.cache_clear()
    yield request.param
    valid_space.cache_clear()


@pytest.fixture
def pids(tmp_path, monkeypatch):
    """The file in which a generator under test records its processes."""
    monkeypatch.setenv("PIDS", str(tmp_path / "pids"))
    return tmp_path / "pids"


@pytest.fixture
def plugins(tmp_path, monkeypatch, pids):
    """Installs the generators in `faulty`, by their entry points, and returns their folder."""
    package = tmp_path / "site" / "faulty-1.0.dist-info"
    package.mkdir(parents=True)
    (package / "METADATA").write_text("Name: faulty\nVersion: 1.0\n")
    points = [f"{name} = {faulty.__name__}:{kind}" for name, kind in faulty.NAMES.items()]
    lines = ["[citengine.generators]", *points, "broken = no_such_module:Nothing"]
    (package / "entry_points.txt").write_text("\n".join(lines))
    monkeypatch.syspath_prepend(package.parent)
    return package.parent


@pytest.fixture
def declare(tmp_path, monkeypatch, pids):
    """Declares a shell script as an external program."""
    if sys.platform == "win32":
        pytest.skip("needs a shell")
    path = tmp_path / "generators.toml"
    path.touch()
    monkeypatch.setenv("CITENGINE_GENERATORS", str(path))

    def declare(name, script, settings=""):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
        path.write_text(f'{path.read_text()}[{name}]\ncommand = "./{name}"\n{settings}\n')

    return declare
