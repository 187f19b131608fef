"""Follows docs/ci.md in a new repository, with its files and its commands as they are written."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from citengine import cli

PAGE = (Path(__file__).parent.parent / "docs/ci.md").read_text("utf-8")
# Each block, with the paragraph before it, which names its file.
BLOCKS = re.findall(r"([^\n]*)\n\n```(\w+)\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """A line's status and output. citengine runs in this process, which has loaded it."""
    monkeypatch.chdir(tmp_path)
    variables = {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "PYTHONDONTWRITEBYTECODE": "1",
        "GITHUB_OUTPUT": "outputs",
        "GIT_CONFIG_GLOBAL": os.devnull,
        "LC_ALL": "C.UTF-8",
    }
    for name, value in variables.items():
        monkeypatch.setenv(name, value)

    def run(line):
        if not line.startswith("citengine "):
            done = subprocess.run(["sh", "-c", line], capture_output=True, text=True, check=False)
            return done.returncode, done.stdout + done.stderr
        with pytest.raises(SystemExit) as ended:
            cli.run(shlex.split(line)[1:])
        return ended.value.code, "".join(capsys.readouterr())

    assert run("git init && git config user.name A && git config user.email a@example.org")[0] == 0
    return run


def patched(text, diff):
    old, new = (
        "".join(line[1:] for line in diff.splitlines(keepends=True) if line[0] != sign)
        for sign in "+-"
    )
    assert old in text
    return text.replace(old, new)


@pytest.mark.slow
@pytest.mark.posix
def test_the_page_leads_from_a_model_to_a_gate_and_a_cause(run):
    assert 2 * len(BLOCKS) == PAGE.count("```")
    for before, kind, text in BLOCKS:
        if kind == "console":
            for line, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", text, re.MULTILINE):
                status, output = run(line)
                assert bool(status) == line.endswith("# fails"), f"{line}\n{output}"
                assert [each for each in shown.splitlines() if each not in output] == [], output
        elif kind == "yaml":
            for line in re.findall(r"run: (?!pip)(.*)", text):
                status, output = run(line)
                assert status == 0, f"{line}\n{output}"
        else:
            path = Path(re.findall(r"`(\w+\.\w+)`", before)[0])
            path.write_text(patched(path.read_text(), text) if kind == "diff" else text)
    matrix = json.loads(Path("outputs").read_text().removeprefix("matrix="))
    assert all({"Test ID", "browser"} <= job.keys() for job in matrix["include"])
    assert "Edge" in {job["browser"] for job in matrix["include"]}
