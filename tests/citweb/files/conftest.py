import os
from itertools import count

import pytest

from citweb.files import keeper, watching
from citweb.files.opening import Named, Opening
from tests.citweb.support.desk import Desk

SHOP = """Model Shop
Parameters:
  browser : { Chrome, Firefox }
  payment : { Card, Cash }
  gift    : Boolean
"""


class Folder:
    """A repository, and the citweb that is open on it. Its keepers look only when told to."""

    def __init__(self, path, client):
        self.path, self.client, self._clock = path, client, count(1)

    def write(self, name, content):
        (self.path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        # Two writes may fall within one tick of the clock.
        os.utime(self.path / name, (tick := next(self._clock), tick))

    def read(self, name="shop.ctw"):
        return (self.path / name).read_bytes().decode()

    def open(self, model="shop.ctw", encoding=None, **others):
        paths = {part: self.path / name for part, name in others.items()}
        opening = Opening(Named(self.path / model, encoding=encoding, **paths))
        project, watching.keepers[:], self.said = opening.open()
        self.desk = Desk(self.client, project.id)
        self.settle()
        return self.desk

    def close(self):
        watching.keepers.clear()

    def settle(self):
        for _ in range(4):
            for each in watching.keepers:
                each.look()

    def type(self, old, new):
        project = self.desk.project
        assert old in project.model_text
        self._save("model_text", project.model_text.replace(old, new))

    def fill(self, header, *rows):
        self._save("seeds", {"header": header, "rows": list(rows)})

    def _save(self, part, content):
        self.desk.ask("save", part=part, content=content, seen=self.desk.project.revision)

    def shown(self, where="notices"):
        self.settle()
        return self.desk.ask("status", run="")["project"]["files"][where].strip()

    def choose(self, choice):
        (stuck,) = (each for each in watching.keepers if each.trouble)
        self.desk.ask("file", part=stuck.PART, question=stuck.shown[0], choice=choice)
        self.settle()


@pytest.fixture
def folder(tmp_path, client, db, in_process_workers, monkeypatch):
    monkeypatch.setattr(keeper, "RETRY_SECONDS", 0)
    yield (folder := Folder(tmp_path, client))
    folder.close()


@pytest.fixture
def shop(folder):
    """The text of the folder's shop.ctw."""
    folder.write("shop.ctw", SHOP)
    return SHOP
