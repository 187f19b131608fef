import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from citweb.models import Project
from tests.citweb.support.desk import Desk

SHOP = """Model Shop
Parameters:
  os      : { Windows, Mac, Linux }
  browser : { Chrome, Firefox, Safari }
  payment : { Card, Invoice, Voucher }
  express : Boolean
Constraints:
  # browser = Safari => os = Mac #
Results:
  fee:
    if express then High
    else Low
"""


class Tester:
    """Someone who works on a project's first round."""

    def __init__(self, desk):
        self.desk = desk

    def page(self, **query):
        return self.desk.client.get(self.desk.url + "execution/", query).json()["round"]

    def tests(self, **query):
        return {test["id"]: test for test in self.page(**query)["tests"]}

    def statuses(self):
        return {n: test["status"] for n, test in self.tests().items() if test["status"]}

    def holding(self, **cells):
        return [n for n, t in self.tests().items() if cells.items() <= dict(t["values"]).items()]

    def post(self, path, **data):
        return self.desk.client.post(f"{self.desk.url}rounds/1/{path}", data)

    def do(self, path, **data):
        response = self.post(path, **data)
        assert response.status_code in (200, 204), response.text
        return response

    def mark(self, test_id, status=None, **data):
        said = {"status": status} if status else {}
        return self.do(f"tests/{test_id}/", **said, **data).json()["ids"]

    def execute(self, status, **cells):
        """Every open test passes, but for those that hold these values."""
        special = self.holding(**cells)
        for test_id in self.tests(show="open"):
            self.mark(test_id, status if test_id in special else "passed")

    def upload(self, content, name="filled.csv", **data):
        content = content.encode() if isinstance(content, str) else content
        return self.post("upload/", file=SimpleUploadedFile(name, content), **data)

    def text(self, path):
        return self.desk.text(f"rounds/1/{path}")


@pytest.fixture
def tester(client, transactional_db, in_process_workers):
    desk = Desk(client, Project.objects.create(name="Shop", model_text=SHOP).id)
    desk.do()
    desk.do("rounds/", name="Release 1")
    return Tester(desk)
