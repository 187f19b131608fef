"""Planted faults in small random systems, judged by listing every valid test."""

from itertools import combinations

from hypothesis import assume, given
from hypothesis import strategies as st

from citengine import diagnose
from tests.citengine.full_systems import full_systems


def holds(system, test, combination):
    return combination.items() <= system.classed(test).items() | test.items()


def holders(system, combination):
    return [test for test in system.valid if holds(system, test, system.classed(combination))]


def planted(rng, tests):
    cells = [cell for cell in rng.choice(tests).items() if cell[1] is not None]
    return dict(rng.sample(cells, min(rng.randint(1, 3), len(cells))))


def followed(system, tests, faults):
    """The last diagnosis, and the outcomes. Each follow-up must be valid and new."""
    outcomes = []
    while True:
        outcomes += [(t, not any(holds(system, t, fault) for fault in faults)) for t in tests]
        diagnosis = diagnose(system.model, outcomes)
        if not (tests := diagnosis.next_tests):
            return diagnosis, outcomes
        for at, test in enumerate(tests):
            assert system.classed(test) in system.valid
            assert test not in [*tests[:at], *(done for done, _ in outcomes)]


@given(full_systems(parameters=(3, 5)), st.randoms(use_true_random=True))
def test_one_fault_is_named_up_to_what_the_constraints_allow(system, rng):
    ordinary = [test for test in system.valid if not system.held_by(test)]
    assume(ordinary)
    fault = planted(rng, ordinary)
    start = [rng.choice([t for t in ordinary if holds(system, t, fault)]), rng.choice(system.valid)]
    diagnosis, _ = followed(system, start, [fault])
    assert not diagnosis.suspects
    for test in ordinary:
        named = any(holds(system, test, cause) for cause in diagnosis.causes)
        assert named == holds(system, test, fault)


@given(full_systems(parameters=(3, 5)), st.randoms(use_true_random=True), st.integers(1, 3))
def test_causes_fit_the_outcomes_and_what_failed_is_covered_again(system, rng, count):
    assume(system.valid)
    faults = [planted(rng, system.valid) for _ in range(count)]
    diagnosis, outcomes = followed(system, rng.choices(system.valid, k=5), faults)
    causes = diagnosis.causes
    for test, passed in outcomes:
        if not (passed and system.held_by(test)):
            assert passed != any(holds(system, test, cause) for cause in causes)
    for finding in diagnosis.findings:
        each = enumerate(outcomes)
        failed = [at for at, (t, ok) in each if not ok and holds(system, t, finding.combination)]
        assert list(finding.failed) == failed

    def pairs(tests):
        return {
            pair
            for test in map(system.classed, tests)
            for pair in combinations([cell for cell in test.items() if cell[1] is not None], 2)
            if system.held_by(test) <= set(pair)
        }

    safe = [t for t in system.valid if not any(holds(system, t, system.classed(c)) for c in causes)]
    spoilt = pairs(test for test, passed in outcomes if not passed)
    assert spoilt & pairs(safe) <= pairs(test for test, passed in outcomes if passed)


@given(full_systems(parameters=(3, 4), additions=("when",)), st.randoms(use_true_random=True))
def test_equivalent_combinations_are_called_inseparable(system, rng):
    assume(system.valid)
    fault = planted(rng, system.valid)
    diagnosis, _ = followed(system, system.valid, [fault])
    assume(len(diagnosis.findings) == 1 and diagnosis.causes != [{}])
    (finding,) = diagnosis.findings
    named = [finding.combination, *finding.inseparable]
    assert all(holders(system, each) == holders(system, fault) for each in named)
    assert any(each.items() <= fault.items() for each in named)
