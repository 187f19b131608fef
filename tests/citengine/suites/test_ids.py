"""Test IDs, and the other cells that go with a test."""

import csv

import pytest

import citengine
from citengine import OptionError, coverage
from citengine.exports import export
from citengine.suites import assign_ids


def by_id(suite):
    return dict(zip(suite.ids, suite, strict=True))


def rows(exported):
    lines = exported.decode("utf-8-sig").splitlines()
    return list(csv.DictReader(line for line in lines if not line.startswith("#")))


def test_only_a_suite_with_ids_exports_them_and_so_does_its_review(shop):
    assert "Test ID" not in rows(export(shop, "csv"))[0]
    named = assign_ids(shop, last_id=40)
    for source in (named, coverage.review(shop.model, named)):
        first = rows(export(source, "csv"))[0]
        assert list(first.items())[-2:] == [("Test ID", "T41"), ("Note", "Partial")]


def test_an_id_stands_for_the_same_values_in_every_suite(shop):
    first = assign_ids(shop)
    other = citengine.generate(shop.model, 3, seeds=shop[5:2:-1], effort="fast")
    second = assign_ids(other, [first])
    assert second.ids[:3] == (6, 5, 4)
    assert all(by_id(first).get(key, test) == test for key, test in by_id(second).items())
    assert len(by_id(second)) == len(second)


def test_an_update_keeps_the_old_tests_ids_and_leaves_the_new_ones_open(shop):
    old = assign_ids(shop)
    model = citengine.parse_model(shop.model.text.replace("Firefox", "Firefox, Edge"))
    updated = citengine.update(old.model, model, old).suite
    assert updated.ids == (*old.ids, *[None] * (len(updated) - len(old)))
    assert assign_ids(updated).ids == tuple(range(1, len(updated) + 1))


def test_a_change_is_told_though_the_parameter_was_away_in_between():
    full, short = (citengine.build_model({n: [1, 2] for n in names}) for names in ("abc", "ab"))
    first = assign_ids(citengine.generate(full, effort="fast"))
    second = assign_ids(citengine.update(full, short, first).suite, [first])
    seeds = [t | {"c": 3 - t["c"], "Test ID": f"T{n}"} for n, t in by_id(first).items()]
    third = assign_ids(citengine.generate(full, seeds=seeds, effort="fast"), [second, first])
    assert [(c.test_id, c.cells[0].old) for c in third.changes] == [
        (n, str(test["c"])) for n, test in by_id(first).items()
    ]


def test_shrinking_takes_the_id_and_the_cells_from_a_test_that_may_have_changed():
    model = citengine.build_model({name: range(3) for name in "abcdefg"})
    built = citengine.generate(model, seeds=[dict.fromkeys(model.names, 1)], effort="fast")
    built = assign_ids(built).with_column("Status", ["Passed"] * len(built))
    smaller = citengine.shrink(built)
    assert len(smaller) < len(built)
    assert smaller.ids == (1, *[None] * (len(smaller) - 1))
    assert [smaller.extras(i)["Status"] for i in (0, 1, -1)] == ["Passed", "", ""]


def test_any_test_can_have_a_cell_in_an_extra_column(shop):
    suite = shop.with_column("Tester", [f"No. {n}" for n in range(len(shop))])
    assert suite.extras(0) == {"Note": "Partial", "Tester": "No. 0"}
    assert rows(export(suite, "csv"))[-1]["Tester"] == f"No. {len(shop) - 1}"
    assert coverage.cut(suite, tests=4).extras(-1) == {"Note": "", "Tester": "No. 3"}


@pytest.mark.parametrize("title", ["browser", "outcome", "Note"])
def test_a_column_needs_a_title_of_its_own_and_a_cell_for_each_test(shop, title):
    with pytest.raises(OptionError, match="already has a column"):
        shop.with_column(title, [""] * len(shop))
    with pytest.raises(OptionError, match="cells of text"):
        shop.with_column("New", [""])


def test_a_suite_as_seeds_has_its_ids_above_the_seeds_that_it_lacks(shop):
    suite = assign_ids(shop)
    seeds = [{"browser": "Chrome", "Note": "Edited"}, {"browser": "Opera"}]
    table, others = citengine.as_seeds(suite, suite.model, seeds)
    assert table.header == ("Test ID", *suite.names, "Note")
    assert [row[0] for row in table.rows] == [*(f"T{n}" for n in suite.ids), ""]
    assert (others, table.rows[-1][1]) == (1, "Opera")
    assert "Edited" in {row[-1] for row in table.rows}
