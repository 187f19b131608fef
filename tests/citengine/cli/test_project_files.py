"""A project file of the IDE stands wherever a model does."""

import csv
import gzip
import json
import shutil
from pathlib import Path

import pytest

import citengine
from citengine import limits

RELEASED = sorted((Path(__file__).parents[2] / "released").glob("*/projects/*/project.citweb"))
SEEDS = [
    ["OS", "Browser", "Note"],
    ["Linux", "Firefox", "smoke"],
    ["", "", ""],
    ["Windows", "Safari", ""],
]


def project(model_text, seeds=SEEDS, **changes):
    table = {"header": seeds[0], "rows": seeds[1:]}
    content = {"format": "citweb project", "version": 2, "model_text": model_text, "seeds": table}
    return json.dumps(content | changes).encode()


@pytest.fixture
def shop(folder):
    (folder / "shop.citweb").write_bytes(project((folder / "shop.ctw").read_text()))
    with (folder / "seeds.csv").open("w", newline="") as file:
        csv.writer(file).writerows(SEEDS)
    return folder / "shop.citweb"


@pytest.mark.parametrize(
    "form", [bytes, gzip.compress, lambda data: data.decode().encode("utf-16")]
)
def test_a_project_gives_the_suite_of_its_model_and_seeds(run, shop, form):
    shop.write_bytes(form(shop.read_bytes()))
    result = run("generate shop.citweb")
    assert result.out == run("generate shop.ctw --seeds seeds.csv").out
    assert "shop.citweb (seeds):3:1: warning: Repaired" in result.err


@pytest.mark.parametrize(
    "line",
    [
        "stats {}",
        "verify {} seeds.csv",
        "coverage {} seeds.csv",
        "convert {} --to pict",
        "diagnose {} outcomes.csv",
    ],
)
def test_each_command_takes_it(run, shop, line):
    (shop.parent / "outcomes.csv").write_text(
        "browser,os,payment,guest,items,Status\nEdge,Linux,Card,true,1,Fail\n"
    )
    result = run(line.format("shop.citweb"))
    assert result.out
    assert result[:2] == run(line.format("shop.ctw"))[:2]


def test_check_warns_of_its_seeds(run, shop):
    result = run("check shop.citweb --strict")
    assert (result.status, "shop.citweb (seeds):3:" in result.err) == (1, True)


def test_its_suite_comes_back_without_repeating_its_seeds(run, shop):
    run("generate shop.citweb -o suite.csv")
    first = run("generate shop.citweb").out
    assert run("generate shop.citweb --seeds suite.csv").out == first
    assert len(run("update shop.citweb shop.citweb suite.csv").out.split("\n")) == len(
        first.split("\n")
    )


def test_seeds_that_break_a_rule_or_hold_results_are_read_as_in_a_table(run, folder):
    first = run("generate quote.ctw --break-rules --negative-tests once --effort fast").out
    seeds = list(csv.reader(first.splitlines()))
    (folder / "quote.citweb").write_bytes(project((folder / "quote.ctw").read_text(), seeds))
    again = run("generate quote.citweb --negative-tests once --effort fast")
    assert again.out == first
    assert "Repaired" not in again.err


def test_seeds_in_its_model_are_kept_too(folder):
    acts = "[System]\nName: S\n[Parameter]\na (int): 1,2,3\nb (int): 1,2,3\n[Test Set]\na,b\n3,2\n"
    (folder / "s.citweb").write_bytes(project(acts, [["b", "Note"], ["3", "mine"]]))
    suite = citengine.generate(citengine.load_model("s.citweb"))
    assert (suite[0], suite[1]["b"], suite.extras(1)) == ({"a": 3, "b": 2}, 3, {"Note": "mine"})


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.parent.name)
def test_a_released_project_gives_what_its_model_does(run, folder, path):
    shutil.copy(path, "p.citweb")
    (folder / "p.ctw").write_bytes(json.loads(path.read_bytes())["model_text"].encode())
    plain = run("stats p.ctw")
    assert run("stats p.citweb") == plain._replace(err=plain.err.replace("p.ctw", "p.citweb"))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (project("a: 1, 2")[:-9], "is damaged or was edited (it is not whole JSON"),
        (gzip.compress(project("a: 1, 2"))[:-9], "it cannot be unpacked"),
        (project("a: 1, 2", [["a"], [1]]), "a row of seeds"),
        (project(None), "lacks its model"),
        (project("a: 1, 2", version=99), "newer citweb"),
        (b"a: 1, 2", "not whole JSON"),
        (b"[]", "is not a citweb project"),
        (gzip.compress(b" " * 2000), "unpacks to more than"),
    ],
)
def test_a_bad_one_is_refused(run, folder, monkeypatch, data, message):
    monkeypatch.setattr(limits, "PROJECT_BYTES", 1000)
    (folder / "bad.citweb").write_bytes(data)
    result = run("generate bad.citweb")
    assert (result.status, message in result.err) == (2, True)


def test_it_is_no_table(run, shop):
    assert "this is a project, where a table is expected" in run("verify shop.ctw shop.citweb").err
