"""The Coverage tab of a small project, worked on through real requests."""

import csv
import json
import re
from html import unescape
from pathlib import Path

import pytest
from django.utils.html import strip_tags

from citweb.models import Project
from citweb.runs import tasks
from citweb.seeds.table import make_seeds
from citweb.suites.services import suite_of
from tests.citweb.support.desk import OPTIONS

# 12 pairs, of which 3 are infeasible: Free with PDF only because of both constraints.
MODEL = (Path(__file__).parents[2] / "cases" / "implied.ctw").read_text()
OWN = "ID,plan,storage,export\nA,Free,Local,Text\nB,Free,Cloud,Text\nC,Pro,,PDF\nD,Pro,Clod,Text\n"


class Panel:
    def __init__(self, client, workers):
        self.client, self.workers = client, workers
        self.project = Project.objects.create(name="Plans", model_text=MODEL)
        self.url = f"{self.project.get_absolute_url()}coverage/"

    def save(self, **changes):
        self.project.revise(self.project.revision, **changes)
        self.project.refresh_from_db()

    def seed(self, text):
        header, *rows = csv.reader(text.splitlines())
        self.save(seeds=make_seeds(header, rows))

    def generate(self):
        options = OPTIONS | {"revision": self.project.revision}
        self.client.post(f"{self.project.get_absolute_url()}runs/", options)
        return self.finish()

    def finish(self):
        tasks.perform(self.workers.queued.pop())
        return suite_of(self.project.runs.first())

    def review(self, **query):
        response = self.client.get(f"{self.url}review/", query)
        if found := re.search(r'data-url="(.+?)"', response.text):
            self.reviewed = found[1]
        return response

    def check(self, text, **query):
        token = self.client.post(f"{self.url}other/", {"text": text}).json()["other"]
        return self.review(source="other", other=token, **query)

    def get(self, path, **query):
        return self.client.get(self.reviewed + path, query)

    def complete(self, **fields):
        data = OPTIONS | {"revision": self.project.revision} | fields
        response = self.client.post(f"{self.reviewed}complete/", data)
        self.project.refresh_from_db()
        return response

    def column(self, name):
        seeds = self.project.seeds
        return [row[seeds["header"].index(name)] for row in seeds["rows"]]


@pytest.fixture
def panel(client, transactional_db, in_process_workers):
    return Panel(client, in_process_workers)


def words(response):
    return " ".join(unescape(strip_tags(response.text.replace("><", "> <"))).split())


def curves(response):
    return json.loads(re.search(r'id="coverage-data".*?>(.*?)</', response.text)[1])["curves"]


def rows_of(response):
    lines = response.content.decode("utf-8-sig").splitlines()
    return list(csv.DictReader(line for line in lines if "# Incomplete" not in line))
