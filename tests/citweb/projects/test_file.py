import copy
import gzip
import json
import random
from pathlib import Path

import pytest

import citengine.limits
from citweb.models import Project
from citweb.projects.file import schema, storing

# Every later release must open this file. Never regenerate it: add one for the new version.
VERSION_1 = (Path(__file__).parent / "data" / "version-1.citweb").read_bytes()


def refusal(desk, data):
    response = desk.upload(data)
    assert (response.status_code, Project.objects.count()) == (422, 1)
    return response.content.decode()


def test_a_project_comes_back_whole(desk):
    desk.do()
    desk.edit("delivery :", '"Größe 📦" :')
    desk.do("runs/1/update/")
    desk.do(on_conflict="error")
    data = desk.get("project.citweb")
    twin = desk.imported(data)
    assert json.loads(twin.get("project.citweb")) == json.loads(data) | {"name": "Shop 2"}
    assert [twin.tests(n) for n in (1, 2)] == [desk.tests(n) for n in (1, 2)]
    assert twin.text("status/") == desk.text("status/")
    for each in (desk, twin):
        each.do("runs/2/raise/")
    assert twin.tests() == desk.tests()


def test_a_run_in_progress_is_exported_as_interrupted(desk):
    desk.post("runs/")
    assert desk.imported(desk.get("project.citweb")).run.status == "interrupted"


def test_a_large_project_is_packed_and_one_past_the_limit_is_refused(desk, monkeypatch):
    monkeypatch.setattr(storing, "_PLAIN_BYTES", 0)
    data = desk.get("project.citweb")
    monkeypatch.setattr(citengine.limits, "PROJECT_BYTES", len(gzip.decompress(data)) - 1)
    assert "unpacks to more than" in refusal(desk, data)
    assert b"too large" in desk.client.get(desk.url + "project.citweb").content
    monkeypatch.undo()
    assert desk.imported(data).seeds == desk.seeds


def test_version_1_opens(desk):
    old = desk.imported(VERSION_1)
    assert [(run.kind, run.status) for run in old.project.runs.all()] == [
        ("generate", "failed"),
        ("update", "done"),
        ("generate", "done"),
    ]
    assert old.tests(1)["T1"] == {"os": "Mac", "browser": "Safari", "size": "1", "Note": "Smoke"}
    assert old.tests(2)["T1"] == {
        "system": "Mac",
        "browser": "Safari",
        "size": "1",
        "Note": "Smoke",
    }
    assert "os → system" in old.text("history/")
    old.do("runs/2/raise/")
    assert old.tests().items() >= old.tests(2).items()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_laid_out_again_opens(desk, encoding):
    content = json.loads(VERSION_1) | {"name": "Renamed by hand"}
    text = json.dumps(content, indent=2, sort_keys=True).replace("\n", "\r\n")
    assert desk.imported(text.encode(encoding)).project.name == "Renamed by hand"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (VERSION_1[:900], "not whole JSON"),
        (b"", "not whole JSON"),
        (b"[" * 100_000, "not whole JSON"),
        (gzip.compress(VERSION_1)[:200], "cannot be unpacked"),
        (b'{"tests": []}', "is not a citweb project"),
        (b'{"format": "citweb project", "version": 3, "more": 1}', "newer citweb"),
        (VERSION_1.replace(b'"strength":2', b'"strength":"two"'), "at runs[0].strength"),
        (VERSION_1.replace(b'"rows":[[0,', b'"rows":[[1,'), "not as it was exported"),
        (
            VERSION_1.replace(b'"rows":[[0,', b'"rows":[[7,'),
            "in run 1: The suite is damaged: its tests",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_its_cause(desk, data, words):
    assert words in refusal(desk, data)


def places(node):
    keys = node if isinstance(node, dict) else range(min(len(node), 2))
    for key in keys:
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


def test_an_edited_file_is_refused_or_works_on_every_page(desk):
    rng, outcomes = random.Random(1), set()
    for _ in range(24):
        content = json.loads(VERSION_1)
        node, key = rng.choice(list(places(content)))
        same_type = {int: [0, 3, 999, -1, 2**70], str: ["", "x\0"], list: [[], [node[key]]]}
        if rng.random() < 0.2:
            del node[key]
        else:
            node[key] = copy.deepcopy(rng.choice(same_type.get(type(node[key]), [None, 1])))
        # Even with checksums that agree, as a script that edits the file might leave them.
        for run in content.get("runs", ()):
            if isinstance(run, dict) and run.keys() >= {"model_text", "strength", "suite"}:
                run["checksum"] = schema.checksum(run)
        response = desk.upload(json.dumps(content).encode())
        outcomes.add(response.status_code)
        if response.status_code == 302:
            paths = ["", "history/", "versions/3/", "project.citweb", "runs/2/suite.json"]
            paths += [f"{path}{n}" for n in (1, 2) for path in ("suite/?run=", "coverage/?run=")]
            for path in [*paths, "runs/1/", "runs/2/", "runs/3/"]:
                assert desk.client.get(response.url + path).status_code < 500
    assert outcomes == {302, 422}
