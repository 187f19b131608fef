import pytest

import citengine
from citweb.runs import services


def values(test):
    return {name: text for name, text in test.items() if name not in ("ID", "Note")}


def complete(desk, strength=2):
    report = citengine.verify(
        citengine.parse_model(desk.project.model_text), desk.tests().values(), strength
    )
    return report.valid and report.complete


@pytest.fixture
def first(desk):
    desk.do()
    return desk.tests()


def test_an_id_is_never_given_to_another_test(desk, first):
    named = {test_id: values(test) for test_id, test in first.items()}
    for strength in (3, 1, 2):
        desk.do(strength=strength, effort="normal", random_seed=strength)
        for test_id, test in desk.tests().items():
            assert named.setdefault(test_id, values(test)) == values(test)
    assert len(named) == desk.project.last_test_id > len(first)


def test_a_test_that_comes_back_has_its_old_id(desk, first):
    desk.do(strength=1)
    desk.do()
    assert desk.tests() == first


def test_an_update_with_no_change_changes_nothing(desk, first):
    desk.do("runs/1/update/")
    assert desk.tests() == first
    assert f"{len(first)} kept, 0 repaired, 0 added" in desk.text("suite/")


def test_raising_the_strength_keeps_every_test_and_id(desk, first):
    desk.do("runs/1/raise/")
    assert list(desk.tests().items())[: len(first)] == list(first.items())
    assert desk.run.strength == 3
    assert complete(desk, 3)


def test_an_update_repairs_only_the_tests_that_became_invalid(desk, first):
    desk.edit("// Coupons", "# browser = Edge => delivery != Express # // Coupons")
    seeds = desk.seeds
    desk.do("runs/1/update/", on_conflict="error")
    broken = {i for i, t in first.items() if (t["browser"], t["delivery"]) == ("Edge", "Express")}
    tests = desk.tests()
    assert {i for i in first if tests[i] != first[i]} == broken != set()
    assert (
        f"{len(first) - len(broken)} kept, {len(broken)} repaired, {len(tests) - len(first)} added"
    ) in desk.text("suite/")
    assert complete(desk)
    assert desk.seeds == seeds


def test_an_update_names_the_tests_that_it_leaves_out(desk, first):
    desk.edit("// Coupons", "# browser != Edge # // Coupons")
    desk.do("runs/1/update/", on_conflict="drop")
    gone = [test_id for test_id, test in first.items() if test["browser"] == "Edge"]
    assert [test_id for test_id in first if test_id not in desk.tests()] == gone
    for test_id in gone:
        assert f"{test_id} Removed" in desk.text("suite/")


def test_an_update_takes_in_new_seeds_and_edited_notes(desk, first):
    new = {"ID": "C-6", **values(first["T1"]), "delivery": "Pickup", "coupon": "true"}
    desk.seed([desk.seeds[0] | {"Note": "Edited"}, *desk.seeds[1:], new])
    desk.do("runs/1/update/")
    tests = desk.tests()
    assert tests["T1"] == first["T1"] | {"Note": "Edited"}
    assert [test["ID"] for test in tests.values() if test["ID"]] == [f"C-{n}" for n in range(1, 7)]
    assert new | {"Note": ""} in tests.values()


@pytest.mark.parametrize("action", ["runs/", "runs/1/update/"])
def test_a_renamed_parameter_keeps_its_column_in_the_suite_and_the_seeds(desk, first, action):
    def renamed(test):
        return {"shipping" if name == "delivery" else name: text for name, text in test.items()}

    seeds = desk.seeds
    desk.edit("delivery :", "shipping :")
    assert desk.do(action)["HX-Refresh"] == "true"
    assert desk.seeds == list(map(renamed, seeds))
    assert desk.tests() == {test_id: renamed(test) for test_id, test in first.items()}
    assert "delivery → shipping" in desk.text("status/")
    assert "out of date" not in desk.text("status/")


def test_seeds_follow_a_rename_before_any_run_and_past_an_empty_column(desk):
    seeds = [{"delivery": "Express", "shipping": "", "Note": "Express"}]
    desk.seed(seeds)
    desk.edit("delivery : { Standard, Express,", "shipping : { Standard, EXPRESS,")
    desk.do()
    assert desk.seeds == [{"shipping": "EXPRESS", "Note": "Express"}]
    assert desk.project.versions.get().seeds["rows"] == [["Express", "", "Express"]]


def test_a_removed_parameter_keeps_one_extra_column(desk, first):
    desk.edit("delivery : { Standard, Express, Pickup }", "")
    desk.do("runs/1/update/")
    desk.do("runs/2/update/")
    for test_id, test in desk.tests().items():
        assert test.pop("delivery (removed)") == first[test_id].pop("delivery")
        assert test == first[test_id]


def test_a_suite_used_as_seeds_keeps_its_ids_when_the_model_grows(desk, first):
    desk.do("runs/1/as-seeds/")
    assert {seed.pop("Test ID"): seed for seed in desk.seeds} == first
    assert "out of date" not in desk.text("status/")
    desk.edit("coupon   : Boolean", "coupon : Boolean gift : Boolean")
    desk.do()
    tests = desk.tests()
    assert all(
        tests[test_id] == test | {"gift": tests[test_id]["gift"]} for test_id, test in first.items()
    )


def test_a_seed_that_is_edited_or_copied_is_another_test(desk, first):
    desk.do("runs/1/as-seeds/")
    one, two, *_ = desk.seeds
    desk.seed([one | {"browser": "Firefox", "delivery": "Pickup"}, two, two])
    desk.do()
    (edited, cells), (same, _), (copied, _), *_ = desk.tests().items()
    assert (same, cells["Test ID (seed)"]) == ("T2", "T1")
    assert edited != "T1"
    assert copied not in first


def test_using_a_suite_as_seeds_keeps_the_seeds_that_are_not_in_it(desk):
    desk.do(on_conflict="drop")
    before = desk.seeds
    desk.do("runs/1/as-seeds/")
    assert desk.seeds[desk.run.tests :] == [{"Test ID": ""} | seed for seed in before[3:]]
    assert "below them your 2 other seeds" in desk.text("status/")
    desk.do(f"versions/{desk.project.versions.get().revision}/restore/", with_seeds=True)
    assert desk.seeds == before


def test_shrinking_leaves_carried_tests_alone_and_gives_changed_tests_new_ids(desk, monkeypatch):
    monkeypatch.setattr(services, "SHRINK_SECONDS", 0.3)
    desk.do(strength=2)
    carried = list(desk.tests())
    desk.edit("coupon   : Boolean", "coupon : Boolean gift : { A, B, C, D }")
    desk.do("runs/1/raise/")
    before = desk.tests()
    desk.do("runs/2/shrink/")
    after = desk.tests()
    assert len(after) < len(before)
    assert list(after)[: len(carried)] == carried
    assert all(before[test_id] == test for test_id, test in after.items() if test_id in before)
    assert complete(desk, 3)


def test_a_parameter_called_test_id_keeps_its_values(desk):
    desk.seed([])
    desk.save(model_text='Model M Parameters: "Test ID": { a, b } other: Boolean')
    desk.do()
    assert desk.get("runs/1/suite.csv").decode("utf-8-sig").startswith("Test ID,other,Test ID_\r")
