"""Any edit of any model changes only what it should, whatever the model's layout."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import count, product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from citengine import editing as ops
from citengine import parse_model
from citengine.analysis.evaluate import broken_constraints
from citengine.analysis.results import expected_results
from citengine.editing import Clause, Condition, EditError, describe, edit
from tests.citengine.full_systems import random_full_system

AWKWARD = [
    *("Windows 11", "e-mail", 'say "hi"', "it's", "C:\\temp\\", "a, b", "# 1", "x // y", "{a}"),
    *("if", "else", "when", "Results", "Steps", "not", "in", "Boolean", "größe", "😀 ok", "~x"),
]
randoms = st.randoms(use_true_random=True)


def untidy(rng):
    """A model with comments and blank lines, some of them inside statements."""
    numbers, lines = count(), []
    for line in random_full_system(rng).text.splitlines():
        if rng.random() < 0.2:
            lines.append(rng.choice(["", f"  // note{next(numbers)}: p0 = red"]))
        if " : {" in line and rng.random() < 0.3:
            line = line.replace(", ", ",\n      ").replace(" }", "\n  }")
        elif rng.random() < 0.2:
            line = re.sub(r"(?<=,) |(?<=\|\|) ", lambda _: f" /* note{next(numbers)} */ ", line)
        lines.append(line + f"  // note{next(numbers)}" * (rng.random() < 0.3))
    return rng.choice(["\n", "\n", "\r\n"]).join("\n".join(lines).split("\n")) + rng.choice(
        ["", " "]
    )


def meaning(text):
    """By the reader: whether each test is valid, and what it expects."""
    model = parse_model(text)
    tests = list(product(*(range(len(p.values)) for p in model.parameters)))
    broken = broken_constraints(model, np.array(tests, np.int16))
    groups = [(relation.parameters, relation.strength) for relation in model.relations]
    return len(tests), sorted(broken), expected_results(model, tests), groups


def items(text):
    """Every statement, by what an operation calls it."""
    found = describe(text)
    rules = [rule for result in found.results for rule in result.rules]
    return {i.key: i for i in (*found.parameters, *found.constraints, *found.groups, *rules)}


def comments(text):
    return re.findall(r"note\d+", text)


def performed(text, operation):
    """Also holds the changes to the new text."""
    done, lines = edit(text, operation), text.splitlines(keepends=True)
    patched = text
    for span, new in reversed(done.changes):
        start = len("".join(lines[: span.line - 1])) + span.column - 1
        end = len("".join(lines[: span.end_line - 1])) + span.end_column - 1
        patched = patched[:start] + new + patched[end:]
    assert patched == done.text
    assert "\r" not in text or not re.search(r"(?<!\r)\n|\r(?!\n)", done.text)
    return done.text


def any_condition(rng, parameters):
    clauses = []
    for each in rng.choices(parameters, k=rng.randint(1, 3)):
        names = [value.name for value in each.values]
        if each.kind == "boolean":
            clauses.append(Clause(each.name, "is", (rng.choice(names),)))
        else:
            values = tuple(rng.sample(names, rng.randint(1, 2)))
            clauses.append(Clause(each.name, rng.choice(["is", "is not"]), values))
    return Condition(tuple(clauses), rng.choice(["and", "or"]) if clauses[1:] else "and")


def any_setting(rng, text):
    """An operation, the key of the item that it changes or None, and what that item then has."""
    found, name = describe(text), rng.choice(AWKWARD)
    parameter = rng.choice(found.parameters)
    others = [each for each in found.parameters if each is not parameter]
    condition, demand = (any_condition(rng, others) for _ in range(2))
    members = tuple(each.name for each in rng.sample(found.parameters, 2))
    choices = [
        (ops.AddParameters((ops.NewParameter(name, ("a b", "2")),)), None, {"name": name}),
        (ops.SetWhen(parameter.name, condition), parameter.key, {"when": condition}),
        (
            ops.SetWhen(parameter.name, None),
            parameter.key,
            {"when": None, "values": parameter.values},
        ),
        (ops.SetGroup(members, 2), None, {"parameters": members, "strength": 2}),
    ]
    if parameter.kind == "list":
        first, *rest = values = parameter.values
        wanted = {"values": (*values, type(first)(name)), "when": parameter.when}
        choices.append((ops.AddValues(parameter.name, (name,)), parameter.key, wanted))
        flipped = replace(first, is_invalid=True)
        marking = ops.SetValue(parameter.name, first.name, is_invalid=True)
        choices.append((marking, parameter.key, {"values": (flipped, *rest)}))
    for key in [None, *(each.key for each in found.constraints)]:
        wanted = {"premise": condition, "demand": demand, "name": name}
        choices.append((ops.SetConstraint(condition, demand, name, key), key, wanted))
    for result in found.results:
        for key in [None, *(rule.key for rule in result.rules if rule.condition)]:
            wanted = {"condition": condition, "value": name}
            choices.append((ops.SetRule(result.name, condition, name, key), key, wanted))
    return rng.choice(choices)


@given(randoms)
def test_setting_one_thing_leaves_every_other_line_alone(rng):
    text = untidy(rng)
    operation, key, wanted = any_setting(rng, text)
    new = performed(text, operation)
    before, after = items(text), items(new)
    texts = [item.text for item in before.values() if item.key != key]
    left = list(after.values())
    for each in texts:
        left.remove(next(item for item in left if item.text == each))
    [changed] = left
    assert {field: getattr(changed, field) for field in wanted} == wanted
    first, last = before[key].lines if key else (0, 0)
    kept = [line for n, line in enumerate(text.splitlines(), 1) if not first <= n <= last]
    remaining = iter(new.splitlines())
    assert all(line in remaining for line in kept)
    replaced = comments(before[key].text) if key and "values" not in wanted else []
    assert set(comments(text)) - set(comments(new)) <= set(replaced)


@given(randoms)
def test_a_rename_keeps_the_meaning_and_every_comment(rng):
    text, name = untidy(rng), rng.choice(AWKWARD)
    parameter = rng.choice(describe(text).parameters)
    words = [value.name for value in parameter.values if value.name[0].isalpha()]
    if words and rng.random() < 0.6:
        old = rng.choice(words)
        new = performed(text, ops.SetValue(parameter.name, old, name))
        [renamed] = [p for p in parse_model(new).parameters if p.name == parameter.name]
        assert name in renamed.labels
        assert old not in renamed.labels
    else:
        new = performed(text, ops.RenameParameter(parameter.name, name))
        assert name in parse_model(new).names
        back = performed(new, ops.RenameParameter(name, parameter.name))
        assert back.split() == text.split()
    assert meaning(new) == meaning(text)
    assert comments(new) == comments(text)


@given(randoms)
def test_a_sentence_says_what_its_constraint_does(rng):
    text = untidy(rng)
    new = text
    for each in describe(text).constraints:
        new = performed(new, ops.RemoveConstraint(describe(new).constraints[0].key))
        new = performed(new, ops.SetConstraint(each.premise, each.demand, each.name))
    assert meaning(new) == meaning(text)


@given(randoms)
def test_deleting_with_its_uses_takes_only_what_names_it(rng):
    text = untidy(rng)
    name = rng.choice(describe(text).parameters).name
    new = performed(text, ops.RemoveParameter(name, "remove"))
    after = [item.text.removeprefix("else ") for item in items(new).values()]
    for item in items(text).values():
        assert (item.text.removeprefix("else ") in after) == (name not in item.text)
    if not any(result.rules for result in describe(new).results):
        new = re.sub(r"(?s)Results:.*", "", new)
    assert name not in parse_model(new).names


@given(randoms)
def test_moving_there_and_back_changes_nothing(rng):
    text = untidy(rng)
    found = describe(text)
    moved = performed(text, ops.MoveParameter("p0", 1))
    assert parse_model(moved).names[:2] == ("p1", "p0")
    assert performed(moved, ops.MoveParameter("p0", -1)) == text
    rules = [rule for result in found.results for rule in result.rules if rule.condition]
    if rules[1:] and rules[0].condition.text != rules[1].condition.text:
        moved = performed(text, ops.MoveRule("r", rules[0].key, 1))
        [result] = describe(moved).results
        assert [rule.key for rule in result.rules[:2]] == [rules[1].key, rules[0].key]
        assert result.is_ordered
        assert performed(moved, ops.MoveRule("r", rules[0].key, -1)) == text


@given(randoms)
def test_a_damaged_text_is_still_described_and_edited_or_refused(rng):
    whole = text = untidy(rng).replace("\r", "")
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(text))
        text = (
            text[:at]
            + rng.choice(["", "", *'{}#:"(),', " when ", " else "])
            + text[at + rng.randrange(9) :]
        )
    found = describe(text)
    operations = [any_setting(rng, whole)[0], ops.RenameParameter("p0", "x"), ops.OrderRules("r")]
    operations += [ops.RemoveParameter(each.name, "remove") for each in found.parameters]
    operations += [ops.RemoveParameter("p0"), ops.MoveParameter("p1", 1), ops.RemoveResult("r")]
    operations += [
        ops.RemoveValue(p.name, v.name, "remove") for p in found.parameters for v in p.values[:1]
    ]
    for operation in operations:
        with suppress(EditError):
            describe(performed(text, operation))
