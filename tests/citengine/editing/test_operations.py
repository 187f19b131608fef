"""What each operation writes, and what it refuses."""

import pytest

from citengine import editing as ops
from citengine import parse_model
from citengine.editing import Clause, Condition, EditError, InUseError, StandsFor, describe, edit

SHOP = """Model Shop
Parameters:
  browser : { Chrome (5), Firefox | FF, Safari }  // by share
  device  : { Desktop, Phone, Safari }
  guest   : Boolean
  items   : { 1, 5, ~0 } when !guest
Constraints:
  "BR-1": # browser = Safari => device != Safari #
  # browser in { Firefox, Safari } => items < 5 #
Relations:
  { browser, device, guest } strength 2
Results:
  page:
    if invalid then Error
    else if browser = Safari then "Get the app"
    else Paid
Steps:
  - Open the shop's page in {browser}, and see {page}.
    when: browser != Safari
"""


def new_lines(operation, text=SHOP):
    return [x.strip() for x in edit(text, operation).text.split("\n") if x not in text.split("\n")]


def is_(parameter, *values):
    return Condition((Clause(parameter, "is", values),))


def test_a_renamed_value_is_followed_everywhere_but_in_another_parameter():
    assert new_lines(ops.SetValue("browser", "Safari", "Safari 17")) == [
        'browser : { Chrome (5), Firefox | FF, "Safari 17" }  // by share',
        '"BR-1": # browser = "Safari 17" => device != Safari #',
        '# browser in { Firefox, "Safari 17" } => items < 5 #',
        'else if browser = "Safari 17" then "Get the app"',
        'when: browser != "Safari 17"',
    ]


def test_the_steps_follow_a_parameter_and_a_result_and_the_colons_stay_in_line():
    lines = new_lines(ops.RenameParameter("browser", "app"))
    assert lines[0].startswith("app     : {")
    assert lines[-2:] == ["- Open the shop's page in {app}, and see {page}.", "when: app != Safari"]
    assert new_lines(ops.RenameResult("page", "next page"))[-1].endswith("see {next page}.")


@pytest.mark.parametrize(
    ("operation", "lines"),
    [
        (ops.Forbid((("guest", "true"), ("device", "Phone"))), ["# guest => device != Phone #"]),
        (
            ops.AddValues("device", ("1.1", "1.10", "007", "-2", "1,000", "Phone")),
            ['device  : { Desktop, Phone, Safari, 1.1, "1.10", 007, -2, "1,000" }'],
        ),
        (
            ops.SetValue("items", "1", "few", stands_for=StandsFor(ends=("1", "4"))),
            ["items   : { few = 1 .. 4, 5, ~0 } when !guest"],
        ),
        (
            ops.SetValue(
                "device", "Phone", is_invalid=True, stands_for=StandsFor(("iPhone 9", "Pixel"))
            ),
            ['device  : { Desktop, ~Phone = { "iPhone 9", Pixel }, Safari }'],
        ),
        (
            ops.SetValue("guest", "false", "Signed in"),
            ['guest   : { "Signed in", true }', 'items   : { 1, 5, ~0 } when guest = "Signed in"'],
        ),
        (ops.SetRule("page", is_("guest", "false"), "Saved"), ["else if !guest then Saved"]),
        (
            ops.SetConstraint(None, Condition(text="items * 2 < 9 // why")),
            ["# items * 2 < 9 // why", "#"],
        ),
    ],
)
def test_what_is_written_reads_back(operation, lines):
    assert new_lines(operation) == lines
    parse_model(edit(SHOP, operation).text)


@pytest.mark.parametrize(
    ("operation", "message"),
    [
        (ops.RenameParameter("guest", "page"), "already something called 'page'"),
        (ops.RenameParameter("guest", "5"), "already means something"),
        (ops.RenameParameter("gone", "x"), "no parameter 'gone'"),
        (ops.SetValue("browser", "Chrome", "Safari"), "already has a value"),
        (
            ops.SetValue("items", "5", stands_for=StandsFor(ends=("5", "9"))),
            "not a number, such as",
        ),
        (ops.SetValue("device", "Phone", stands_for=StandsFor(ends=("9", "5"))), "lower number"),
        (ops.SetValue("device", "Phone", stands_for=StandsFor(ends=("1", "1,5"))), "not a number"),
        (ops.SetConstraint(None, is_("device", "Watch")), "no value 'Watch'"),
        (ops.SetConstraint(None, is_("guest", "true"), "BR-1"), "Another constraint"),
        (ops.SetConstraint(None, is_("guest", "true"), key="gone"), "in the meantime"),
        (ops.SetConstraint(None, Condition(text="guest # # !guest")), "cannot have '#'"),
        (ops.SetWhen("items", None, was="guest"), "in the meantime"),
        (ops.Forbid((("browser", "Safari"), ("device", "Safari"))), "already forbids"),
        (ops.SetGroup(("guest", "items"), 3), "at least 3 parameters"),
        (ops.SetRule("page", None, "Other"), "already has an 'otherwise'"),
    ],
)
def test_a_refusal_says_why(operation, message):
    with pytest.raises(EditError, match=message):
        edit(SHOP, operation)


def test_a_name_may_not_change_what_a_comparison_of_parameters_means():
    text = "Model M Parameters: a : {x, y} b : {x, y} Constraints: # a = b #"
    for operation in (ops.RenameParameter("b", "x"), ops.AddValues("a", ("b",))):
        with pytest.raises(EditError, match="confused"):
            edit(text, operation)
    assert "compares 'a' with 'b'" in edit(text, ops.SetValue("a", "x", "z")).notes[0]


def test_what_is_in_use_is_deleted_only_when_told_how():
    with pytest.raises(InUseError) as refusal:
        edit(SHOP, ops.RemoveValue("browser", "Safari"))
    assert [use[:2] for use in refusal.value.uses] == [
        ("The constraint 'BR-1'", "is deleted too"),
        ("A constraint", "loses it from a list"),
        ("Rule 2 of 'page'", "is deleted too"),
        ("The steps", "stay as they are"),
    ]
    declaration = "browser : { Chrome (5), Firefox | FF }  // by share"
    assert new_lines(ops.RemoveValue("browser", "Safari", "keep")) == [declaration]
    everywhere = ops.RemoveValue("browser", "Safari", "remove")
    assert new_lines(everywhere) == [declaration, "# browser in { Firefox } => items < 5 #"]
    assert len(parse_model(edit(SHOP, everywhere).text).results[0].rules) == 2


def test_a_model_grows_from_nothing_with_each_section_in_its_place():
    text = ""
    for operation in (
        ops.AddParameters((ops.NewParameter("signed in"), ops.NewParameter("n"))),
        ops.SetBoolean("signed in"),
        ops.SetRange("n", "0", "1", "0.5"),
        ops.AddResult("page"),
        ops.SetRule("page", None, "Home"),
        ops.SetRule("page", is_("n", "0.5"), "Half"),
        ops.SetRule("page", Condition((Clause("", "invalid"),)), "Error"),
        ops.Forbid((("n", "1.0"), ("signed in", "false"))),
    ):
        text = edit(text, operation).text
    assert text.split("\n") == [
        *(
            "Model Untitled",
            "",
            "Parameters:",
            '  "signed in" : Boolean',
            "  n : [0 .. 1] step 0.5",
        ),
        *("", "Constraints:", '  # n = 1.0 => "signed in" != false #', "", "Results:", "  page:"),
        *("    if n = 0.5 then Half", "    else if invalid then Error", "    otherwise Home", ""),
    ]
    assert len(parse_model(text).results[0].rules) == 3


def test_rules_without_an_order_can_be_given_one():
    text = "Model M Parameters: a : Boolean\nResults: r:\n otherwise Z\n if a then X\n if !a then Y"
    assert not describe(text).results[0].is_ordered
    ordered = edit(text, ops.OrderRules("r")).text
    assert ordered.endswith("r:\n if a then X\n else if !a then Y\n otherwise Z")


def test_an_error_hides_nothing_else():
    found = describe(SHOP.replace("Desktop,", "Desk-top,").replace("items < 5 #", "items <"))
    assert [each.kind for each in found.parameters] == ["list", "text", "boolean", "list"]
    assert [each.is_readable for each in found.constraints] == [True, False]
    assert found.constraints[0].premise == is_("browser", "Safari")


def test_another_language_is_named_and_not_edited():
    assert describe("a: 1, 2\nb: 3, 4").title == "PICT"
    with pytest.raises(EditError, match="Convert it"):
        edit("a: 1, 2\nb: 3, 4", ops.RenameParameter("a", "c"))


def test_an_operation_comes_from_json():
    data = {"do": "SetWhen", "parameter": "a", "condition": {"text": "b"}}
    assert ops.operation_from(data) == ops.SetWhen("a", Condition())
    for faulty in ({}, {"do": "edit"}, {"do": "SetWhen", "parameter": 1}):
        with pytest.raises(EditError, match="not understood"):
            ops.operation_from(faulty)


def test_a_value_that_differs_only_in_case_is_added_with_a_note():
    done = ops.edit("Model M Parameters: via : { Web }", ops.AddValues("via", ("web ", "Post")))
    assert "{ Web, web, Post }" in done.text
    assert list(done.notes) == ["'via' now has 'web' beside 'Web'. Delete any that is a slip."]


def test_a_number_is_followed_however_a_condition_spells_it():
    text = "Model M Parameters:\np : { 2.50, 3 }\nb : Boolean\n# p = 2.5 => b #"
    assert new_lines(ops.SetValue("p", "2.50", "2.75"), text)[-1] == "# p = 2.75 => b #"
    with pytest.raises(InUseError):
        edit(text, ops.RemoveValue("p", "2.50"))
