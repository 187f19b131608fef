"""A project that is worked on through real requests. The workers' jobs are done on the spot."""

import csv
import io
import pickle
import re
from html import unescape
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import strip_tags

from citweb import workers
from citweb.examples import EXAMPLES
from citweb.models import Project
from citweb.runs import tasks
from citweb.seeds.table import make_seeds

OPTIONS = {"strength": 2, "effort": "fast", "on_conflict": "repair", "random_seed": 0}


class Workers:
    """Questions and answers are pickled, as on their way to a process and back."""

    compiling = False

    def __init__(self):
        self.queued, self.asked, self.failure = [], 0, None

    def reachable(self):
        return True

    def submit(self, job):
        self.queued.append(job.id)

    def ask(self, question, *how):
        self.asked += 1
        if self.failure:
            raise self.failure
        return pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(question))()))


@pytest.fixture
def in_process_workers():
    """Questions are answered at once, in the test's own process. Jobs only wait."""
    workers.install(installed := Workers())
    yield installed
    workers.install(None)


class Desk:
    def __init__(self, client, project_id):
        self.client, self.id, self.url = client, project_id, f"/projects/{project_id}/"

    @property
    def project(self):
        return Project.objects.get(id=self.id)

    @property
    def run(self):
        return self.project.runs.first()

    @property
    def seeds(self):
        seeds = self.project.seeds
        return [dict(zip(seeds["header"], row, strict=True)) for row in seeds["rows"]]

    def save(self, **changes):
        self.project.revise(self.project.revision, **changes)

    def edit(self, old, new):
        assert old in self.project.model_text
        self.save(model_text=self.project.model_text.replace(old, new))

    def seed(self, tests):
        header = list(dict.fromkeys(title for test in tests for title in test))
        self.save(seeds=make_seeds(header, [[test.get(t, "") for t in header] for test in tests]))

    def post(self, path, **data):
        data = OPTIONS | {"revision": self.project.revision} | data
        return self.client.post(self.url + path, data)

    def do(self, path="runs/", **data):
        """Asks for something, and performs the run that it starts, if any."""
        response = self.post(path, **data)
        assert response.status_code in (200, 204), response.content
        while workers.current().queued:
            tasks.perform(workers.current().queued.pop())
        return response

    def ask(self, what, **details):
        """Sends one of an open tab's messages."""
        message = {"ask": what, "number": self.project.revision, **details}
        response = self.client.post(self.url + "message/", message, "application/json")
        assert response.status_code == 200, response.content
        return response.json()["answer"]

    def get(self, path):
        response = self.client.get(self.url + path)
        assert response.status_code == 200, response.content
        return response.content

    def text(self, path):
        return re.sub(r"\s+", " ", unescape(strip_tags(self.get(path).decode())))

    def tests(self, number=None):
        """A run's CSV download, by test ID."""
        text = self.get(f"runs/{number or self.run.number}/suite.csv").decode("utf-8-sig")
        rows = list(csv.DictReader(io.StringIO(text)))
        tests = {row.pop("Test ID"): row for row in rows}
        assert len(tests) == len(rows)
        return tests

    def changes(self):
        """The latest run's download of what became of each test."""
        text = self.get(f"runs/{self.run.number}/changes.csv").decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))

    def upload(self, data, name="Shop.citweb"):
        return self.client.post("/projects/open/", {"file": SimpleUploadedFile(name, data)})

    def imported(self, data):
        response = self.upload(data)
        assert response.status_code == 302, response.content
        return Desk(self.client, Path(response.url).name)


@pytest.fixture
def desk(client, transactional_db, in_process_workers):
    """The checkout example. Of its five seeds, C-2 is partial, and C-4 and C-5 need repair."""
    example = EXAMPLES["checkout"]
    project = Project.objects.create(
        name="Shop", model_text=example.model_text, seeds=example.seeds
    )
    return Desk(client, project.id)
