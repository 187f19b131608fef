from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import citengine
from citengine import LimitError, ModelError, OptionError, limits
from citengine.model import meaning_digest
from citengine.steps import (
    Step,
    check_steps,
    fill_steps,
    find_steps,
    load_steps,
    parse_steps,
    placeholder,
    suggest_steps,
)

CASES = Path(__file__).parents[2] / "cases"
TEXT = """Model Shop
Parameters:
  browser : { Chrome, "{guest}", ~Lynx }
  guest   : Boolean
  points  : { few = 0 .. 9, many = 10 .. 99 } when !guest
Results:
  page : if guest then Welcome
"""
MODEL = citengine.parse_model(TEXT)
MEMBER = {"browser": "Chrome", "guest": False, "points": 42}
GUEST = {"browser": "Lynx", "guest": True, "points": None}


def filled(text, test):
    return fill_steps(MODEL, [test], parse_steps(text))[0]


def test_steps_in_a_model_change_nothing_that_it_means():
    section = "Steps:\n  - Don't /* stop at http://a # b\n  - Use {browser}\n"
    for text in (TEXT + section, TEXT.replace("Results:", section + "Results:")):
        model = citengine.parse_model(text)
        assert meaning_digest(model) == meaning_digest(MODEL)
        assert fill_steps(model, [MEMBER]) == [
            [Step("Don't /* stop at http://a # b"), Step("Use Chrome")]
        ]


def test_steps_is_still_a_name_and_a_comment_hides_the_section():
    text = "Model M\nParameters:\n Steps:\n  {a, b}\n/*\nSteps:\n- no\n*/\n"
    assert citengine.parse_model(text).names == ("Steps",)
    assert not find_steps(text)
    assert not find_steps(TEXT + "  Steps:\n    if guest then 1\n")


@pytest.mark.parametrize(
    "text",
    [
        "- Open it\n  and wait\n  expect: A page\n  when: guest\n- Close it",
        "\ufeffSTEPS:\r\n1) Open it  \r\n| and wait\r\nWhen : guest\r\n"
        "Expected result: A page\r\n2. Close it",
        "// Note\n\nOpen it\n| and wait\n\texpected: A page\n\twhen:guest\n\n   Close it\n",
    ],
)
def test_lists_are_read_as_people_type_them(text):
    assert parse_steps(text).steps == (
        Step("Open it\nand wait", "A page", "guest"),
        Step("Close it"),
    )


def test_a_step_is_left_out_where_its_parameter_or_its_condition_does_not_apply():
    text = """
      - Spend {points}
      - Rich
        when: points >= 10
      - Not rich
        when: !(points >= 10)
      - Look
        expect: {points} points
      - Complain
        expect: {page} in {Browser}, with {{points}} points
        when: invalid
    """
    assert filled(text, MEMBER) == [Step("Spend 42"), Step("Rich"), Step("Look", "42 points")]
    assert filled(text, GUEST) == [
        Step("Look"),
        Step("Complain", "Welcome in Lynx, with N/A points"),
    ]


def test_a_missing_result_is_said_and_a_broken_rule_expects_a_refusal():
    assert filled("See {page}", MEMBER) == [Step("See (not specified)")]
    assert filled("See {page}", GUEST | {"Breaks rule": "R1"}) == [Step("See Rejected")]


def test_a_template_runs_no_code_and_values_are_not_filled_again():
    text = '{browser} {browser.__class__} {{ 7*7 }} {% x %} %s {"a": 1} {"{"}guest}'
    assert filled(text, MEMBER | {"browser": "{guest}"}) == [
        Step('{guest} {browser.__class__} {{ 7*7 }} {% x %} %s {"a": 1} {guest}')
    ]


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("- Use {browsr}", (9, 7), "Did you mean 'browser'?"),
        ("- Use {browser", (9, 7), "has no '}'"),
        ("- Use <browser>", (9, 7), "write {browser}"),
        ("- Go\n  when: gest", (10, 9), "Did you mean 'guest'?"),
        ("- Go\n  when: guest &&\n    browser = Crome", (11, 15), "Chrome"),
        ("expect: this", (9, 9), "none above it"),
        ("- Go\n# guest #", (10, 1), "A constraint goes under"),
        ("- Go\nand stay", (10, 1), "a step of its own"),
        ("- Spend {points} in {browser}", (9, 3), "no step gives 'browser'"),
    ],
)
def test_a_mistake_is_a_located_warning_of_the_models_check(text, place, words):
    model = citengine.parse_model(f"{TEXT}Steps:\n{text}\n")
    [problem] = check_steps(model)
    assert (problem.severity, problem.span[:2]) == ("warning", place)
    assert words in problem.message
    assert problem in citengine.check(model)


def test_a_step_with_a_mistake_is_kept_for_the_tester_to_judge():
    assert filled("- Use {browsr}\n  when: gest", MEMBER) == [Step("Only if gest: Use {browsr}")]
    assert filled("- Go\n  when: guest", {"browser": "Chrome"}) == [Step("Only if guest: Go")]


@given(st.text("ab {}\"'“:", min_size=1).filter(lambda name: not {*"\"'“"} <= {*name}))
def test_any_name_has_a_placeholder(name):
    line = f"Use {placeholder(name)}"
    assert parse_steps(line).mentions([name]) == [(name, (1, 5, 1, len(line) + 1))]


def test_the_suggested_steps_give_every_value_and_result():
    assert suggest_steps(MODEL)[-2:] == [
        Step("Set points to {points}"),
        Step("Check page", "page is {page}"),
    ]


def test_a_file_is_read_in_its_encoding_and_a_wrong_one_is_refused(tmp_path):
    path = tmp_path / "steps.txt"
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        path.write_bytes("1. Café {browser}\r\n".encode(encoding))
        assert fill_steps(MODEL, [MEMBER], path) == [[Step("Café Chrome")]]
    for data, words in ((b"// none\n", "holds no steps"), (b"PK\x03\x04", "plain text")):
        path.write_bytes(data)
        with pytest.raises(ModelError, match=words):
            load_steps(path)
    with pytest.raises(OptionError, match="parse_steps"):
        fill_steps(MODEL, [MEMBER], "- One\n- Two")


@pytest.mark.parametrize("limit", ["STEPS", "STEP_CHARACTERS", "FILLED_STEP_CHARACTERS"])
def test_steps_past_a_limit_are_refused_but_do_not_stop_a_check(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    model = citengine.parse_model(TEXT + "Steps:\n" + "- Go\n" * 3)
    with pytest.raises(LimitError, match=r"limit (is|of) 2"):
        fill_steps(model, [MEMBER])
    assert {problem.severity for problem in citengine.check(model)} <= {"warning", "note"}
