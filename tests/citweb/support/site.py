import os
import re

import psutil
import pytest

from citweb.load.benchmark import MODEL
from citweb.load.installation import has_services, installation, until
from citweb.load.visitor import Visitor


class Site:
    """A real installation, with one person signed in."""

    def __init__(self, installed, team):
        self.installed = installed
        if team:
            installed.postgres()
            self.redis = installed.redis()
        installed.add_users(["owner"])
        self.server = installed.server()
        self.workers = [installed.worker(), installed.worker()] if team else []
        self.server.wait()
        self.visitor = Visitor(installed.url, "owner")
        self.visitor.wait_for_engine(self.visitor.new_project())
        for worker in self.workers:
            worker.wait()

    def restart(self):
        self.server.kill()
        self.server = self.installed.server()
        self.server.wait()

    def long_run(self):
        """The address of a project whose run is shrinking, and would go on for ten minutes."""
        project = self.visitor.new_project(MODEL)
        self.visitor.start_run(project, 2, effort="timed", time_limit=600)
        self.until_shrinking(project)
        return project

    def until_shrinking(self, project):
        until(lambda: "Stop and keep" in self.visitor.read(project + "status/"))

    def ending(self, project):
        until(lambda: self.visitor.status(project) not in ("queued", "running"))
        return self.visitor.status(project)

    def quick_run(self):
        self.visitor.start_run(project := self.visitor.new_project(), 1)
        return self.ending(project)

    def logs(self):
        return "".join(service.log.read_text() for service in self.installed.services)

    def latest_runner(self):
        """The process that took the last run, by the logs."""
        starts = re.findall(r"^(.*) INFO .* starts in process (\d+)", self.logs(), re.MULTILINE)
        return psutil.Process(int(max(starts)[1]))


def running_site(team, **variables):
    with installation(CITWEB_VERBOSE="true", **variables) as installed:
        yield (site := Site(installed, team))
        assert "Internal Server Error" not in site.logs(), site.logs()


@pytest.fixture(scope="module")
def local():
    yield from running_site(team=False, CITWEB_WORKERS="1")


@pytest.fixture(scope="module")
def celery():
    if not has_services():
        reason = "The tests through Celery need PostgreSQL's and Redis's servers to be installed."
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    yield from running_site(team=True, CITENGINE_MAX_SILENT_WORKER_SECONDS="3")


@pytest.fixture(params=["local", "celery"])
def site(request):
    return request.getfixturevalue(request.param)
