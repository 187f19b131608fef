import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from citengine import CitError, LimitError, convert, parse_model
from citengine.cli import app
from citengine.errors import Span
from citengine.model import Constant, Constraint, Model, Operation, Operator, Parameter, Reference
from tests.citengine.brute_force import spelled
from tests.citengine.formats.meaning import expectations, valid_tests
from tests.citengine.strategies import systems

LANGUAGES = ("ctwedge", "pict", "acts")
RICH = """A: 1 | one (3), 2.5, ~-1
B: x, y
C: true, false
$Out: ok, bad
{ A, B, C } @ 3
IF [A] > 1 THEN [$Out] = "ok" ELSE [$Out] = "bad";
"""
AWKWARD = st.lists(
    st.sampled_from(
        [
            *'aA1 ,;:|~#$@"\\*[](){}<>-.é\t\n',
            "IF",
            "NOT",
            "(2)",
            "--",
            "true",
            "1.0",
            "nan",
            "Model",
        ]
    ),
    max_size=3,
).map("".join)


def through(model, *languages):
    for language in languages:
        model = parse_model(convert(model, language).text)
        assert model.language == language
    return model


def native(parameters, *constraints, more=""):
    conditions = "\n".join(f"# {constraint} #" for constraint in constraints)
    return parse_model(f"Model M Parameters: {parameters}\nConstraints:\n{conditions}\n{more}")


@settings(max_examples=settings().max_examples * 2)
@given(systems(), st.permutations(LANGUAGES))
def test_a_round_trip_keeps_the_valid_tests(system, languages):
    expected = {tuple(map(spelled, test.values())) for test in system.valid}
    model = system.model
    for language in languages:
        assert valid_tests(through(system.model, language)) == expected
        model = through(model, language)
        assert valid_tests(model) == expected


@given(systems(satisfiable=False), st.sampled_from(LANGUAGES))
def test_a_contradiction_stays_one(system, language):
    assert not valid_tests(through(system.model, language))


@settings(max_examples=settings().max_examples * 3)
@given(
    st.lists(AWKWARD, min_size=2, max_size=2, unique=True),
    st.lists(AWKWARD, min_size=2, max_size=4, unique=True),
    st.sampled_from(["pict", "acts"]),
)
def test_awkward_words_keep_their_meaning_and_any_change_is_reported(names, values, language):
    at = Span.at(1)
    same = Operation(Operator.EQUAL, (Reference(0, at), Reference(1, at)), at)
    other = Operation(Operator.UNEQUAL, (Reference(0, at), Constant(values[0], at)), at)
    parameters = tuple(Parameter(name, tuple(values), at) for name in names)
    model = Model("M", parameters, (Constraint(same, "", at), Constraint(other, "", at)))
    text, notes = convert(model, language)
    back = parse_model(text)
    first, second = (parameter.labels for parameter in back.parameters)
    assert len(first) == len(second) == len(values)
    assert valid_tests(back) == set(zip(first[1:], second[1:], strict=True))
    assert bool(notes) == ((back.names, first) != (model.names, tuple(values)))


@given(systems())
def test_acts_gets_no_negation_and_only_quoted_names(system):
    constraints = convert(system.model, "acts").text.partition("[Constraint]")[2]
    assert not re.search(r'!(?!=)|<=>|TRUE|(?<!")\b(red|green|blue|grey|pink)', constraints)


def test_arithmetic_becomes_a_few_bounds_for_pict():
    model = native("a: [1 .. 3] b: [1 .. 1000] c: [1 .. 1000]", "a * b <= 600", "c % 500 != 0")
    assert convert(model, "pict").text.splitlines()[-4:] == [
        "IF [a] = 1 THEN [b] < 601;",
        "IF [a] = 2 THEN [b] < 301;",
        "IF [a] = 3 THEN [b] < 201;",
        "[c] NOT IN {500, 1000};",
    ]


@pytest.mark.parametrize("language", ["pict", "acts"])
def test_decimals_and_huge_integers_keep_their_meaning(language):
    huge = 10**20
    model = native(f"a: {{0.1, 0.2, 3}} b: {{{huge}, {huge + 1}}}", f"a * 3 = 0.3 || b > {huge}")
    back = through(model, language)
    assert {(a, b.rstrip("_")) for a, b in valid_tests(back)} == valid_tests(model)


@pytest.mark.parametrize(
    "constraint", [" + ".join("abcdefgh") + " = 40", " <=> ".join(["a = 1", "b = 1"] * 30)]
)
def test_a_constraint_too_large_to_rewrite_is_refused_and_not_dropped(constraint):
    model = native(" ".join(f"{name}: [1 .. 10]" for name in "abcdefgh"), constraint)
    with pytest.raises(LimitError, match=r"^3:1: PICT can only"):
        convert(model, "pict")


@pytest.mark.parametrize("language", ["pict", "acts"])
def test_deep_constraints_need_no_recursion(language):
    model = native("a: Boolean b: Boolean", "a || (b && (" * 1500 + "a" + "))" * 1500)
    assert valid_tests(through(model, language)) == valid_tests(model)


@pytest.mark.parametrize(
    ("language", "without"), [("ctwedge", ""), ("pict", "relations"), ("pict", "results")]
)
def test_pict_and_ctwedge_keep_all_of_a_rich_model(language, without):
    model = replace(parse_model(RICH), **({without: ()} if without else {}))
    back = through(model, language)
    assert [replace(p, span=None) for p in back.parameters] == [
        replace(p, span=None) for p in model.parameters
    ]
    assert [(r.parameters, r.strength) for r in back.relations] == [
        ((0, 1, 2), 3) for _ in model.relations
    ]
    assert [expectations(back, result) for result in back.results] == [
        expectations(model, result) for result in model.results
    ]


def test_beside_a_sub_model_a_result_becomes_a_parameter_that_follows_from_the_others():
    rules = "Results: out: if a < 3 then low\nif a = 2 || a = 3 then high"
    model = native("a: [1 .. 4]", more="Relations: { a } strength 1\n" + rules)
    text, notes = convert(model, "pict")
    assert "$" not in text
    assert valid_tests(parse_model(text)) == {("1", "low"), ("2", "?"), ("3", "high"), ("4", "?")}
    assert any("'out' becomes a parameter" in note.message for note in notes)


def test_acts_keeps_negatives_and_relations_and_reports_the_rest():
    text, notes = convert(parse_model(RICH), "acts")
    assert "A (enum) : 1, 2.5 ; -1" in text
    assert "R1 : (A, B, C, 3)" in text
    assert [note.message for note in notes] == [
        "ACTS has no weights, so those of 'A' are left out.",
        "ACTS has no aliases, so those of 'A' are left out.",
        "ACTS has no expected results, so '$Out' is left out.",
    ]


def test_rules_that_disagree_rule_out_no_test_in_pict():
    model = parse_model(
        'A: 1, 2, 3\n$R: a, b\nIF [A] < 3 THEN [$R] = "a"; IF [A] > 1 THEN [$R] = "b";'
    )
    back = through(replace(model, constraints=()), "pict")
    assert expectations(back, back.results[0]) == {("1",): {"a"}, ("2",): set(), ("3",): {"b"}}


def test_seeds_stay_in_acts_and_are_reported_elsewhere():
    model = parse_model(
        "[Parameter]\na (int) : 1, 2\nb (enum) : x, y\n[Test Set]\nb, a\ny, *\nx, 2"
    )
    assert through(model, "acts").seeds.rows == (("*", "y"), ("2", "x"))
    for language in ("pict", "ctwedge"):
        (note,) = convert(model, language).notes
        assert "seed" in note.message


def test_an_unknown_language_is_refused():
    with pytest.raises(CitError, match="'ctwedge', 'pict' and 'acts'"):
        convert(parse_model(RICH), "xml")


def test_the_command_prints_the_text_and_reports_on_standard_error(tmp_path):
    (path := tmp_path / "model.txt").write_text("# Sizes\nFile size: 1 (2), 2")
    result = CliRunner().invoke(app, ["convert", str(path), "--to", "acts"])
    assert result.stdout == "[System]\nName: model\n\n[Parameter]\nFile_size (int) : 1, 2\n"
    for words in ("1:1: note: Comments", "'File size' as 'File_size'", "no weights"):
        assert words in result.stderr
