"""How classes, `when`, names and ordered rules are written, checked and converted."""

from decimal import Decimal
from pathlib import Path

import pytest

from citengine import ModelError, build_model, check, convert, load_model, outline, parse_model
from citengine.formats.ctwedge.reader import read_condition
from citengine.model import meaning_digest
from tests.citengine.formats.meaning import errors_in, pointed_at, valid_tests

QUOTE = Path(__file__).parents[3] / "cases/quote.ctw"
HEAD = "Model M\nParameters:\n  a : Boolean\n  n : { 1, 2, 3 }\n"


def test_the_quote_model_is_read_whole_and_has_no_fault():
    model = load_model(QUOTE)
    age, at_fault = (model.parameters[model.names.index(name)] for name in ("age", "atFault"))
    assert [age.code_of(text) for text in ("adult", "24", "25.0", "16", "15")] == [1, 0, 1, 3, None]
    assert (at_fault.values[at_fault.absent], at_fault.when.text) == ("N/A", "claims > 0")
    assert str(model.constraints[1]) == "'vehicle = Van => age >= 25' (BR-2 vans from 25)"
    assert check(model) == ()


def test_a_range_of_decimals_steps_by_its_last_place():
    members = parse_model(HEAD + "p : { ~low = -0.5 .. 1 (3), 2 }").parameters[2].classes[0]
    assert (members.size, str(members), members.member(6)) == (16, "-0.5 .. 1.0", Decimal("0.1"))
    assert members.find(Decimal("0.15")) is None


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("p : { x = 1 .. 5, y = 5 .. 9 }", "y", "'x' and 'y' both have 5"),
        ("p : { x = 1 .. 9, y = 2.5 .. 3 }", "y", "'x' and 'y' both have 2.5"),
        ("p : { x = 1 .. 5, ~3 }", "3", "'3' is listed on its own, and is in the class 'x'"),
        ("p : { x = { u, v }, y = { v } }", "y", "both have v"),
        ("p : { x = { u }, y | u }", "u", "'u' is listed on its own"),
        ("p : { x = 1 .. 2, x = 3 .. 4 }", "x", "listed twice"),
        ("p : { x = { u, u } }", "u", "in this class twice"),
        ("p : { x = { 1-5 } }", "1-5", "in double quotes"),
        ("p : { x = {} }", "{", "at least one member"),
        ("p : { x = 9 .. 1 }", "9 .. 1", "Did you mean 1 .. 9?"),
        ("p : { x = a .. z }", "a", "Expected a number"),
        ("p : { 7 = 1 .. 5 }", "7", "not a number"),
        ("p : { 1 .. 5, 9 }", "..", "needs a name, as in 'young = 17 .. 24'"),
        ("p : { x = 17-24 }", "-", "A class is a range such as"),
        ("p : { x = 70 .. }", "}", "A class is a range such as"),
        ("p : { x = 1 .. 5 step 10 }", "step", "no step"),
        ("p : { x = 01000 .. 19999 }", "01000", "lose the zeros"),
        ("p : { x = [1 .. 5] step 10 }", "step", "no step"),
        ("p : { x = 1 .. 2,500 }", "2,500", "without a comma"),
        ('Constraints: "R": a', '"R"', 'as in "BR-1": # a => b #'),
        ('# "R": a #', ":", 'as in "BR-1": # a => b #'),
        ("Results: r: if a then 1 elif n = 1 then 2", "elif", "Did you mean 'else if'?"),
        ("p : { x = }", "}", "the members of the class"),
        ("p : Boolean when", "when", "Expected a parameter, a value or '(' after 'when'"),
        ("p : Boolean when b", "b", "no parameter 'b'"),
        ("p : Boolean when n", "n", "not Boolean"),
        ("p : Boolean when n <> 1", ">", "Did you mean '!='?"),
        ("p : Boolean if a", "a", "write 'when'"),
        ("p : Boolean when p", "p", "cannot depend on its own value"),
        ("p : { 1, ~2 } when !invalid", "!invalid", "cannot depend on its own value"),
        ("p : Boolean when q\nq : Boolean when p", "q", "depends on 'q', which depends on 'p'"),
        ('p : { x, "N/A" } when a', "p", "N/A cannot be one of its values"),
        ('p : { x, y } when a\n# p = "N/A" #', '"N/A"', "Use the condition after its 'when'"),
        ("p : { x, y } when a\n# p = N/A #", "N/A", "Use the condition after its 'when'"),
        ('"R": # a #\n"R": # n > 1 #', '"R"', "on line 5 is already called 'R'"),
        ('" ": # a #', '" "', "needs a name"),
        ("Constraints:\nBR-2: # a #", "BR", "in double quotes"),
        ("Constrains: # a #", ":", "Did you mean 'Constraints:'?"),
        ("Results: r: if a then 1 else 2 else if n = 1 then 3", "else if", "after the last 'else'"),
        ("Results: r: if b then 1 else if a then 2", "b", "no parameter 'b'"),
        ('Results: r: if "invalid" then 1', '"invalid"', "no parameter 'invalid'"),
    ],
)
def test_a_mistake_is_one_located_error(text, place, words):
    ((found, message),) = errors_in(HEAD + text)
    assert words in message
    assert found == place


def test_an_error_in_a_when_hides_no_other_and_leaves_the_outline():
    text = HEAD + "p : { x = 1 .. 5, y } when b\nq : Boolean when p = z\n# q => c #"
    assert [place for place, _ in errors_in(text)] == ["b", "z", "c"]
    assert [each.values for each in outline(text).parameters[2:]] == [("x", "y"), ("false", "true")]


@pytest.mark.parametrize(
    "text",
    [
        'p : Boolean abstract when a\nq : { x } when n > 1 &&\n p\nConstraints:\n"R": # a || p #',
        'p : Boolean when a abstract; q : { x }\n WHEN n > 1 and p\n"R":\n# a || p #',
        "p : Boolean when a abstract q : { x } when n > 1 && p Constraints: R: # a || p #",
    ],
)
def test_layout_is_free(text):
    plain = 'p : Boolean abstract when a\nq : { x } when n > 1 && p\n"R": # a || p #'
    assert meaning_digest(parse_model(HEAD + text)) == meaning_digest(parse_model(HEAD + plain))


def test_the_new_words_are_still_names_and_values():
    model = parse_model(
        'Model M Parameters: else : { when, invalid, "N/A", ~x }\n'
        "when : Boolean invalid : { 1, ~y }\n"
        '# else != invalid && else != "N/A" => when && invalid != 1 #\n'
        "Results: r: if when then else else if\nif invalid = y then when"
    )
    # Stored suites hold digests, so this one must never change.
    assert meaning_digest(model).startswith("45f2530fc0a9ab64")
    assert [rule.value for rule in model.results[0].rules] == ["else", "if", "when"]


def test_each_addition_counts_in_the_digest_and_steps_do_not():
    texts = [
        *("p : { x = 1 .. 2 }", "p : { x = 1 .. 3 }", "p : { x = { 1, 2 } }", "p : { x }"),
        *("p : { x } when a", "p : { x } when !a", "# a #", '"R": # a #', '"S": # a #'),
        *(f"Results: r: if a then 1 {word} if n = 1 then 2" for word in ("", "else")),
    ]
    assert len({meaning_digest(parse_model(HEAD + text)) for text in texts}) == len(texts)
    with_steps = parse_model(HEAD + "Steps:\n  - Don't press #{n}.")
    assert meaning_digest(with_steps) == meaning_digest(parse_model(HEAD))


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("p : Boolean when n > 3", "n > 3", "'p' never applies: this never holds."),
        ("p : Boolean when n > 0", "n > 0", "'p' always applies: this always holds."),
        (
            'p : Boolean when a && n = 1\n"BR-1": # a => n > 1 #',
            "a && n = 1",
            "never holds, because of 'a => n > 1' (BR-1).",
        ),
        ("p : Boolean when 4 / (n - 1) > 2", "n - 1", "can be zero"),
        (
            "Results: r: if n > 1 then 1 else if n = 3 then 2 else 3",
            "else if n = 3 then 2",
            "a rule above it applies first",
        ),
        ("Results: r: if a then 1 else if !a then 2 else 3", "else 3", "take them all"),
        ("Results: r: if invalid then 1 else if a then 2 else 3", "if invalid then 1", "no valid"),
        ("Results: r: if a then 1 else if n = 1 then 2", "r", "No rule gives 'r' a value"),
    ],
)
def test_a_check_finds_what_never_happens(text, place, words):
    (problem,) = check(parse_model(HEAD + text))
    assert words in problem.message
    assert pointed_at(HEAD + text, problem.span) == place


@pytest.mark.parametrize("language", ["pict", "acts"])
def test_a_conversion_reports_what_the_language_lacks(language):
    model = parse_model(QUOTE.read_text() + "Steps:\n  - Open http://localhost.\n")
    said = " ".join(note.message for note in convert(model, language).notes)
    for loss in ("'young' (17 .. 24)", "'atFault' gets the value N/A", "names of con", "no steps"):
        assert loss in said
    assert convert(model, "ctwedge").text.endswith("Steps:\n  - Open http://localhost.\n")


def test_a_condition_on_its_own_has_its_errors_where_it_stands():
    with pytest.raises(ModelError, match=r"^steps:7:14: There is no parameter 'b'"):
        read_condition(parse_model(HEAD), "a && b", 7, 9, "steps")


def test_python_builds_classes_conditions_and_names():
    model = build_model(
        {"age": [{"young": range(17, 25), "odd": [31, 33]}, 99], "consent": [False, True]},
        ['"BR-1": consent'],
        when={"consent": "age < 25"},
    )
    assert valid_tests(model) == {("young", "true"), ("odd", "N/A"), ("99", "N/A")}
    assert model.constraints[0].name == "BR-1"
    assert meaning_digest(parse_model(model.text)) == meaning_digest(model)


@pytest.mark.parametrize(
    ("values", "when", "words"),
    [
        ([{"x": range(5)}, 3], None, "in the class 'x' too"),
        ([{1: [2]}], None, "needs a name"),
        ([{"x": [1, 1]}], None, "must be different"),
        ([1], {"q": "true"}, "no parameter 'q'"),
        ([1], ["p"], "must be a dict"),
    ],
)
def test_python_refuses_a_wrong_class_or_condition(values, when, words):
    with pytest.raises(ModelError, match=words):
        build_model({"p": values}, when=when)


def test_a_long_chain_of_rules_converts_to_pict():
    parameters = " ".join(f"p{at} : {{ a, b, c, ~x }}" for at in range(12))
    rules = (f"if p{n % 4} = a && p{4 + n % 7} = b && p11 != c then V{n % 9}" for n in range(80))
    chain = "\n else ".join(["if invalid then Error", *rules, "Other"])
    model = parse_model(f"Model M Parameters: {parameters} Results: r:\n{chain}")
    assert len(convert(model, "pict").text) < 300_000
