import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from citengine import coverage
from citengine.exports import FORMATS, export
from citengine.exports.delimited import raw_csv
from citengine.formats.tables import match_tests, read_table
from citengine.model import label
from citengine.suites.suite import Seed

TABLES = sorted(FORMATS.keys() - {"html"})
NASTY = [
    *["a\\", "\\|", "\\\\", "<br>", "&amp;", "&#32;", "**a**", "`a`", "_a_", "[x]", "{a}", ":-:"],
    *["*", "=1+1", "'=1+1", "'x", "'", "#1", "# a", "#N/A", "N/A", "007", "7", "1.10", "1.1", "-5"],
    *["a", "A", " a", "a ", " ", "a,b", "a;b", "a\tb", "|a|b|", "---", '"', 'a "b"', "+1", "@a"],
    *[
        " =1",
        "\t=1",
        "日本語",
        "é",
        "TRUE",
        "one\ntwo",
        "a\r\nb",
        "a\rb",
        "\x0b",
        "_x000B_",
        "sep=;",
    ],
]
words = st.sampled_from(NASTY) | st.text("aA1'=-*#,;|\" \t\n_é", min_size=1, max_size=4)
values = st.just([False, True]) | st.lists(
    words | st.just("") | st.integers(-9, 9) | st.integers(-(10**20), 10**20),
    min_size=1,
    max_size=5,
    unique_by=label,
)
# Matching strips the spaces around an extra cell, so no suite holds any.
notes = st.lists(words.map(str.strip), max_size=3)


@pytest.mark.parametrize("form", [*TABLES, "raw"])
@given(parameters=st.dictionaries(words, values, min_size=1, max_size=3), notes=notes)
@example(parameters={"p": NASTY}, notes=[])
@example(parameters={"p": [""], "q": ["", "a"]}, notes=[])
@example(parameters={"p": ["", "a"]}, notes=[])
@example(parameters={"111é": ["*", "", "one\ntwo"], "=1+1": ["*", "=é"], "*": ["=1+1"]}, notes=[])
@example(
    parameters={name: ["a"] for name in NASTY} | {"p": NASTY},
    notes=[word.strip() for word in NASTY],
)
def test_an_export_reads_back_unchanged(suite_of, form, parameters, notes):
    suite = suite_of(
        parameters,
        seeds=(Seed(1, frozenset({0})),) * len(notes),
        extra_columns=("=Note",) if notes else (),
        extra_cells=tuple((note,) for note in notes)[: max(map(len, parameters.values()))],
    )
    data = raw_csv(suite).encode() if form == "raw" else export(suite, form)

    back = match_tests(suite.model, read_table(data, suite.model))

    assert tuple(test.codes for test in back.tests) == suite.rows
    assert [dict(zip(back.extra_columns, test.extras, strict=True)) for test in back.tests] == [
        suite.extras(index) for index in range(len(suite))
    ]


@pytest.mark.parametrize("form", TABLES)
def test_partial_and_invalid_tests_read_back_unchanged(shop, brought, form):
    for review in (brought, coverage.review(shop.model, [{}, {"os": "=Plan 9"}])):
        back = match_tests(shop.model, read_table(export(review, form), shop.model))
        assert [(test.codes, test.unknown, test.extras) for test in back.tests] == [
            (test.codes, test.unknown, test.extras) for test in review.given.tests
        ]
        assert back.notes == ()


@pytest.mark.parametrize("with_model", [True, False])
@pytest.mark.parametrize("form", TABLES)
def test_a_cut_suite_reads_back_without_its_caveat(shop, form, with_model):
    short = coverage.cut(shop, tests=7)
    table = read_table(export(short, form), shop.model if with_model else None)
    assert table.header == shop.model.names + shop.extra_columns
    assert tuple(test.codes for test in match_tests(shop.model, table).tests) == short.rows


@pytest.mark.parametrize("form", ["csv", "tsv", "md", "html", "json"])
def test_only_a_cut_suite_says_that_it_is_incomplete(shop, form):
    sign = b'"complete": false' if form == "json" else b"Incomplete at strength 2"
    assert sign in export(coverage.cut(shop, tests=7), form)
    assert sign not in export(shop, form)
