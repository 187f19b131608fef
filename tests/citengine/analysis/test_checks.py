import re

import pytest
from hypothesis import given

import citengine
from citengine.space import lint, valid_space
from tests.citengine.strategies import systems

constrained = systems(parameters=(2, 4), constraints=(2, 9))


def messages(parameters, *constraints):
    lines = [f"Model M Parameters: {parameters} Constraints:", *(f"# {c} #" for c in constraints)]
    return [str(problem) for problem in citengine.check(citengine.parse_model("\n".join(lines)))]


def assert_least_blame(system, blamed, wanted, among=None):
    assert not any(map(wanted, system.satisfying(blamed)))
    assert len(blamed) == system.fewest_ruling_out(wanted, among)


@pytest.mark.usefixtures("back_end")
@given(constrained)
def test_dead_values_and_forced_parameters_are_all_found_with_the_least_blame(system):
    found = lint.Lint(valid_space(system.model))
    for position, (name, values) in enumerate(system.domains.items()):
        dead = [code for code, value in enumerate(values) if not system.allows({name: value})]
        forced = [finding for finding in found.forced.listed if finding.subject == position]
        listed = [finding for finding in found.dead.listed if finding.subject == position]
        if dead and len(dead) == len(values) - 1:
            (finding,) = forced
            only = system.valid[0][name]
            assert (finding.codes, listed) == ((values.index(only),), [])
            assert_least_blame(system, finding.blamed, lambda t, n=name, v=only: t[n] != v)
            continue
        assert not forced
        assert sorted(code for finding in listed for code in finding.codes) == dead
        for finding in listed:
            for value in map(values.__getitem__, finding.codes):
                assert_least_blame(system, finding.blamed, lambda t, n=name, v=value: t[n] == v)


@pytest.mark.usefixtures("back_end")
@given(constrained)
def test_removing_all_idle_constraints_changes_nothing_and_leaves_none_idle(system):
    found = lint.Lint(valid_space(system.model))
    every = set(range(len(system.constraints)))
    always = {finding.subject for finding in found.always_true.listed}
    assert always == {c for c in every if system.satisfying([c]) == system.tests}
    kept = every - always - {finding.subject for finding in found.redundant.listed}
    assert system.satisfying(kept) == system.valid
    assert all(system.satisfying(kept - {c}) != system.valid for c in kept)
    for subject, blamed, _ in found.redundant.listed:
        assert set(blamed) <= kept
        assert_least_blame(system, blamed, lambda t, c=subject: c in system.broken_by(t), kept)


def test_each_warning_points_at_its_subject_and_quotes_the_blame():
    assert messages("a: Boolean n: [1 .. 4]", "a", "a => n > 2", "n != 1", "n < 9") == [
        "1:21: warning: 'a' is always 'true', because of 'a' (line 2).",
        "1:32: warning: The value '1' of 'n' can never occur, because of 'n != 1' (line 4).",
        "1:32: warning: The value '2' of 'n' can never occur, because of 'a' (line 2) and "
        "'a => n > 2' (line 3) together.",
        "4:1: warning: This constraint is redundant: it follows from 'a' (line 2) and "
        "'a => n > 2' (line 3) together.",
        "5:1: warning: This constraint is always true, so it rules nothing out.",
    ]


def test_a_short_cause_is_blamed_where_a_long_chain_would_also_do():
    chain = ["a => b", "b => c", "c => d", "d => !a", "a => e", "e => !a"]
    for constraints in (chain, chain[::-1]):
        forced = messages(" ".join(f"{name}: Boolean" for name in "abcde"), *constraints)[0]
        assert sorted(re.findall(r"'([^']*)' \(line", forced)) == chain[4:]


def test_of_two_duplicates_the_later_is_redundant():
    (warning,) = messages("a: Boolean b: Boolean", "a => b", "b || !a")
    assert warning.startswith("3:1: warning: This constraint is redundant")


def test_a_parameter_declared_with_one_value_is_not_called_forced():
    assert messages("a: {x} b: Boolean c: Boolean", "a = x && b => c") == []


@pytest.mark.parametrize(
    ("divisor", "warns"), [("b", False), ("(b - 2)", True), ("(a - b)", True), ("(a + b)", False)]
)
@pytest.mark.parametrize("sign", "/%")
def test_a_divisor_gets_a_warning_only_if_it_can_be_zero(sign, divisor, warns):
    found = messages("a: [0 .. 3] b: [1 .. 3]", f"a {sign} {divisor} != 1")
    assert any("can be zero" in message for message in found) == warns


def test_findings_past_the_most_are_counted(monkeypatch):
    monkeypatch.setattr(lint, "MOST_FINDINGS", 1)
    *warnings, note = messages("a: Boolean b: Boolean c: Boolean", "a", "b", "c", "true", "true")
    assert len(warnings) == 2
    assert "2 more forced parameters and 1 more always true constraint" in note


@pytest.mark.parametrize("back_end", ["sat"], indirect=True)
def test_what_would_take_too_long_is_said_to_be_unchecked(back_end, monkeypatch):
    monkeypatch.setattr(lint, "PROBING_WORK", 0)
    monkeypatch.setattr(lint, "REDUNDANCY_WORK", 0)
    assert messages("a: Boolean b: Boolean", "a", "a || b") == [
        "note: Not checked, as it would take too long: whether 4 values can occur.",
        "note: Not checked, as it would take too long: whether 2 constraints might be redundant.",
    ]
