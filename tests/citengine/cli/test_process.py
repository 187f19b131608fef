"""What only a process of its own can show."""

import json
import os
import signal
import subprocess
import sys
from importlib.metadata import version
from itertools import combinations
from pathlib import Path

import psutil
import pytest

from citweb.load.installation import until

pytestmark = pytest.mark.slow

COMMAND = [sys.executable, "-m", "citengine"]

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's files and signals")


def citengine(*arguments, stdout=subprocess.PIPE, **environment):
    return subprocess.run(
        [*COMMAND, *arguments],
        stdout=stdout,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | environment,
        timeout=120,
    )


@pytest.mark.parametrize("arguments", [["--help"], ["check", "shop.ctw"]])
def test_checking_and_help_load_no_slow_library(arguments):
    done = citengine(*arguments, PYTHONPROFILEIMPORTTIME="1")
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert imported & {"typer", "numba", "django", "openpyxl"} == {"typer"}


@pytest.mark.parametrize("arguments", [["--help"], ["convert", "shop.ctw", "--to", "pict"]])
def test_a_command_that_solves_nothing_loads_no_solver(arguments):
    done = citengine(*arguments, PYTHONPROFILEIMPORTTIME="1")
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert imported & {"typer", "dd", "networkx", "pysat"} == {"typer"}


def test_streams_that_end_lines_as_windows_does_get_line_feeds():
    program = (
        "import sys; from citengine.cli import main\n"
        "for stream in sys.stdout, sys.stderr: stream.reconfigure(newline='\\r\\n')\n"
        "main()"
    )
    command = [sys.executable, "-c", program, "generate", "shop.ctw"]
    done = subprocess.run(command, capture_output=True, check=True, timeout=300)
    assert b"\n" in done.stdout
    assert b"\r" not in done.stdout + done.stderr


def test_messages_are_utf8_whatever_the_locale():
    assert "言語.ctw" in citengine("check", "言語.ctw", PYTHONIOENCODING="ascii").stderr


def test_output_is_utf8_whatever_the_locale(folder):
    (folder / "t.csv").write_text("言語,n\n日本語,1\nEnglish,2\n", "utf-8")
    assert (
        "言語 : { 日本語, English }" in citengine("draft", "t.csv", PYTHONIOENCODING="ascii").stdout
    )


def test_a_size_of_thousands_of_digits_is_printed_whole(folder):
    parameters = " ".join(f"p{p}: [1 .. 100]" for p in range(2200))
    (folder / "m.ctw").write_text(f"Model M Parameters: {parameters}")
    out = citengine("stats", "m.ctw", "-t", "1", "--json").stdout
    assert json.loads(out, parse_int=str)["size"] == "1" + "0" * 4400


@linux_only
def test_a_file_name_that_is_not_utf8_is_printed(folder):
    name = os.fsdecode(b"caf\xe9.ctw")
    (folder / "scripts.ctw").rename(name)
    done = citengine("check", name)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("caf")


@linux_only
def test_a_closed_pipe_ends_it_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = citengine("check", "scripts.ctw", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (-signal.SIGPIPE, "")


@linux_only
def test_a_full_disk_gets_a_message():
    with Path("/dev/full").open("w") as full:
        done = citengine("check", "scripts.ctw", stdout=full)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "No space left" in done.stderr


@linux_only
def test_ctrl_c_in_the_sat_solver_quits_quietly(folder):
    pigeons = [f"p{p}" for p in range(13)]
    parameters = " ".join(f"{name}: [1 .. 12]" for name in pigeons)
    constraints = " ".join(f"# {a} != {b} #" for a, b in combinations(pigeons, 2))
    (folder / "m.ctw").write_text(f"Model M Parameters: {parameters} Constraints: {constraints}")
    program = (
        "import signal\n"
        "from citengine import cli\n"
        "from citengine.space import component, sat\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "component.MOST_NODES, sat._SLICE, attempt = -1, 10_000, sat.Sat.attempt\n"
        "sat.Sat.attempt = lambda *given: print('solving') or attempt(*given)\n"
        "cli.main()"
    )
    command = [sys.executable, "-c", program, "check", "m.ctw"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"solving\n"
        solver = psutil.Process(process.pid)
        began = solver.cpu_times().user
        until(lambda: solver.cpu_times().user > began + 0.05)
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)


@pytest.mark.parametrize(
    ("number", "message"), [("2", "more than 2 parameters"), ("two", "must be a whole number")]
)
def test_the_environment_sets_a_limit(number, message):
    done = citengine("check", "shop.ctw", CITENGINE_MAX_PARAMETERS=number)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert message in done.stderr


@linux_only
@pytest.mark.parametrize(
    "line",
    [
        "convert shop.ctw --to pict -o old.txt",
        "draft shop-seeds.csv -o old.txt",
        "generate shop.ctw -o old.xlsx",
    ],
)
def test_a_file_that_does_not_fit_leaves_the_earlier_one_whole(folder, run, line):
    *_, name = arguments = line.split()
    assert run(line).status == 0
    earlier, files = (folder / name).read_bytes(), set(folder.iterdir())
    limited = (
        "import resource; from citengine.cli import main\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)); main()"
    )
    command = [sys.executable, "-B", "-c", limited, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 2
    assert done.stderr.endswith(f"{name}: cannot be written: File too large.\n")
    assert ((folder / name).read_bytes(), set(folder.iterdir())) == (earlier, files)


def test_the_version_is_printed(run):
    assert run("--version") == (0, f"citengine {version('citweb')}\n", "")


@linux_only
def test_a_closed_pipe_is_no_verdict_where_there_is_no_signal_for_it():
    program = "import signal; from citengine.cli import main; del signal.SIGPIPE; main()"
    command = [sys.executable, "-c", program, "check", "scripts.ctw"]
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, timeout=120)
    os.close(writing)
    assert (done.returncode, done.stderr) == (2, b"Input or output failed: Broken pipe.\n")
