import json

import pytest

from citengine.suites.stored import StoredSuite
from citweb import workers
from citweb.models import Shape, Sighting
from citweb.runs import tasks


def write(desk, values, name="size"):
    desk.save(model_text=f"Model M Parameters: os: {{Mac, Linux}} {name}: {{{values}}}")


@pytest.fixture
def first(desk):
    """The first of six suites that share no test."""
    desk.seed([])
    for number in range(6):
        write(desk, f"{number}1, {number}2, {number}3" if number else "Small, Large")
        desk.do()
    return desk.tests(1)


@pytest.mark.parametrize(("values", "count"), [("7, 8", 1), ("Small, Large", 2)])
def test_a_run_reads_the_last_suite_and_those_with_its_tests(
    desk, first, monkeypatch, values, count
):
    write(desk, values)
    desk.post("runs/")
    read, load = [], StoredSuite.load
    monkeypatch.setattr(StoredSuite, "load", lambda data: read.append(data) or load(data))
    tasks.perform(workers.current().queued.pop())
    assert len(read) == count
    assert (desk.tests() == first) == (count == 2)


@pytest.mark.parametrize(
    ("values", "name", "answers"),
    [
        ("SMALL, Large", "Size", {}),
        ("Large, Small", "volume", {}),
        ("Tiny, Large", "size", {"rename-1": json.dumps(["Small", "Tiny", "size"])}),
    ],
)
def test_an_old_test_is_found_under_new_names(desk, first, values, name, answers):
    write(desk, values, name)
    desk.do(**answers)
    assert desk.tests().keys() == first.keys()


def test_a_project_that_has_no_index_gets_one(desk, first):
    Sighting.objects.all().delete()
    Shape.objects.all().delete()
    write(desk, "Small, Large")
    desk.do()
    assert desk.tests() == first
    assert Shape.objects.count() == 6
