import json
import pickle

import pytest

import citengine
from citengine import OptionError, TableError, coverage
from citengine.exports import export
from citengine.suites import assign_ids
from citengine.suites.stored import Evolution, StoredSuite


def stored_again(suite, evolution=None):
    # A database may reorder an object's keys.
    text = json.dumps(StoredSuite.of(suite, evolution).dump(), sort_keys=True)
    return StoredSuite.load(json.loads(text))


@pytest.mark.parametrize(
    "change",
    [
        lambda suite: suite,
        assign_ids,
        lambda suite: coverage.cut(assign_ids(suite), tests=1),
        lambda suite: suite.with_column("Tester", [f"#{n}" for n in range(len(suite))]),
        lambda suite: citengine.generate(suite.model, 1, dont_care=True),
    ],
    ids=["plain", "with IDs", "cut", "with a column", "with free cells"],
)
def test_a_suite_comes_back_whole(shop, change):
    suite = change(shop)
    stored = pickle.loads(pickle.dumps(stored_again(suite)))
    assert repr(list(stored)) == repr(list(suite))
    assert (stored.ids, stored.free, stored.notes) == (suite.ids, suite.free, suite.notes)
    assert stored.report.missing_tuples == suite.report.missing_tuples
    assert [seed.cells for seed in stored.dropped] == [seed.cells for seed in suite.dropped]
    for name in ("csv", "json", "md"):
        assert export(stored.with_model(suite.model), name) == export(suite, name)


def test_it_can_be_shown_without_its_model(shop):
    stored = stored_again(assign_ids(shop), Evolution(4, 2, (9,)))
    assert stored.results[0].cells == tuple(shop.results(i)["outcome"] for i in range(len(shop)))
    assert str(stored.repairs[0].constraints[0]) == "'browser = Safari => !guest' (line 8)"
    assert stored.evolution == Evolution(4, 2, (9,))
    with pytest.raises(OptionError, match="Expected a Suite"):
        citengine.shrink(stored)


def test_with_its_model_it_can_be_solved_again(shop):
    smaller = citengine.shrink(stored_again(shop).with_model(shop.model))
    assert citengine.verify(shop.model, smaller).complete
    assert smaller.extras(1) == {"Note": "Conflict"}


@pytest.mark.parametrize(("old", "new"), [("2.50", "2.5"), ("~Lynx", "Lynx"), ("outcome", "page")])
def test_another_model_is_refused(shop, old, new):
    with pytest.raises(TableError, match="made for a model with other"):
        stored_again(shop).with_model(citengine.parse_model(shop.model.text.replace(old, new)))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"version": 2, "more": 1}, "newer release"),
        ({"rows": [[0, 0, 0, "1"]]}, r"at rows\[0\]\[3\]"),
        ({"rows": [[0, 0, 0, -1]]}, r"at rows\[0\]\[3\]"),
        ({"rows": [[0, 0, 0, 3]]}, "its tests do not fit"),
        ({"ids": [1, 1]}, "its IDs do not fit"),
        ({"extra_columns": []}, "its extra columns do not fit"),
        ({"colour": "red"}, "at colour"),
    ],
)
def test_a_damaged_document_is_refused_with_the_place(shop, changes, words):
    with pytest.raises(TableError, match=words):
        StoredSuite.load(StoredSuite.of(shop).dump() | changes)
