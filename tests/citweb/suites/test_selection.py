import random
import re
from html import unescape
from urllib.parse import urlencode

import pytest
from django.http import QueryDict

import citengine
from citengine.suites import assign_ids
from citengine.suites.stored import StoredSuite
from citweb.suites.columns import columns_of
from citweb.suites.selection import Selection

MODEL = """Model Shop
Parameters:
  browser : { Safari, "Chrome Mobile", chrome, "<b>Édge</b>", ~Lynx }
  age : { 100, 9, -5, 17 }
  version : { v10, v9, v1 }
Results:
  outcome : if age < 17 then Decline if age = 100 then Accept
"""
SEEDS = [
    {"browser": "Safari", "age": "9", "version": "v1", "Case": "Log in"},
    {"browser": "Opera", "age": "17", "Case": "Pay"},
]


@pytest.fixture(scope="module")
def suite():
    return assign_ids(citengine.generate(citengine.parse_model(MODEL), seeds=SEEDS, effort="fast"))


@pytest.fixture(scope="module")
def select(suite):
    columns = columns_of(StoredSuite.of(suite))
    return lambda query: Selection.of(QueryDict(urlencode(query, True))).indexes(columns).tolist()


def cells(suite, index):
    test, outcome = suite[index], suite.results(index)["outcome"]
    return {
        "origin": ["Seed", "Seed, repaired", "Generated"][min(index, 2)],
        "value.browser": test["browser"].replace("Lynx", "~Lynx"),
        "value.age": str(test["age"]),
        "value.version": test["version"],
        "result.outcome": outcome or "not settled",
        "extra.Case": suite.extras(index)["Case"],
    }


def test_search_and_filters_agree_with_looking_at_every_test(suite, select):
    tests, draw = [cells(suite, index) for index in range(len(suite))], random.Random(0)
    sizes = set()
    for _ in range(300):
        keys = draw.sample(list(tests[0]), draw.randrange(3))
        filters = {key: [test[key] for test in draw.sample(tests, 2)] for key in keys}
        words = draw.sample(
            ["CHROME", "édge", "~lynx", "v1", "decl", "9", "seed"], len(keys) % 2 + 1
        )
        expected = [
            index
            for index, test in enumerate(tests)
            if all(test[key] in texts for key, texts in filters.items())
            and all(word.lower() in " ".join(list(test.values())[1:]).lower() for word in words)
        ]
        assert select(filters | {"search": " ".join(words)}) == expected
        sizes.add(len(expected))
    assert len(sizes) > 3


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("t1", [0]),
        ("T3, T12; T999", [2, 11]),
        ('"log in"', [0]),
        ("“log  in”", [0]),
        ('"in log"', []),
        ("T1 pay", []),
        (" ".join("safari"[:n] * k for n in range(1, 7) for k in range(1, 5)), []),
    ],
)
def test_an_id_is_found_whole_and_a_phrase_as_it_is(select, search, found):
    assert select({"search": search}) == found


@pytest.mark.parametrize(
    ("key", "ascending", "last"),
    [
        ("value.age", ["-5", "9", "17", "100"], []),
        ("value.version", ["v1", "v9", "v10"], []),
        ("value.browser", ["<b>Édge</b>", "chrome", "Chrome Mobile", "~Lynx", "Safari"], []),
        ("result.outcome", ["Accept", "Decline"], ["not settled"]),
        ("extra.Case", ["Log in", "Pay"], [""]),
    ],
)
def test_sorting_is_natural_and_stable_with_blanks_last(suite, select, key, ascending, last):
    for sort, order in {key: ascending + last, f"-{key}": ascending[::-1] + last}.items():
        places = [order.index(cells(suite, index)[key]) for index in range(len(suite))]
        assert select({"sort": sort}) == sorted(range(len(suite)), key=places.__getitem__)


def test_ids_sort_by_number_and_another_suites_columns_do_no_harm(suite, select):
    everything = list(range(len(suite)))
    assert select({"sort": "-id"}) == everything[::-1]
    assert select({"sort": "value.gone", "tab": "suite"}) == everything
    assert select({"value.gone": "x"}) == select({"value.age": "1"}) == []


def test_the_panel_says_what_is_filtered_and_offers_values_with_their_counts(desk):
    desk.save(model_text=MODEL)
    desk.seed(SEEDS)
    desk.do()
    tests = desk.tests()
    edge = [key for key, test in tests.items() if "Édge" in test["browser"]]
    query = urlencode({"value.browser": "<b>Édge</b>"})
    for path in ("suite/?", "runs/1/tests/?"):
        page = desk.get(path + query).decode()
        assert re.findall(r">(T\d+)</button", page) == edge
        assert f"{len(edge)} of {len(tests)} tests" in page
        assert "<b>" not in page
    offered = desk.text(f"runs/1/values/?column=result.outcome&{query}")
    assert offered.split() == ["Accept", "1", "Decline", "2", "not", "settled", "1"]
    found = desk.get(f"runs/1/values/?column=value.browser&find=ÉD&{query}").decode()
    assert [unescape(text) for text in re.findall(r'value="(.*?)" checked', found)] == [
        "<b>Édge</b>"
    ]
    assert found.count("<input") == 1
    assert "gone: x" in desk.text("suite/?value.gone=x")
    assert "No test matches" in desk.text("suite/?value.gone=x")
    assert desk.client.get(desk.url + "runs/1/values/?column=gone").status_code == 404


def test_a_carried_over_test_is_no_seed_in_the_table_or_its_legend(desk):
    desk.seed([])
    desk.do()
    first = list(desk.tests())
    desk.do("runs/1/raise/")
    page = desk.get("runs/2/tests/?origin=Carried+over").decode()
    assert re.findall(r">(T\d+)</button", page) == first
    assert "from-carried" in page
    assert "seed" not in page.lower()
