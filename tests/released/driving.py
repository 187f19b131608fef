"""Uses citweb from outside, as a person or a script does. It imports nothing of the project."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from http.cookiejar import CookieJar
from io import BytesIO
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener
from uuid import UUID

import openpyxl
import psutil

# Long enough to compile the kernels on a busy machine.
PATIENCE_SECONDS = 600
COMMANDS = {
    "citengine": "from citengine.cli import main; main()",
    "citweb": "from citweb.cli import main; main()",
    "citweb-manage": "from citweb.cli import manage; manage()",
}
TEXT_FORMATS = ("csv", "tsv", "json", "md")
RUN_OPTIONS = {"strength": 2, "effort": "normal", "on_conflict": "repair", "random_seed": 0}
ROUTE_ARGUMENTS = {
    "project_id": UUID(int=1),
    "campaign_id": UUID(int=2),
    "number": 3,
    "revision": 4,
    "extension": "csv",
    "key": "key",
    "slug": "slug",
}


def password_of(account):
    return f"a-password-for-tests-{len(account)}"


def read_json(path):
    return json.loads(path.read_bytes())


def wait_for(find, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        if found := find():
            return found
        time.sleep(0.05)
    raise TimeoutError(f"Gave up waiting for {what}.")


def _environment(variables):
    """The caller's own settings could point at a real database."""
    ours = ("CITWEB_", "CITENGINE_", "DJANGO_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {name: str(value) for name, value in variables.items()}


def python(*arguments, stdin="", status=0, **variables):
    """The standard output. With -P, the current folder cannot stand in for the installation."""
    done = subprocess.run(
        [sys.executable, "-P", *map(str, arguments)],
        input=stdin,
        env=_environment(variables),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=PATIENCE_SECONDS,
    )
    assert done.returncode == status, done.stderr
    return done.stdout


def command(name, *arguments, **options):
    return python("-c", COMMANDS[name], *arguments, **options)


@contextmanager
def server(data, **variables):
    """Gives the address of a server on the data folder."""
    log = data.with_suffix(".log")
    arguments = ["--no-browser", "--port", "0", "--data-dir", str(data)]
    with log.open("wb") as output:
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", COMMANDS["citweb"], *arguments],
            env=_environment(variables),
            stdout=output,
            stderr=output,
        )

    def address():
        said = log.read_text(errors="replace")
        assert process.poll() is None, said
        return re.search(r"http://127\.0\.0\.1:\d+/", said)

    try:
        yield wait_for(address, "the server to start")[0]
    finally:
        _stop(process)


def _stop(process):
    if process.poll() is not None:
        return
    # On Windows, a server that is terminated has no chance to stop its workers.
    workers = psutil.Process(process.pid).children(recursive=True)
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(10)
    for each in (process, *workers):
        with suppress(psutil.NoSuchProcess):
            each.kill()
    process.wait()


class Answer(NamedTuple):
    status: int
    path: str
    headers: object
    body: bytes


class Visitor:
    """A browser, with its cookies. `get` and `post` insist on success, and `ask` does not."""

    def __init__(self, address, account=None):
        self.address, self._cookies = address, CookieJar()
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self._cookies))
        # Its form sets the CSRF cookie. Without accounts it leads to the home page, which does too.
        self.get("/sign-in/")
        if account:
            form = {"username": account, "password": password_of(account)}
            assert self.post("/sign-in/", form).path == "/", f"{account} cannot sign in."

    def ask(self, method, path, body=None, headers=()):
        token = next((each.value for each in self._cookies if "csrf" in each.name), "")
        if isinstance(body, dict):
            body = urlencode(body, doseq=True).encode()
        headers = {"X-CSRFToken": token, **dict(headers)}
        request = Request(urljoin(self.address, path), body, headers, method=method)
        try:
            response = self._opener.open(request, timeout=PATIENCE_SECONDS)
        except HTTPError as refusal:
            response = refusal
        with response:
            path = urlsplit(response.url).path
            return Answer(response.status, path, response.headers, response.read())

    def get(self, path):
        return self._succeed("GET", path).body

    def post(self, path, body=b"", content_type="application/x-www-form-urlencoded"):
        return self._succeed("POST", path, body, {"Content-Type": content_type})

    def upload(self, path, field, name, data):
        head = f'--part\r\nContent-Disposition: form-data; name="{field}"; filename="{name}"'
        body = f"{head}\r\n\r\n".encode() + data + b"\r\n--part--\r\n"
        return self.post(path, body, "multipart/form-data; boundary=part")

    def open(self, name, data):
        """Makes a project of a model or a project file."""
        return Project(self, self.upload("/projects/open/", "file", name, data).path)

    def cookie_header(self):
        return "; ".join(f"{each.name}={each.value}" for each in self._cookies)

    def methods(self, path):
        allowed = self.ask("OPTIONS", path).headers.get("Allow", "")
        # Django's generic views take these two without being asked to.
        return sorted(set(re.findall(r"\w+", allowed)) - {"OPTIONS", "PUT"})

    def _succeed(self, method, path, *rest):
        answer = self.ask(method, path, *rest)
        assert answer.status < 300, f"{method} {path}: {answer.status} {answer.body[:500]}"
        return answer


class Project(NamedTuple):
    visitor: Visitor
    path: str

    def get(self, path=""):
        return self.visitor.get(self.path + path)

    def exported(self):
        return json.loads(self.get("project.citweb"))

    def revision(self):
        return json.loads(self.get("revision/"))["revision"]

    def post(self, path, **form):
        return self.visitor.post(self.path + path, {"revision": self.revision(), **form})

    def save_model(self, text):
        path = f"{self.path}model/?revision={self.revision()}"
        self.visitor.post(path, text.encode(), "text/plain")

    def save_seeds(self, header, *rows):
        path = f"{self.path}seeds/?revision={self.revision()}"
        body = json.dumps({"header": header, "rows": rows}).encode()
        self.visitor.post(path, body, "application/json")

    def start(self, path="runs/", **options):
        self.post(path, **RUN_OPTIONS | options)

    def ended_run(self):
        """The latest run, or None while it lasts: a project file then calls it interrupted."""
        run = self.exported()["runs"][-1]
        return None if run["status"] == "interrupted" else run

    def run(self, path="runs/", ending="done", **options):
        self.start(path, **options)
        run = wait_for(self.ended_run, "a run to end")
        assert run["status"] == ending, run["problems"]
        return run


def workbook_content(data):
    """The sheets' names, and each row of tests as `repr` gives it, which tells 1 from True."""
    book = openpyxl.load_workbook(BytesIO(data))
    return {"sheets": book.sheetnames, "tests": [repr(row) for row in book["Tests"].values]}


def example_path(route, **chosen):
    """An address that fits a route such as `runs/<int:number>/`."""
    arguments = ROUTE_ARGUMENTS | chosen
    return "/" + re.sub(r"<\w+:(\w+)>", lambda match: str(arguments[match[1]]), route)


def json_outputs(model, suite):
    """The keys in each command's `--json`, with a nested one as `curves.strength`."""
    lines = {
        "stats": (0, [model]),
        "verify": (1, [model, suite]),
        "coverage": (0, [model, suite]),
    }
    return {
        name: sorted(_keys(json.loads(command("citengine", name, *rest, "--json", status=status))))
        for name, (status, rest) in lines.items()
    }


def _keys(output):
    keys = set(output)
    for key in keys & {"invalid_tests", "curves", "weakest"}:
        keys |= {f"{key}.{inner}" for inner in output[key][0]}
    return keys
