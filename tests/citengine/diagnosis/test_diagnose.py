import json
import random
from pathlib import Path

import pytest

from citengine import (
    LimitError,
    OptionError,
    build_model,
    diagnose,
    generate,
    limits,
    load_model,
    parse_model,
)

QUOTE = load_model(Path(__file__).parents[2] / "cases" / "quote.ctw")
SHOP = parse_model(
    """Model Shop Parameters:
    os: {Linux, Mac, Windows}  browser: {Edge, Firefox, Safari}  guest: Boolean
    age: {young = 17 .. 24, adult = 25 .. 69, ~16}  coupon: {none, gift} when guest
    Constraints: "only on a Mac": # browser = Safari <=> os = Mac #"""
)
BASE = {"os": "Linux", "browser": "Edge", "guest": False, "age": 17, "coupon": None}
SAFARI = BASE | {"os": "Mac", "browser": "Safari"}


def followed(model, tests, fails, **options):
    outcomes = []
    for _ in range(40):
        outcomes += [(test, not fails(test)) for test in tests]
        diagnosis = diagnose(model, outcomes, **options)
        if not (tests := diagnosis.next_tests):
            return diagnosis, [test for test, _ in outcomes]
    raise AssertionError("The diagnosis does not end.")


def holding(*faults):
    return lambda test: any(fault.items() <= test.items() for fault in faults)


def uniform(width, size, count):
    model = build_model({f"p{at}": list(range(size)) for at in range(width)})
    rng = random.Random(1)
    return model, [{name: rng.randrange(size) for name in model.names} for _ in range(count)]


def test_a_pair_and_a_triple_are_named_in_the_quote_model():
    suite = list(generate(QUOTE, effort="fast"))
    pair = {"vehicle": "Van", "payment": "Monthly"}
    source = next(t for t in suite if not holding(pair)(t) and t["postcode"] == "Rural")
    triple = {name: source[name] for name in ("usage", "postcode", "channel")}
    diagnosis, _ = followed(QUOTE, suite, holding(pair, triple))
    assert sorted(diagnosis.causes, key=len) == [pair, triple]
    assert not diagnosis.suspects
    assert not diagnosis.remarks


def test_suspects_have_evidence_and_a_call_can_be_repeated():
    outcomes = [(BASE, True), (BASE | {"os": "Windows", "browser": "Firefox"}, False)]
    diagnosis = diagnose(SHOP, outcomes, labels=["T1", "T2"])
    assert not diagnosis.causes
    assert {"os": "Windows"} in diagnosis.suspects[:2]
    assert diagnosis.findings[0].evidence == "In 1 failed test and no passed one."
    assert diagnosis.follow_ups[0].reason == "Narrows down why T2 failed."
    assert diagnosis == diagnose(SHOP, outcomes, labels=["T1", "T2"])
    assert json.loads(json.dumps(diagnosis.to_dict()))["next_tests"] == diagnosis.next_tests


def test_inseparable_combinations_are_told():
    diagnosis, _ = followed(SHOP, [BASE, SAFARI], holding({"browser": "Safari"}))
    (finding,) = diagnosis.findings
    assert (finding.combination, finding.inseparable) == ({"os": "Mac"}, ({"browser": "Safari"},))
    assert "The constraints make it inseparable from 'browser = Safari'." in finding.evidence


@pytest.mark.parametrize(("ages", "cause"), [((17, 20, 24), "young"), ((20,), 20), ((24,), 24)])
def test_a_class_is_told_from_one_of_its_members(ages, cause):
    start = [BASE | {"age": 30}, BASE | {"age": ages[0]}]
    diagnosis, _ = followed(SHOP, start, lambda test: test["age"] in ages)
    assert diagnosis.causes == [{"age": cause}]


def test_a_refused_test_does_not_clear_its_valid_values():
    fault = {"os": "Windows", "browser": "Firefox"}
    start = [BASE, BASE | fault, BASE | fault | {"age": 16}]
    diagnosis, _ = followed(SHOP, start, lambda test: holding(fault)(test) and test["age"] != 16)
    assert diagnosis.causes == [fault]
    assert "in no passed test with valid inputs" in diagnosis.findings[0].evidence


def test_a_negative_value_can_be_part_of_a_cause():
    fault = {"os": "Windows", "age": 16}
    assert followed(SHOP, [BASE, BASE | fault], holding(fault))[0].causes == [fault]


def test_a_flaky_test_is_no_evidence():
    diagnosis = diagnose(SHOP, [(BASE, True), (SAFARI, True), (BASE, False)])
    assert not diagnosis.findings
    assert [(remark.kind, remark.tests) for remark in diagnosis.remarks] == [("flaky", (0, 2))]


def test_a_failure_that_no_small_combination_explains_is_told():
    model, tests = uniform(9, 2, 8)
    diagnosis, _ = followed(model, tests, lambda test: test == tests[0])
    assert not diagnosis.findings
    assert [(r.kind, r.tests) for r in diagnosis.remarks] == [("unexplained", (0,))]


@pytest.mark.parametrize(("width", "values"), [(8, 4), (80, 3)])
def test_large_faults_and_wide_models_are_searched(width, values):
    model, tests = uniform(width, 3, 20)
    fault = dict(list(tests[0].items())[-values:])
    assert followed(model, tests, holding(fault))[0].causes == [fault]


def test_narrowing_keeps_clear_of_a_known_cause():
    model, tests = uniform(24, 2, 16)
    source = next(test for test in tests if test["p0"] == 0)
    outcomes = [(test, test["p0"] == 0 and test != source) for test in tests]
    diagnosis = diagnose(model, outcomes)
    narrowing = [each.test for each in diagnosis.follow_ups if each.purpose == "narrow"]
    assert [test["p0"] for test in narrowing] == [0] * 4


def test_a_system_that_always_fails_is_told_so():
    diagnosis, _ = followed(SHOP, [BASE, SAFARI], lambda test: True)
    assert [each.evidence for each in diagnosis.findings] == [
        "Every test fails, whatever its values."
    ]


def test_tests_that_are_no_evidence_are_told():
    breaking = BASE | {"os": "Mac"}
    outcomes = [
        (BASE, True),
        (breaking, False),
        (BASE | {"os": "BeOS"}, False),
        ({"age": 30}, False),
    ]
    diagnosis = diagnose(SHOP, outcomes)
    assert not diagnosis.findings
    assert not diagnosis.next_tests
    kinds = [(remark.kind, remark.tests) for remark in diagnosis.remarks]
    assert kinds == [("broken-rule", (1,)), ("set-aside", (2,)), ("set-aside", (3,))]
    assert "only on a Mac" in diagnosis.remarks[0].message


def test_a_failed_test_that_breaks_a_rule_may_hold_a_cause():
    start = [BASE, SAFARI, BASE | {"os": "Mac"}]
    (remark,) = followed(SHOP, start, holding({"os": "Mac"}))[0].remarks
    assert remark.message.endswith("It may have failed only because of os = Mac.")


def test_a_passed_test_that_breaks_a_rule_clears_nothing():
    diagnosis = diagnose(SHOP, [(BASE, True), (BASE | {"os": "Mac"}, True), (SAFARI, False)])
    assert {"os": "Mac"} in diagnosis.suspects


def test_follow_ups_avoid_unavailable_values_and_say_what_that_leaves_open():
    fault = {"os": "Windows", "guest": False}
    barred = {"browser": "Firefox", "age": [69, "young"]}
    diagnosis, tests = followed(SHOP, [BASE, BASE | fault], holding(fault), unavailable=barred)
    assert {(test["browser"], test["age"]) for test in tests[2:]} == {("Edge", 25)}
    assert not diagnosis.causes
    assert diagnosis.suspects[0] == fault
    assert [remark.kind for remark in diagnosis.remarks] == ["unavailable"]


def test_planned_follow_ups_are_awaited_and_blocked_ones_replaced():
    outcomes = [(BASE, True), (BASE | {"os": "Windows", "browser": "Firefox"}, False)]
    first = diagnose(SHOP, outcomes).next_tests
    waiting = diagnose(SHOP, outcomes, planned=[t | {"Test ID": "T9"} for t in first])
    assert waiting.awaited
    assert "Execute T9" in waiting.summary
    assert not waiting.notes
    assert not waiting.next_tests
    others = diagnose(SHOP, outcomes, blocked=first).next_tests
    assert others
    assert not any(test in first for test in others)


def test_nothing_is_left_to_learn_where_nothing_failed():
    assert diagnose(SHOP, []).summary == "No test has an outcome yet."
    diagnosis = diagnose(SHOP, [(BASE, "Passed")])
    assert (diagnosis.summary, diagnosis.next_tests) == ("No test failed.", [])


@pytest.mark.parametrize(
    ("outcomes", "options", "message"),
    [
        ([BASE], {}, "Outcome 1 must be a pair"),
        ([(BASE, None)], {}, "must be True or False, not None"),
        ([(BASE, "blocked")], {}, "must be True or False, not 'blocked'"),
        ([], {"unavailable": {"oss": "Mac"}}, "Did you mean 'os'"),
        ([], {"unavailable": {"os": "Linus"}}, "Did you mean 'Linux'"),
        ([], {"sheet": "Plan"}, "Give a path"),
        ([], {"labels": ["T1"]}, "label each one"),
    ],
)
def test_bad_arguments_are_refused(outcomes, options, message):
    with pytest.raises(OptionError, match=message):
        diagnose(SHOP, outcomes, **options)


def test_too_many_failures_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "FAILED_TESTS", 1)
    with pytest.raises(LimitError, match="2 tests failed"):
        diagnose(SHOP, [(BASE, False), (SAFARI, False)])


def test_too_much_to_cover_again_still_gives_the_causes(monkeypatch):
    monkeypatch.setattr(limits, "COVERED_AGAIN", 1)
    diagnosis, _ = followed(SHOP, [BASE, SAFARI], holding({"os": "Mac"}))
    assert diagnosis.causes == [{"os": "Mac"}]
    assert "are not covered again" in diagnosis.notes[0].message
