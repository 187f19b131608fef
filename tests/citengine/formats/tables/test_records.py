import pytest

from citengine.errors import TableError
from citengine.formats.tables import read_table

ONE, TWO = '{"browser": "Edge", "items": 2, "ID": 1.10}', '{"BROWSER": "Chrome", "guest": true}'


@pytest.mark.parametrize(
    "text",
    [
        f"[{ONE}, {TWO}]",
        f'{{"name": "Smoke", "tests": [{ONE}, {TWO}]}}',
        f"{ONE}\r\n{TWO}\r\n",
        f"```json\n[\n{ONE},\n{TWO}\n]\n```",
        f"[{ONE}, {TWO}]".encode("utf-16"),
        f'{{"format": "citengine-suite", "version": 1.0, "tests": [{ONE}, {TWO}]}}',
    ],
)
def test_every_shape_of_json_gives_the_same_table(shop, text):
    table = read_table(text, shop)
    assert table.header == ("browser", "items", "ID", "guest")
    assert table.rows == (("Edge", "2", "1.10", ""), ("Chrome", "", "", "true"))


def test_null_and_nan_are_any_value(shop):
    assert read_table('{"os": null, "items": NaN, "ID": null}', shop).rows == (("*", "*", ""),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"[{ONE},\n]", "2:1: this is not valid JSON|1:45: this is not valid JSON"),
        (f"// Smoke\n[{ONE}]", "1:1: this is not valid JSON"),
        ("[{'os': 'Linux'}]", "double quotes"),
        ('[["Edge"]]', "test 1 must be an object"),
        ('[{"os": ["Linux", "macOS"]}]', "test 1 has several values for 'os'"),
        ('[{"os": "Linux", "os": "macOS"}]', "names 'os' twice"),
        ('[{"OS": "Linux"}, {"OS": "Linux", "os": "macOS"}]', "test 2 names 'os' twice"),
        (r'[{"os": "\ud800"}]', "no character"),
        ('{"format": "citengine-suite", "version": 2, "tests": []}', "later release"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        ("<!doctype html>\n<html>", "web page"),
    ],
)
def test_what_is_no_list_of_tests_is_refused_with_the_cause(shop, text, message):
    with pytest.raises(TableError, match=message):
        read_table(text, shop)
