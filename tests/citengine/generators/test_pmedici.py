from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import citengine
from citengine.generators.pmedici import builders
from tests.citengine.brute_force import tuples_in
from tests.citengine.strategies import systems, systems_with_tests


@pytest.mark.usefixtures("back_end")
@given(systems_with_tests(most_tests=4, parameters=(1, 6)), st.integers(1, 3))
def test_a_suite_is_valid_and_complete_and_starts_with_the_first_cells_that_fit(case, strength):
    system, seeds = case
    suite = citengine.generate(system.model, strength, seeds=seeds, generator="pmedici")
    assert all(test in system.valid for test in suite)
    assert tuples_in(suite, suite.strength) == system.feasible(suite.strength)
    contexts = [{} for _ in seeds]
    for context, seed in zip(contexts, seeds, strict=True):
        for name in system.domains:
            if name in seed and system.allows(context | {name: seed[name]}):
                context[name] = seed[name]
    contexts = list(filter(None, contexts))
    assert len(suite.seeds) == len(contexts)
    assert all(suite[i].items() >= context.items() for i, context in enumerate(contexts))


@given(systems(parameters=(3, 5)))
def test_in_strict_order_it_follows_algorithm_2(system):
    contexts, model = [], system.model
    for group in combinations(model.parameters, 2):
        for values in product(*(parameter.values for parameter in group)):
            pair = {parameter.name: value for parameter, value in zip(group, values, strict=True)}
            if not system.allows(pair) or any(c.items() >= pair.items() for c in contexts):
                continue
            fitting = (c for c in contexts if c | pair == pair | c and system.allows(c | pair))
            if context := next(fitting, None):
                context.update(pair)
            else:
                contexts.append(pair)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(builders, "_RACERS", 0)
        suite = citengine.generate(model, generator="pmedici", jobs=1)
    assert len(suite) == len(contexts)
    assert all(test.items() >= c.items() for test, c in zip(suite, contexts, strict=True))


def test_an_early_cell_costs_later_ones_that_the_default_keeps():
    model = citengine.parse_model(
        "Model M Parameters: a: Boolean b: Boolean c: Boolean Constraints: # a => !b && !c #"
    )
    seeds = [{"a": True, "b": True, "c": True}]
    for generator, released in (("pmedici", ["b", "c"]), ("default", ["a"])):
        suite = citengine.generate(model, seeds=seeds, generator=generator)
        assert [repair.parameter for repair in suite.repairs] == released


def test_parallel_builders_share_contexts_that_outgrow_their_arrays(monkeypatch):
    monkeypatch.setattr(builders, "_HELPING", 100)
    parameters = " ".join(f"p{n}: [1 .. 6]" for n in range(10))
    model = citengine.parse_model(f"Model M Parameters: {parameters} Constraints: # p0 + p1 > p9 #")
    suite = citengine.generate(model, 3, generator="pmedici", jobs=2)
    assert 6**3 < len(suite) < 5 * 6**3
    assert citengine.verify(model, suite, 3).complete


def test_an_abstract_parameter_gets_a_valid_value():
    model = citengine.parse_model(
        "Model M Parameters:\n a: Boolean abstract\n b: Boolean\n c: Boolean\n"
        "Constraints: # a <=> b && c #"
    )
    suite = citengine.generate(model, generator="pmedici")
    expected = [(b and c, b, c) for b, c in product([False, True], repeat=2)]
    assert sorted(tuple(test.values()) for test in suite) == expected
