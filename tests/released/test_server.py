"""A release's data folder opens whole on today's server, and so do its project files.

Pages may be reworded, so they are searched only for what the user stored.
"""

import csv
import json
import re
import shutil
import sqlite3
from contextlib import closing
from functools import cache
from html import unescape
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tests.released.driving import (
    PATIENCE_SECONDS,
    RUN_OPTIONS,
    TEXT_FORMATS,
    Project,
    Visitor,
    command,
    example_path,
    read_json,
    server,
    workbook_content,
)

pytestmark = pytest.mark.slow

ROLES = {
    "shop": {"owner": "own", "editor": "edit", "viewer": "view"},
    "disks": {"owner": "own", "editor": None, "viewer": None},
    "phones": {"owner": "view", "editor": "own", "viewer": None},
}
# One test hands "unowned" over and one changes "evolving". No test changes the others.
UNCHANGED = list(ROLES)
STRENGTH_LIMIT = 5


class Site:
    """A server on a copy of the release's data, beside what the release answered."""

    def __init__(self, release, data, address):
        self.release, self.data, self.address = release, data, address
        self.paths = read_json(release / "addresses.json")
        self.visitor = cache(lambda account: Visitor(address, account))

    def project(self, name, account="owner"):
        return Project(self.visitor(account), self.paths[name])

    def recorded(self, name, file="project.citweb"):
        return self.release / "projects" / name / file

    def content(self, name):
        return read_json(self.recorded(name))

    def suites(self, name):
        return [run for run in self.content(name)["runs"] if run["status"] == "done"]

    def tests(self, name, number):
        return rows_of(self.recorded(name, f"{number}.csv").read_bytes())


@pytest.fixture(scope="module")
def site(release, tmp_path_factory):
    """Every limit is set, so the server starts only if it knows them all."""
    data = tmp_path_factory.mktemp("released") / "data"
    shutil.copytree(release / "campaigns", data / "campaigns")
    with closing(sqlite3.connect(data / "citweb.sqlite3")) as database:
        database.executescript((release / "database.sql").read_bytes().decode())
    limits = read_json(release / "interface.json")["limits"]
    with server(data, **limits | {"CITENGINE_MAX_STRENGTH": STRENGTH_LIMIT}) as address:
        yield Site(release, data, address)


def rows_of(data):
    return list(csv.DictReader(data.decode("utf-8-sig").splitlines(keepends=True)))


def text_of(markup):
    return unescape(re.sub(r"<[^>]*>", " ", markup))


def lacks(page, wanted):
    """Those of the texts that the page neither shows, nor holds in a field or for its scripts."""
    markup = page.decode()
    scripts = re.findall(r'application/json"[^>]*>(.*?)</script>', markup, re.DOTALL)
    data = json.dumps([json.loads(each) for each in scripts])
    shown = unescape(markup) + text_of(markup)
    return [text for text in wanted if text not in shown and json.dumps(text)[1:-1] not in data]


def cells_of(seeds):
    return [cell for row in (seeds["header"], *seeds["rows"]) for cell in row]


def limited_to(new, old):
    """Leaves out the keys that a later version has added."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: limited_to(new[key], old[key]) for key in old if key in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(limited_to, new, old))
    return new


def assert_exports_as_recorded(site, name, project, but=()):
    old, new = site.content(name), project.exported()
    if new["version"] != old.pop("version"):
        # A later format may write a suite in its own way. The downloads hold its content.
        for run in old["runs"]:
            del run["suite"], run["checksum"]
    old = {key: old[key] for key in old if key not in but}
    assert limited_to(new, old) == old


def assert_downloads_as_recorded(site, name, project):
    for run in site.suites(name):
        number = run["number"]
        for format in TEXT_FORMATS:
            old = site.recorded(name, f"{number}.{format}").read_bytes()
            assert project.get(f"runs/{number}/suite.{format}").decode() == old.decode()
        old = read_json(site.recorded(name, f"{number}.xlsx.json"))
        new = workbook_content(project.get(f"runs/{number}/suite.xlsx"))
        assert new["tests"] == old["tests"]
        assert [sheet for sheet in new["sheets"] if sheet in old["sheets"]] == old["sheets"]


def test_a_wrong_password_is_refused(site):
    form = {"username": "viewer", "password": "not-the-password"}
    assert Visitor(site.address).ask("POST", "/sign-in/", form).path == "/sign-in/"


@pytest.mark.parametrize("name", UNCHANGED)
def test_people_sign_in_and_keep_their_roles(site, name):
    statuses = {
        "own": [200, 204, 200],
        "edit": [200, 204, 403],
        "view": [200, 403, 403],
        None: [404, 404, 404],
    }
    path, same_name = site.paths[name], {"name": site.content(name)["name"]}
    for account, role in ROLES[name].items():
        visitor = site.visitor(account)
        answers = [
            visitor.ask("GET", path),
            visitor.ask("POST", path + "rename/", same_name),
            visitor.ask("GET", path + "sharing/"),
        ]
        assert [answer.status for answer in answers] == statuses[role], account
        assert (path in visitor.get("/").decode()) == bool(role), account


@pytest.mark.parametrize("name", UNCHANGED)
def test_the_workspace_has_the_model_and_the_seeds(site, name):
    project, old = site.project(name), site.content(name)
    assert lacks(project.get(), [old["name"], old["model_text"], *cells_of(old["seeds"])]) == []
    assert project.get("model/file/").decode() == old["model_text"]
    problems = [problem["message"] for problem in old["runs"][-1]["problems"]]
    assert lacks(project.get("status/"), problems) == []


@pytest.mark.parametrize("name", UNCHANGED)
def test_the_suite_panel_shows_every_test_under_its_id(site, name):
    for run in site.suites(name):
        page = site.project(name).get(f"suite/?run={run['number']}")
        rows = [text_of(row) for row in re.findall(r"(?s)<tr\b.*?</tr>", page.decode())]
        for test in site.tests(name, run["number"]):
            # A download puts an apostrophe before what a spreadsheet would run.
            cells = [cell.removeprefix("'") for cell in test.values()]
            own = [row for row in rows if test["Test ID"] in row.split()]
            assert any(all(cell in row for cell in cells) for row in own), (run["number"], test)
        changes = [*run["suite"]["repairs"], *run["suite"]["dropped"]]
        assert lacks(page, [change["reason"] for change in changes]) == []


@pytest.mark.parametrize("name", UNCHANGED)
def test_the_coverage_panel_and_the_report_count_the_same(site, name):
    project = site.project(name)
    for run in site.suites(name):
        number = run["number"]
        old = read_json(site.recorded(name, f"{number}.json"))
        covered = f"{old['covered']:,}"
        for path in (f"coverage/?run={number}", f"coverage/review/?run={number}"):
            assert covered in text_of(project.get(path).decode()).split(), path
        report = project.get(f"runs/{number}/suite.html")
        ids = [test["Test ID"] for test in old["tests"]]
        assert {covered, *ids} <= set(text_of(report.decode()).split())
        assert lacks(report, [line.strip() for line in run["model_text"].splitlines()]) == []


@pytest.mark.parametrize("name", UNCHANGED)
def test_the_history_has_every_run_and_version(site, name):
    project, old = site.project(name), site.content(name)
    entries = {f"runs/{run['number']}/": run for run in old["runs"]}
    entries |= {f"versions/{version['revision']}/": version for version in old["versions"]}
    assert lacks(project.get("history/"), [project.path + path for path in entries]) == []
    for path, entry in entries.items():
        wanted = [entry.get("change", ""), *(p["message"] for p in entry.get("problems", []))]
        if entry["seeds"] != old["seeds"]:
            wanted += cells_of(entry["seeds"])
        lines = set(entry["model_text"].splitlines()) - set(old["model_text"].splitlines())
        assert lacks(project.get(path), [*wanted, *map(str.strip, lines)]) == [], path


@pytest.mark.parametrize("name", UNCHANGED)
def test_a_stored_project_downloads_and_exports_as_it_did(site, name):
    assert_downloads_as_recorded(site, name, site.project(name))
    assert_exports_as_recorded(site, name, site.project(name))


@pytest.mark.parametrize("name", [*UNCHANGED, "evolving", "unowned"])
def test_a_project_file_imports_whole(site, name):
    project = site.visitor("viewer").open("old.citweb", site.recorded(name).read_bytes())
    assert_downloads_as_recorded(site, name, project)
    # A name that is taken gets a number.
    assert project.exported()["name"].startswith(site.content(name)["name"])
    assert_exports_as_recorded(site, name, project, but=["name"])


def test_an_old_project_survives_being_exported_and_imported(site):
    exported = site.project("shop").get("project.citweb")
    assert_downloads_as_recorded(site, "shop", site.visitor("viewer").open("a.citweb", exported))


def test_a_project_without_an_owner_is_hidden_until_it_is_handed_over(site):
    project = site.project("unowned")
    assert project.visitor.ask("GET", project.path).status == 404
    command("citweb-manage", "handover", "owner", CITWEB_DATA_DIR=site.data)
    assert_exports_as_recorded(site, "unowned", project)
    assert_downloads_as_recorded(site, "unowned", project)
    assert lacks(project.get("status/"), [project.path + "runs/3/retry/"]) == []
    assert lacks(project.get("history/"), [f"{project.path}runs/{n}/" for n in (1, 2, 3)]) == []


def test_an_old_suite_is_updated_and_keeps_its_ids(site):
    project, stored = site.project("evolving"), site.content("evolving")
    project.save_model(stored["model_text"].replace("f: [1 .. 3]", "f: [1 .. 4]"))
    number = project.run("runs/1/update/")["number"]
    old, new = site.tests("evolving", 1), rows_of(project.get(f"runs/{number}/suite.csv"))
    assert new[: len(old)] == old
    added = [int(test["Test ID"].removeprefix("T")) for test in new[len(old) :]]
    assert min(added) > stored["last_test_id"]


def test_a_campaign_shows_its_report_to_its_owner_alone(site):
    owner, path = site.visitor("owner"), site.paths["campaign"]
    old = (site.release / "campaign.csv").read_bytes()
    assert lacks(owner.get("/benchmarks/"), [path, "Two generators"]) == []
    assert lacks(owner.get(path), ["Two generators"]) == []
    assert owner.get(path + "report.csv") == old
    for page in ("findings/", "report.html"):
        assert lacks(owner.get(path + page), ["Evolving", "default", "pmedici", "Record"]) == []
    assert site.visitor("editor").ask("GET", path).status == 404


def test_the_server_obeys_a_limit(site):
    project = site.visitor("viewer").open("a.pict", b"a: 1, 2\nb: 1, 2\n")
    form = RUN_OPTIONS | {"revision": project.revision(), "strength": STRENGTH_LIMIT + 1}
    assert project.visitor.ask("POST", project.path + "runs/", form).status == 422
    assert project.run(strength=STRENGTH_LIMIT)["strength"] == STRENGTH_LIMIT


def address_of(site, route):
    project, campaign = (site.paths[name].split("/")[2] for name in ("shop", "campaign"))
    return example_path(route, project_id=project, campaign_id=campaign)


def test_routes_keep_their_methods(site):
    for route, old in read_json(site.release / "interface.json")["routes"].items():
        assert old["methods"], route
        methods = site.visitor("owner").methods(address_of(site, route))
        assert set(old["methods"]) <= set(methods), route


def test_sockets_open(site):
    handshake = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
        "Origin": site.address.rstrip("/"),
        "Cookie": site.visitor("owner").cookie_header(),
    }
    routes, host = read_json(site.release / "interface.json")["sockets"], urlsplit(site.address)
    assert routes
    for route in routes:
        with closing(HTTPConnection(host.netloc, timeout=PATIENCE_SECONDS)) as connection:
            connection.request("GET", address_of(site, route), headers=handshake)
            assert connection.getresponse().status == 101, route
