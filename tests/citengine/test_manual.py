"""The engine's page says what the code does."""

import re
from pathlib import Path

import pytest
import typer

from citengine import cli, limits

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def test_the_python_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "shop.ctw").write_bytes((ROOT / "tests/cases/shop.ctw").read_bytes())
    exec(re.search(r"```python\n(.*?)```", page("engine"), re.DOTALL)[1], {})
    assert (tmp_path / "suite.xlsx").exists()


@pytest.mark.parametrize("command", ["generate", "verify", "stats"])
def test_every_option_is_documented(command):
    parameters = typer.main.get_command(cli.app).commands[command].params
    flags = [flag for parameter in parameters for flag in parameter.opts if flag.startswith("--")]
    assert flags
    assert [flag for flag in flags if flag not in page("engine")] == []


def test_every_limit_is_documented():
    rows = re.findall(r"^\| `([A-Z_]+)` \| ([0-9,]+) \|", page("limits"), re.MULTILINE)
    stated = [(name, f"{number:,}") for name, number in vars(limits).items() if name.isupper()]
    assert sorted(rows) == sorted(stated)
