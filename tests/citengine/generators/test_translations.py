"""Each model file is read here as its program would, and must allow just the valid tests."""

from itertools import accumulate, product

import pytest
from hypothesis import given, settings

import citengine
from citengine import limits
from citengine.generators import Request, UnsupportedError
from citengine.generators.translations import translate
from citengine.options import Options
from tests.citengine.full_systems import full_systems
from tests.citengine.strategies import systems


def translated(model, to, seeds=()):
    return translate(Request(model, 2, seeds, Options(jobs=1)), to)


def each_test(system):
    """Its codes, its values' numbers, and whether it is valid."""
    model = system.model
    for codes in product(*map(range, model.sizes)):
        test = {p.name: p.values[code] for p, code in zip(model.parameters, codes, strict=True)}
        numbers = {
            first + c for first, c in zip([0, *accumulate(model.sizes)], codes, strict=False)
        }
        yield codes, numbers, test in system.valid


@given(systems())
def test_casas_clauses(system):
    files, sizes = translated(system.model, "casa"), system.model.sizes
    assert list(map(int, files.model.split())) == [2, len(sizes), *sizes]
    words = iter(files.constraints.split())
    clauses = [
        [(next(words) == "+", int(next(words))) for _ in range(int(next(words)))]
        for _ in range(int(next(words)))
    ]
    assert next(words, None) is None
    for _, numbers, valid in each_test(system):
        assert all(any((n in numbers) == sign for sign, n in c) for c in clauses) == valid


@given(systems())
def test_medicis_postfix_constraints(system):
    _, _, sizes, count, *lines = translated(system.model, "medici").model.splitlines()
    assert tuple(map(int, sizes.split())) == system.model.sizes
    assert int(count) == len(lines)

    def holds(line, numbers):
        stack = []
        for word in line.split():
            if word == "-":
                stack.append(not stack.pop())
            elif word in "*+":
                stack.append((all if word == "*" else any)([stack.pop(), stack.pop()]))
            else:
                stack.append(int(word) in numbers)
        (result,) = stack
        return result

    for _, numbers, valid in each_test(system):
        assert all(holds(line, numbers) for line in lines) == valid


@pytest.mark.parametrize("to", ["pict", "acts", "cagen"])
@given(systems(parameters=(2, 4)))
def test_a_model_under_plain_names(to, system):
    files = translated(system.model, to)
    tests, verdicts = [], []
    for codes, _, valid in each_test(system):
        cells = zip(files.spelling.parameters, codes, strict=True)
        tests.append({parameter.name: parameter.labels[code] for parameter, code in cells})
        verdicts.append(valid)
    report = citengine.verify(citengine.parse_model(files.model), tests)
    assert [t.index for t in report.invalid_tests] == [i for i, v in enumerate(verdicts) if not v]


@pytest.mark.parametrize("to", ["pict", "acts", "cagen", "ctwedge"])
@settings(max_examples=settings().max_examples // 5)
@given(full_systems(additions=["classes", "when", "names"]))
def test_a_class_and_not_applicable_go_as_plain_values(to, system):
    files = translated(system.model, to)
    model, rows = citengine.parse_model(files.model), product(*map(range, system.model.sizes))
    assert not any(parameter.classes or parameter.when for parameter in model.parameters)
    assert not any(constraint.name for constraint in model.constraints)
    tests, invalid = [], []
    for index, codes in enumerate(rows):
        cells = zip(files.spelling.parameters, codes, strict=True)
        tests.append({parameter.name: parameter.labels[code] for parameter, code in cells})
        invalid += [index] * (system.of_row(codes) not in system.valid)
    assert [test.index for test in citengine.verify(model, tests, 1).invalid_tests] == invalid


def test_acts_gets_its_seeds_in_the_model():
    model = citengine.parse_model("Model M Parameters: a: {x, y} b: [1 .. 3]")
    assert translated(model, "acts", [(1, -1)]).model.endswith("[Test Set]\np0,p1\nv1,*\n")


def test_a_constraint_with_too_many_clauses_is_unsupported(declare, monkeypatch):
    monkeypatch.setattr(limits, "REWRITTEN_COMPARISONS", 1000)
    declare("casa", "")
    parameters = " ".join(f"p{n}: Boolean" for n in range(24))
    constraint = " || ".join(f"p{n} && p{n + 1}" for n in range(0, 24, 2))
    model = citengine.parse_model(f"Model M Parameters: {parameters} Constraints: # {constraint} #")
    with pytest.raises(UnsupportedError, match="As clauses"):
        citengine.generate(model, generator="casa")


def test_a_program_gets_abstract_parameters_as_ordinary_ones():
    text = "Model M Parameters:\n a: Boolean abstract\n b: {x, y}\nConstraints: # a => b = x #"
    files = translated(citengine.parse_model(text), "ctwedge")
    assert "abstract" not in files.model
    suite = citengine.generate(citengine.parse_model(files.model), effort="fast")
    assert {tuple(test.values()) for test in suite} == {(True, "v0"), (False, "v0"), (False, "v1")}
