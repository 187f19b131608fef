import re
from functools import partial

import pytest

import citengine
from citengine.bench.facts import features
from citengine.bench.published import narrowed, read_published
from citengine.bench.records import Facts, Published, Source
from citengine.bench.reports import report
from citengine.bench.synthetic import CATEGORIES, synthesize
from citengine.formats.tables import read_table

SOURCES = [Source(f"m{n}", f"text {n}") for n in range(10)]


@pytest.mark.parametrize(
    ("selection", "expected"),
    [
        ({"match": "m[12]"}, [1, 2]),
        ({"every": 4}, [0, 4, 8]),
        ({"sample": 2}, [0, 5]),
        ({"only_published": True}, [3]),
        ({"features": ["cnf"], "every": 2}, [1, 5, 9]),
        ({"where": ["parameters>=7", "parameters != 8"]}, [7, 9]),
        ({"where": ["test_validity_ratio < 0.5"]}, []),
    ],
)
def test_filters_choose_the_cases(plan, selection, expected):
    published = [Published(model=f"m{n}", tool="x", strength=n - 1, tests=4) for n in (3, 4)]
    campaign = plan("default", sources=SOURCES, published=published, selection=selection)
    for n in range(10):
        campaign.add(Facts(model=f"m{n}", features=["cnf"] * (n % 2), measures={"parameters": n}))
    assert campaign.cases() == [(f"m{n}", 2) for n in expected]


@pytest.mark.parametrize(
    ("constraints", "expected"),
    [
        ("", {"unconstrained"}),
        ("# !(e = x && a) # # e != y || n != 1 #", {"forbidden"}),
        ("# e != y || !a #", {"forbidden", "cnf"}),
        ("# (e = x || a) && n = 1 #", {"cnf"}),
        ("# e = x => a #", set()),
        ("# n + 1 > 2 #", {"relational", "arithmetic"}),
    ],
)
def test_features_of_table_v(constraints, expected):
    text = f"Model M Parameters: a: Boolean e: {{x, y, z}} n: [1 .. 3] Constraints: {constraints}"
    assert set(features(citengine.parse_model(text))) == {"enumerations", "integers", *expected}


@pytest.mark.parametrize("category", CATEGORIES)
def test_synthetic_models_are_solvable_repeatable_and_of_their_category(category):
    sources = synthesize([category], 4, random_seed=1)
    assert sources[:2] == synthesize([category], 2, 1) != synthesize([category], 2, 2)
    expected = {
        "UNIFORM_BOOLEAN": {"booleans", "unconstrained"},
        "UNIFORM_ALL": {"uniform", "unconstrained"},
        "MCA": {"enumerations", "unconstrained"},
        "BOOLC": {"booleans"},
        "FM": {"booleans"},
        "NUMC": {"integers"},
        "CNF": {"cnf"},
    }.get(category, {"enumerations"})
    for source in sources:
        model = citengine.parse_model(source.text)
        assert citengine.stats(model).valid_tests > 0
        assert expected <= set(features(model))
        assert bool(model.constraints) == ("unconstrained" not in expected)


def published(text):
    return read_published(read_table(text, None, "results.csv"))


def test_published_results_are_read_as_people_save_them():
    clean = published("model,strength,tool,tests,seconds\nm,2,acts,7,0.125\nm,2,casa,,\n")
    saved = "Tool; Model ;Seconds;Tests;Strength\r\n\r\nacts;m;0,125;7,0;2\r\ncasa;m;;;2\r\n"
    assert published(saved.encode("utf-16")) == clean
    assert [row.tests for row in clean] == [7, None]
    assert narrowed(clean, ["ACTS"], None) == narrowed(clean, [], 1) == clean[:1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("model,tool,tests\nm,x,3", "results.csv:1:1: Published results need a column for 'stre"),
        ("model,strength,tool,tests\nm,2,x,many", "results.csv:2:4: tests:"),
        ("model,strength,tool,tests\n", "no results below the header"),
        ("model,strength,tool,tests\nm,,x,3", "results.csv:2:2: strength:"),
        ("model;strength;tool;tests\nm;2;x;1,234", "results.csv:2:4: tests:"),
    ],
)
def test_wrong_published_results_are_located(text, message):
    with pytest.raises(citengine.TableError, match=re.escape(message)):
        published(text)


def test_published_results_for_other_models_are_refused_and_replace_nothing(plan):
    ours, others = ([Published(model=m, tool="x", strength=2, tests=4)] for m in ("shop", "a.ctw"))
    with pytest.raises(
        citengine.CitError, match=r"such as 'a\.ctw', and the models such as 'shop'"
    ):
        plan("default", published=others)
    campaign = plan("default", published=ours)
    for use in (campaign.publish, partial(report, campaign)):
        with pytest.raises(citengine.CitError, match="None of the published results"):
            use(others)
    assert campaign.published() == ours
