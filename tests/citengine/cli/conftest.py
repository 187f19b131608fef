import shutil
from pathlib import Path
from typing import NamedTuple

import pytest

from citengine import cli


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The working folder, with a copy of the cases."""
    shutil.copytree(Path(__file__).parents[2] / "cases", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def run(capsys):
    """Runs a command line in this process."""

    def run(line):
        with pytest.raises(SystemExit) as ended:
            cli.run(line.split())
        return Outcome(ended.value.code, *capsys.readouterr())

    return run
