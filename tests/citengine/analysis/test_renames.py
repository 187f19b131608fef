import pytest

from citengine import find_renames, parse_model
from citengine.model.tests import Table

OLD = "browser: {Chrome, Safari} guest: Boolean size: [1 .. 3] payment: {Card, Cash, Invoice}"


def renames(new, old=OLD):
    return find_renames(*(parse_model(f"Model M Parameters: {text}") for text in (old, new)))


@pytest.mark.parametrize(
    ("old", "new"),
    [("browser", "Browser"), ("browser", "client"), ("guest", "anonymous"), ("size", "sizes")],
)
def test_a_parameter_with_a_new_name_is_recognised(old, new):
    found = renames(OLD.replace(old, new))
    assert (found.parameters, found.values, found.removed, found.added) == ({old: new}, {}, (), ())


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
def test_a_value_is_renamed_only_to_a_name_that_is_similar_or_in_its_place(old, new, expected):
    assert renames(f"p: {{{new}}}", f"p: {{{old}}}").values.get("p") == expected


def test_a_table_gets_the_new_names_in_that_parameter_only():
    found = renames(OLD.replace("payment", "method").replace("Card", "CreditCard"))
    table = found.apply(Table(("PAYMENT", "Note"), (("card", "Card"), ("", "")), (2, 3)))
    assert (table.header, table.rows) == (("method", "Note"), (("CreditCard", "Card"), ("", "")))


def test_a_column_keeps_its_name_if_another_has_the_new_one():
    table = Table(("browser", "client"), (("Chrome", "Safari"),), (2,))
    assert renames(OLD.replace("browser", "client")).apply(table) == table
