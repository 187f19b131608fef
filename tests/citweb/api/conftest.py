import json

import pytest
from django.test import Client

from citweb import workers
from citweb.runs import tasks

SHOP = """Model Shop
Parameters:
  browser: { Chrome, Safari, Edge }
  payment: { card, cash, voucher }
  items: [1 .. 3]
  gift: Boolean
"""


class Script:
    """A client with no cookies, for which the CSRF check is on, and its project."""

    def __init__(self):
        self.client = Client(enforce_csrf_checks=True, raise_request_exception=False)
        self.url = "/api/projects"
        self.id = self.send("POST", "", {"name": "Shop", "model": SHOP}, 201)["id"]
        self.url += f"/{self.id}"

    def send(self, method, path="", body=None, status=200, kind="application/json", **headers):
        """The JSON of the answer, or of its error."""
        url = path if path.startswith("/api") else self.url + path
        data = json.dumps(body) if isinstance(body, dict | list) else body or ""
        self.response = self.client.generic(method, url, data, kind, headers=headers)
        assert self.response.status_code == status, self.response.content
        answer = self.response.json()
        if status < 400:
            return answer
        assert list(answer) == ["error"]
        assert list(answer["error"]) == ["code", "message", "details"]
        return answer["error"]

    def get(self, path="", status=200, **headers):
        return self.send("GET", path, status=status, **headers)

    def edit(self, old, new):
        project = self.get()
        assert old in project["model"]
        model = project["model"].replace(old, new)
        return self.send("PUT", "/model", {"model": model, "revision": project["revision"]})

    def run(self, **options):
        started = self.send("POST", "/runs", {"effort": "fast"} | options, 202)
        tasks.perform(workers.current().queued.pop())
        return started | self.get(f"/runs/{started['number']}")

    def tests(self, run="latest"):
        """Each test's values, by ID."""
        lines = self.client.get(f"{self.url}/suites/{run}/csv").content.decode("utf-8-sig")
        header, *rows = (line.split(",") for line in lines.splitlines())
        tests = [dict(zip(header, row, strict=True)) for row in rows]
        return {test.pop("Test ID"): test for test in tests}


@pytest.fixture
def script(transactional_db, in_process_workers):
    return Script()
