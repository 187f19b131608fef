"""Members of classes and N/A, from the seeds to the stored suite."""

import json
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import citengine
from citengine import TableError, coverage, parse_model
from citengine.exports import export
from citengine.suites import assign_ids
from citengine.suites.stored import StoredSuite
from citengine.tables import read_table
from tests.citengine.full_systems import full_systems, full_systems_with_tests

SHAPE = {"additions": ("classes", "when", "negatives", "results")}
TEXT = """Model Cover
Parameters:
  age     : { young = 17 .. 24, adult = 25 .. 69, ~16 }
  country : { EU = { DE, FR, IT }, UK }
  claims  : { 0, 1, 3 }
  atFault : Boolean when claims > 0
  code    : { Fine, ~Blank }
Constraints:
  "BR-2": # claims = 3 => age >= 25 #
"""
MODEL = parse_model(TEXT)
few = settings(max_examples=max(10, settings().max_examples // 3))


def generate(model, *strength, **options):
    return citengine.generate(model, *strength, **{"effort": "fast", "jobs": 1} | options)


def stated(test):
    return {name: "N/A" if cell is None else cell for name, cell in test.items()}


def unreached(suite):
    return [note.message for note in suite.notes if " reaches the " in note.message]


@few
@given(full_systems(**SHAPE))
def test_members_take_turns_in_the_tests_that_try_them(system):
    suite = generate(system.model)
    assert all(system.classed(test) in system.valid for test in suite)
    wanting = 0
    for name, choices in system.choices.items():
        for choice in (choice for choice in choices if choice.members):
            having = [test for test in suite if system.classed(test)[name] == choice.value]
            trying = [t[name] for t in having if system.held_by(t) <= {(name, choice.value)}]
            members = choice.members
            first = (members[0], members[-1]) if ".." in choice.text else members
            assert trying[: len(first)] == list(first[: len(trying)])
            for shown in (Counter(trying), Counter(test[name] for test in having)):
                assert shown.keys() <= set(members)
                assert max(shown[m] for m in members) - min(shown[m] for m in members) <= 1
            is_noted = any(f"'{choice.value}' in '{name}'" in note for note in unreached(suite))
            assert is_noted == (len(trying) < len(first))
            wanting += is_noted
    assert len(unreached(suite)) == wanting


@few
@given(full_systems_with_tests(**SHAPE))
def test_a_seed_keeps_its_members_and_has_the_status_that_brute_force_gives(case):
    system, seeds = case
    model, typed = system.model, list(map(stated, seeds))
    suite = citengine.shrink(generate(model, seeds=typed), jobs=1)
    statuses = citengine.review_seeds(model, typed).seeds
    for seed, status in zip(seeds, statuses, strict=True):
        assert (status.status == "conflict") == (not system.completions(seed))
        if status.status == "valid":
            assert len(system.completions(seed)) == 1
    for index, kept in enumerate(suite.seeds):
        seed, test = seeds[kept.row - 1], suite[index]
        repairs = {r.parameter: r.replacement for r in statuses[kept.row - 1].repairs}
        for name, cell in seed.items():
            if name in repairs:
                assert repairs[name] in (suite.texts(index)[name], system.classed(test)[name])
            else:
                assert cell in (test[name], system.classed(test)[name])


@few
@given(full_systems(**SHAPE), st.sampled_from(["csv", "tsv", "json", "md", "xlsx", "dicts"]))
def test_a_suite_reads_back_unchanged(system, form):
    model = system.model
    suite = generate(model)
    tests = list(suite) if form == "dicts" else read_table(export(suite, form), model)
    assert citengine.review_seeds(model, tests).count("valid") == len(set(map(repr, suite)))
    again = generate(model, seeds=tests)
    assert (list(again), again.repairs, again.extra_columns) == (list(suite), (), ())
    stored = StoredSuite.load(json.loads(json.dumps(StoredSuite.of(suite).dump())))
    assert list(stored) == list(stored.with_model(parse_model(system.text))) == list(suite)


@few
@given(full_systems(**SHAPE, constraints=(1, 3)))
def test_an_update_keeps_what_is_still_valid_and_reports_every_other_cell(system):
    loose = replace(system, constraints=(), names=())
    old = assign_ids(generate(loose.model))
    update = citengine.update(loose.model, system.model, old, 3, effort="fast", jobs=1)
    new = citengine.shrink(update.suite, jobs=1)
    told = {change.index: {cell.name for cell in change.cells} for change in new.changes}
    for index, was in enumerate(update.old_indexes):
        if was is not None:
            differing = {name for name, cell in old[was].items() if new[index][name] != cell}
            assert differing == told.get(index, set())
            assert bool(differing) == (system.classed(old[was]) not in system.valid)


def test_a_huge_range_gives_its_ends_and_then_its_middles():
    model = parse_model("Model M Parameters: a : { x = 0.00 .. 8000000000.00 } b : [1 .. 5]")
    cells = generate(model).column(0)
    assert cells == ["0.00", *(f"{n}000000000.00" for n in (8, 4, 2, 6))]


def test_a_member_that_a_seed_has_misses_its_turn():
    model = parse_model("Model M Parameters: a : { x = 1 .. 9 } b : [1 .. 3]")
    assert generate(model, seeds=[{"a": "x", "b": 1}, {"a": 1, "b": 2}]).column(0) == list("915")


def test_the_note_follows_a_cut_and_does_not_count_a_test_of_an_invalid_input():
    model = parse_model("Model M Parameters: a : { x = 1 .. 9 } b : { fine, ~bad }")
    suite = generate(model)
    assert {test["b"]: test["a"] for test in suite} == {"fine": 1, "bad": 9}
    assert unreached(suite)[0].startswith("No valid test reaches the end 9 of 'x' in 'a'")
    whole = generate(parse_model("Model M Parameters: a : { x = { p, q, r } } b : [1 .. 3]"))
    assert not unreached(whole)
    (note,) = unreached(coverage.cut(whole, tests=1))
    assert note.startswith("No test reaches the members q and r of 'x'")


@pytest.mark.parametrize(
    ("seed", "replacement", "reason"),
    [
        ({"claims": 0, "atFault": "yes"}, "N/A", "must be N/A here: it applies only when claims >"),
        ({"claims": 1, "atFault": "n/a"}, "false", "needs a value here, and not N/A"),
        ({"claims": "N/A", "age": 20}, "0", "It applies in every test."),
        ({"age": 70, "claims": 0}, "69", "Its ranges are 17 .. 24 and 25 .. 69."),
        ({"age": 20.4, "claims": 0}, "20", "has no value '20.4'"),
        ({"age": "yuong"}, "young", "Did you mean 'young'?"),
        ({"country": "FRA"}, "FR", "Did you mean 'FR'?"),
        ({"age": 20, "claims": 3}, "1", "(BR-2)"),
    ],
)
def test_a_seed_in_conflict_is_told_why(seed, replacement, reason):
    ((repair,),) = (each.repairs for each in citengine.review_seeds(MODEL, [seed]).seeds)
    assert repair.replacement == replacement
    assert reason in repair.reason


def test_a_blank_is_not_applicable_only_where_the_other_cells_say_so():
    whole = {"age": 20, "country": "UK", "code": "Fine"}
    seeds = [whole | {"claims": 0}, whole | {"claims": 1}, whole | {"claims": 0, "atFault": "-"}]
    seeds.append(whole | {"claims": 0, "age": 21})
    statuses = [seed.status for seed in citengine.review_seeds(MODEL, seeds).seeds]
    assert statuses == ["valid", "partial", "duplicate", "valid"]
    # The repair makes the blank cell apply, which is no second repair.
    model = parse_model(TEXT + "# claims != 0 #")
    assert [repair.parameter for repair in generate(model, seeds=seeds[:1]).repairs] == ["claims"]


def test_a_test_with_another_member_is_another_test():
    seed = {"age": 20, "country": "DE", "claims": 0, "code": "Fine"}
    first = assign_ids(generate(MODEL, seeds=[seed]))
    edited = seed | {"age": 21}
    assert assign_ids(generate(MODEL, seeds=[edited]), [first]).ids[0] not in first.ids
    (change,) = citengine.update(MODEL, MODEL, first, seeds=[edited], all_seeds=True).suite.changes
    assert (change.kind, change.test_id, *vars(change.cells[0]).values()) == (
        *("edited", 1),
        *("age", "20", "21"),
    )
    both = citengine.update(MODEL, MODEL, first, seeds=[seed, edited], all_seeds=True).suite
    assert (list(both)[:-1], both[-1]["age"]) == (list(first), 21)


def test_a_seed_that_names_a_class_leaves_its_test_as_it_was():
    seeds = [{"age": "young", "claims": 0}, {"age": "young", "claims": 1}]
    first = assign_ids(generate(MODEL, seeds=seeds))
    update = citengine.update(MODEL, MODEL, first, seeds=seeds[::-1], all_seeds=True)
    assert (list(update.suite), update.suite.changes) == (list(first), ())
    again = citengine.regenerate(MODEL, [first], seeds=[seeds[1] | {"Test ID": "T2"}])
    assert (again[0], assign_ids(again, [first]).ids[0]) == (first[1], 2)


@pytest.mark.parametrize(
    ("old", "new", "renamed"),
    [
        ("young = 17 .. 24", "teen = 17 .. 19, youth = 20 .. 24", {}),
        ("young = 17 .. 24", "junior = 17 .. 24", {"age": {"young": "junior"}}),
        ("EU = { DE, FR, IT }", "DE, FR, IT", {}),
    ],
)
def test_classes_can_be_split_renamed_and_dissolved_without_changing_a_test(old, new, renamed):
    suite, model = generate(MODEL), parse_model(TEXT.replace(old, new))
    update = citengine.update(MODEL, model, suite, effort="fast")
    assert (update.renames.values, update.renames.guesses) == (renamed, ())
    assert update.suite[: len(suite)] == list(suite)


def test_listed_values_become_the_members_of_a_class_and_a_placeholder_becomes_absent():
    old = parse_model(
        "Model M Parameters: age : { 17, 24, 25 } claims : { 0, 1 } fault : { -1, 0, 1 } "
        "Constraints: # claims = 0 <=> fault = -1 #"
    )
    new = parse_model(
        "Model M Parameters: age : { young = 17 .. 24, adult = 25 .. 69 } claims : { 0, 1 } "
        "fault : { 0, 1 } when claims > 0"
    )
    suite = generate(old)
    update = citengine.update(old, new, suite)
    assert (update.renames.values, update.renames.guesses) == ({}, ())
    assert list(update.suite) == [t | {"fault": None} if not t["claims"] else t for t in suite]


def test_one_conditional_boolean_is_not_taken_for_another():
    renames = citengine.find_renames(MODEL, parse_model(TEXT.replace("atFault", "injured")))
    assert (renames.parameters, renames.removed) == ({}, ("atFault",))


@pytest.mark.parametrize(
    "damage",
    [
        lambda suite: suite.pop("members"),
        lambda suite: suite["members"].__setitem__(0, [[0, 999], [1, "DE"]]),
        lambda suite: suite["members"][0].append([40, 1]),
        lambda suite: suite["parameters"][0]["classes"].pop(),
        lambda suite: suite["parameters"][0]["classes"][0].update(members=["a", 3]),
        lambda suite: suite["parameters"][3].update(absent=7),
    ],
)
def test_a_stored_suite_whose_members_do_not_fit_is_refused(damage):
    document = StoredSuite.of(generate(MODEL, seeds=[{"age": 20, "country": "DE"}])).dump()
    damage(document)
    with pytest.raises(TableError, match="damaged"):
        StoredSuite.load(document)


def test_a_stored_suite_is_not_for_a_model_with_other_classes():
    with pytest.raises(TableError, match="other parameters"):
        StoredSuite.of(generate(MODEL)).with_model(parse_model(TEXT.replace("69", "70")))
