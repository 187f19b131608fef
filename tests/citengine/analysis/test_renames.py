import pytest

from citengine import Rename, find_renames, parse_model
from citengine.model.tests import Table

OLD = "browser: {Chrome, Safari} guest: Boolean size: [1 .. 3] payment: {Card, Cash, Invoice}"


def renames(new, old=OLD, told=()):
    return find_renames(*(parse_model(f"Model M Parameters: {text}") for text in (old, new)), told)


@pytest.mark.parametrize(
    ("old", "new"),
    [("browser", "Browser"), ("browser", "client"), ("guest", "Gu_est"), ("size", "SIZE")],
)
def test_a_parameter_with_a_new_name_is_recognised(old, new):
    found = renames(OLD.replace(old, new))
    assert (found.parameters, found.values, found.removed, found.added) == ({old: new}, {}, (), ())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("guest: Boolean", "anonymous: Boolean"),
        ("size: [1 .. 3]", "sizes: [1 .. 3]"),
        ("news: {Yes, No}", "gift: {Yes, No}"),
        ("pay: {Card, Cash, Cheque}", "method: {Card, Cash, Voucher}"),
    ],
)
def test_a_parameter_without_its_named_values_is_a_guess_until_it_is_told(old, new):
    was, now = old.partition(":")[0], new.partition(":")[0]
    found = renames(new, old)
    assert (found.parameters, found.removed, found.added) == ({}, (was,), (now,))
    assert found.guesses == (Rename(was, now),)
    assert renames(new, old, {was: now}).parameters == {was: now}


def test_two_parameters_with_the_same_values_are_guessed_in_order():
    found = renames("start: {A, B} end: {A, B}", "origin: {A, B} goal: {A, B}")
    assert (found.parameters, list(map(str, found.guesses))) == ({}, ["origin=start", "goal=end"])


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("Credit card", "CreditCard", True),
        ("Node.js", "NodeJS", True),
        ("v1.10", "v11.0", False),
        ("IE_11", "ie11", True),
        ("Plan - 1", "Plan 1", True),
        ("Balance -100", "Balance 100", False),
        ("Balance \u2212100", "Balance 100", False),
        ("UTC-5", "UTC 5", False),
        ("UTC 5", "UTC-5", False),
        ("Dose .5", "Dose 5", False),
        ("Dose ,5", "Dose 5", False),
        ("Dose -.5", "Dose .5", False),
        ("Zürich", "Zurich", True),
        ("C", "C++", False),
        ("A+", "A-", False),
        ("v1-10", "v11-0", False),
        ("Win10", "Win11", False),
    ],
)
def test_only_a_respelling_renames_a_value(old, new, is_same):
    found = renames(f'p: {{x, "{new}"}}', f'p: {{x, "{old}"}}')
    assert found.values == ({"p": {old: new}} if is_same else {})


def test_a_told_value_is_renamed_in_its_own_parameter_or_in_all():
    old, new = "a: {IE, X} b: {IE, X}", "a: {Edge, X} b: {Edge, X}"
    assert list(renames(new, old, [("IE", "Edge", "b")]).values) == ["b"]
    assert list(renames(new, old, {"IE": "Edge"}).values) == ["a", "b"]


def test_named_values_identify_a_parameter_that_also_moved():
    found = renames("method: {Card, Cash, Cheque, Invoice} " + OLD.partition(" payment")[0])
    assert found.parameters == {"payment": "method"}


@pytest.mark.parametrize(
    ("new", "removed", "added"),
    [
        (OLD.replace("guest: Boolean", "") + " gift: Boolean", ("guest",), ("gift",)),
        (OLD.replace("guest: Boolean", "x: Boolean y: Boolean"), ("guest",), ("x", "y")),
        (OLD.replace("browser: {Chrome, Safari}", "os: {Mac, Linux}"), ("browser",), ("os",)),
    ],
)
def test_a_doubtful_parameter_is_not_renamed(new, removed, added):
    found = renames(new)
    assert (found.parameters, found.removed, found.added) == ({}, removed, added)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Card, Cash", "Cash, CreditCard, Voucher", {"Card": "CreditCard"}),
        ("Card, Cash, Invoice", "Card, Coins, Invoice", {"Cash": "Coins"}),
        ("Card, Cash", "Cash, Card", None),
        ("Card, Cash, Invoice", "Card, Invoice, Voucher", None),
        ("Never, 5", "Never, 10", None),
    ],
)
def test_a_value_is_guessed_only_for_a_name_that_is_similar_or_in_its_place(old, new, expected):
    found = renames(f"p: {{{new}}}", f"p: {{{old}}}")
    assert found.values == {}
    assert {guess.old: guess.new for guess in found.guesses} == (expected or {})


def test_a_table_gets_the_new_names_in_that_parameter_only():
    told = {"payment": "method", "Card": "CreditCard"}
    found = renames(OLD.replace("payment", "method").replace("Card", "CreditCard"), told=told)
    table = found.apply(Table(("PAYMENT", "Note"), (("card", "Card"), ("", "")), (2, 3)))
    assert (table.header, table.rows) == (("method", "Note"), (("CreditCard", "Card"), ("", "")))


def test_a_column_keeps_its_name_if_another_has_the_new_one():
    table = Table(("browser", "client"), (("Chrome", "Safari"),), (2,))
    assert renames(OLD.replace("browser", "client")).apply(table) == table
