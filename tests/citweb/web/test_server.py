"""The server as a process. Its workers share its output, which ends only when all have exited."""

import json
import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

import citweb
from citweb.examples import starter_model
from citweb.load.installation import free_port, until
from citweb.load.visitor import Visitor

pytestmark = [pytest.mark.slow, pytest.mark.posix]

PATIENCE = 120
MANAGE = Path(citweb.__file__).parent.parent / "manage.py"
# In the server, though not in its workers, importing these fails.
BARRED = "import sys; sys.modules.update(numba=None, dd=None, pysat=None)"
CITWEB = ["-c", f"{BARRED}; from citweb.cli import main; main()", "--no-browser"]


@contextmanager
def running(data, *arguments, **variables):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("CITWEB_", "DJANGO_"))}
    with subprocess.Popen(
        [sys.executable, *arguments],
        env=inherited | {"CITWEB_DATA_DIR": str(data), "CITWEB_WORKERS": "1"} | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        # A shell makes its background jobs ignore Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def visit(process):
    line = process.stdout.readline()
    assert "is running at" in line, line + process.stdout.read()
    return Visitor(line.split()[-1])


def last_words(process):
    return process.communicate(timeout=PATIENCE)[0]


def test_the_server_needs_no_solver_and_ctrl_c_leaves_no_process(tmp_path):
    with running(tmp_path, *CITWEB, "--port", "0") as process:
        visitor, text = visit(process), starter_model()
        project = visitor.new_project()
        for check in ("syntax", "meaning"):
            assert json.loads(visitor.read(f"{project}model/{check}/", text))["problems"] == []
        assert "At least 11" in visitor.read(project + "model/measures/", text)
        options = "revision=1&strength=2&effort=fast&on_conflict=repair&random_seed=0"
        visitor.read(f"{project}runs/?revision=1", options)
        until(lambda: visitor.status(project) == "done")
        for path in ("", "suite/", "coverage/", "runs/1/suite.xlsx"):
            assert visitor.read(project + path)
        assert "Safari" in visitor.read(project + "runs/1/suite.csv")

        with pytest.raises(HTTPError) as missing:
            visitor.read(visitor.home + "nowhere/")
        with missing.value as page:
            assert b"DEBUG" not in page.read()

        with running(tmp_path, *CITWEB, "--port", "0") as second:
            assert "another citweb is using" in last_words(second)
            assert second.returncode == 2

        os.killpg(process.pid, signal.SIGINT)
        assert "Traceback" not in last_words(process)
        assert process.returncode == 0


@pytest.mark.parametrize("how", ["SIGTERM", "SIGKILL"])
def test_workers_end_with_the_server(tmp_path, how):
    with running(tmp_path, *CITWEB, "--port", "0") as process:
        visitor = visit(process)
        assert "problems" in visitor.read(visitor.new_project() + "model/meaning/", "")
        process.send_signal(signal.Signals[how])
        assert "Traceback" not in last_words(process)


def test_the_server_stops_in_the_midst_of_requests(tmp_path):
    with running(tmp_path, *CITWEB, "--port", "0") as process, ThreadPoolExecutor(6) as pool:
        url, answers = process.stdout.readline().split()[-1], []

        def keep_asking():
            with suppress(OSError, HTTPException):
                while True:
                    with urlopen(url + "api/projects", timeout=PATIENCE) as answer:
                        answers.append(answer.read())

        for _ in range(6):
            pool.submit(keep_asking)
        try:
            until(lambda: len(answers) > 30)
        finally:
            process.terminate()
        assert "Traceback" not in last_words(process)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=lambda how: how.name)
def test_runserver_serves_with_workers_and_leaves_no_process(tmp_path, how):
    with running(tmp_path, MANAGE, "runserver", free_port()) as process:
        visitor = visit(process)
        assert "problems" in visitor.read(visitor.new_project() + "model/meaning/", "")
        # A terminal sends Ctrl-C to every process of the job.
        (os.killpg if how == signal.SIGINT else os.kill)(process.pid, how)
        last_words(process)


def test_a_taken_port_is_explained(tmp_path):
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        running(tmp_path, *CITWEB, "--port", str(taken.getsockname()[1])) as process,
    ):
        output = last_words(process)
    assert (process.returncode, "Traceback" in output) == (2, False)
    assert "Choose another port" in output


def test_a_mistyped_limit_is_explained(tmp_path):
    with running(tmp_path, *CITWEB, "--port", "0", CITENGINE_MAX_QUEUED_RUN="5") as process:
        output = last_words(process)
    assert (process.returncode, "Traceback" in output) == (2, False)
    assert "Did you mean 'QUEUED_RUNS'?" in output


def test_a_damaged_database_is_explained_and_left_alone(tmp_path):
    (database := tmp_path / "citweb.sqlite3").write_text("not a database" * 100)
    with running(tmp_path, *CITWEB, "--port", "0") as process:
        assert "is unusable" in last_words(process)
    assert database.read_text() == "not a database" * 100


@pytest.mark.parametrize("command", [CITWEB, [MANAGE, "adduser", "owner"]], ids=["serve", "manage"])
def test_an_empty_database_is_not_taken_for_a_new_one(tmp_path, command):
    (database := tmp_path / "citweb.sqlite3").touch()
    with running(tmp_path, *command) as process:
        output = last_words(process)
    assert ("is empty" in output, "Traceback" in output) == (True, False)
    assert process.returncode != 0
    assert not database.read_bytes()


def test_an_unusable_setting_is_explained(tmp_path):
    with running(tmp_path, *CITWEB, "--port", "0", CITWEB_WORKERS="many") as process:
        assert last_words(process).startswith("citweb cannot start: CITWEB_WORKERS")
