"""The exports that people execute."""

import csv
import io
from itertools import groupby

import pytest
from gherkin import Compiler, Parser
from openpyxl import load_workbook

import citengine
from citengine import coverage
from citengine.exports import PlannedTest, export, plan_workbook
from citengine.formats.tables import read_table
from citengine.outcomes import read_outcomes
from citengine.steps import fill_steps, load_steps, parse_steps
from tests.citengine.exports.conftest import CASES

STEPS = load_steps(CASES / "quote-steps.txt")
AWKWARD = {"a|b (x)": ["x|y", "back\\n\\", "=1+1"], "Status": ["<Status>", "two\nlines", '"""']}


@pytest.fixture(scope="module")
def quote():
    model = citengine.load_model(CASES / "quote.ctw")
    return citengine.generate(model, effort="fast", negative_tests="once", break_rules=True)


def opened(data):
    """The plan's sheet, its header's row, and its tests."""
    sheet = load_workbook(io.BytesIO(data)).worksheets[0]
    rows = list(sheet.values)
    top = next(at for at, row in enumerate(rows) if row[0] == "Test ID")
    return sheet, top + 1, [dict(zip(rows[top], row, strict=True)) for row in rows[top + 1 :]]


def records(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def invalid_inputs(suite, index):
    cells = zip(suite.parameters, suite.rows[index], suite.texts(index).values(), strict=True)
    return "".join(f"{p.name} = {text}" for p, code, text in cells if code in p.negatives)


def test_the_plan_has_all_that_a_tester_needs_on_screen_and_in_print(quote):
    options = {"title": "Q & A", "run": "Release 2", "date": "1 May"}
    sheet, top, tests = opened(export(quote, "plan", steps=STEPS, **options))
    assert sheet["A1"].value == "Test plan: Q & A"
    assert sheet["A2"].value == f"Release 2 · 1 May · {len(quote)} tests"
    assert "Q && A" in sheet.oddHeader.left.text
    assert list(tests[0])[:8] == [
        *("Test ID", "Invalid input", "Breaks rule", "Steps", "premium"),
        *("Status", "Defect", "Comment"),
    ]
    last = top + len(quote)
    assert (sheet.freeze_panes, sheet.print_title_cols) == (f"B{top + 1}", "$A:$A")
    assert (sheet.print_title_rows, sheet.auto_filter.ref) == (f"${top}:${top}", f"A{top}:V{last}")
    [choice] = sheet.data_validations.dataValidation
    assert (choice.formula1, choice.sqref) == ('"Passed,Failed,Blocked"', f"F{top + 1}:F{last}")
    for index, test in enumerate(tests):
        values = quote.texts(index)
        assert test.items() >= {"Test ID": f"T{index + 1}", **values}.items()
        assert (test["Invalid input"] or "") == invalid_inputs(quote, index)
        assert test["Breaks rule"] == quote.broken_rule(index)
        assert test["Steps"].endswith(f"The premium band is {quote.results(index)['premium']}.")
        assert ("excess" in test["Steps"]) == (values["cover"] != "ThirdParty")
        assert ("Add a driver" in test["Steps"]) == (values["addDriver"] == "true")
        assert sheet.cell(top + 1 + index, 4).alignment.wrap_text
        assert sheet.row_dimensions[top + 1 + index].height > 14 * test["Steps"].count("\n")
    assert any(test["Breaks rule"] for test in tests)


@pytest.mark.parametrize("steps", [None, STEPS])
def test_a_filled_plan_reads_back_as_outcomes_and_as_seeds_without_its_statuses(quote, steps):
    sheet, top, tests = opened(export(quote, "plan", steps=steps))
    status = list(tests[0]).index("Status") + 1
    for column, text in enumerate(["Failed", "BUG-1", "It crashed"], status):
        sheet.cell(top + 2, column, text)
    sheet.parent.save(file := io.BytesIO())
    [found] = [each for each in read_outcomes(file.getvalue(), quote.model).outcomes if each.status]
    assert (found.test_id, found.status, found.defect) == ("T2", "failed", "BUG-1")
    assert (found.comment, found.values) == ("It crashed", quote.texts(1))

    options = {"effort": "fast", "negative_tests": "once", "break_rules": True}
    again = citengine.generate(quote.model, seeds=read_table(file.getvalue()), **options)
    assert list(again) == list(quote)
    second = opened(export(again, "plan", steps=steps))[2][1]
    assert second == tests[1] | {"Defect (seed)": "BUG-1", "Comment (seed)": "It crashed"}


def test_an_earlier_plans_steps_are_left_out_and_a_seeds_own_are_kept():
    model = citengine.parse_model("Model M Parameters: os: {Mac, Linux}\nSteps:\n- Start {os}.")
    seeds = read_table(export(citengine.generate(model, 1), "plan"))
    changed = citengine.parse_model("Model M Parameters: os: {BSD, Linux}")
    assert b"Mac" not in export(citengine.generate(changed, 1, seeds=seeds), "xray")
    own = [{"os": "BSD", "Steps": "1. Boot it.", "Status": ""}]
    assert b"Boot it" in export(citengine.generate(changed, 1, seeds=own), "xray")


def test_n_a_is_a_value_like_any_other_without_a_when():
    model = citengine.parse_model('Model M Parameters: vat: {"N/A", Full}')
    assert b"vat: N/A" in export(citengine.generate(model, 1), "testrail")


def test_outcomes_so_far_are_filled_in_and_text_stays_text(suite_of):
    suite = suite_of(AWKWARD)
    planned = [PlannedTest("T9", suite.texts(2), status="Blocked", comment="=A1")]
    data = plan_workbook(suite.model, planned, steps=parse_steps("{Status} {typo}"))
    sheet, _, [test] = opened(data)
    assert test.items() >= {"Status": '"""', "Status_": "Blocked", "Comment": "=A1"}.items()
    assert "f" not in {cell.data_type for row in sheet for cell in row}
    assert "'typo'" in sheet.parent["Mistakes in the steps"]["A1"].value
    assert read_outcomes(data, suite.model).outcomes[0].status == "blocked"


def test_steps_too_tall_for_a_row_run_on_in_further_columns(shop):
    lines = [f"Step {number}" for number in range(60)]
    sheet, top, tests = opened(export(shop, "plan", steps=parse_steps("\n".join(lines))))
    cells = [cell for title, cell in tests[0].items() if title.startswith("Steps")]
    assert [line.split(". ")[1] for cell in cells for line in cell.split("\n")] == lines
    assert 14 * cells[0].count("\n") < sheet.row_dimensions[top + 1].height <= 409


def scenarios(data):
    """By ID, as the official parser and compiler make them."""
    pickles = Compiler().compile({**Parser().parse(data.decode()), "uri": ""})
    return {pickle["name"].split()[0]: pickle for pickle in pickles}


def test_each_gherkin_example_has_its_own_tests_steps(quote):
    found = scenarios(export(quote, "gherkin", steps=STEPS))
    assert len(found) == len(quote)
    for index, steps in enumerate(fill_steps(quote.model, quote, STEPS)):
        scenario = found[f"T{index + 1}"]
        said = [text for step in steps for text in (step.action, step.expected) if text]
        assert [step["text"] for step in scenario["steps"]] == said
        tags = ["@invalid-input"] * bool(invalid_inputs(quote, index))
        tags += ["@breaks-rule"] * bool(quote.broken_rule(index))
        assert [tag["name"] for tag in scenario["tags"]] == tags


def test_gherkin_keeps_awkward_text(suite_of):
    suite = suite_of(AWKWARD)
    text = '- Given <Status> {Status}\n| Examples:\n- """ | {a|b (x)}\n  expect: # @tag'
    found = scenarios(export(suite, "gherkin", steps=parse_steps(text), title="A\nScenario: B"))
    assert [[step["text"] for step in each["steps"]] for each in found.values()] == [
        [f"<Status> {status} Examples:", f'""" | {other}', "# @tag"]
        for other, status in zip(*AWKWARD.values(), strict=True)
    ]


@pytest.mark.parametrize(
    ("name", "title", "action", "expected"),
    [
        ("testrail", "Title", "Steps (Step)", "Steps (Expected Result)"),
        ("xray", "Test Summary", "Action", "Result"),
        ("azure", "Title", "Step Action", "Step Expected"),
    ],
)
def test_a_tools_csv_has_a_row_for_each_step(quote, name, title, action, expected):
    rows, cases = records(export(quote, name, steps=STEPS, title="🚗" * 40)), {}
    for row in rows:
        if row[title]:
            assert len(row[title].encode("utf-16-le")) <= 256
            steps = cases[row[title].split()[0]] = []
        steps += [(row[action], row[expected])] * bool(row[action])
    assert cases == {
        f"T{number}": [(step.action, step.expected) for step in steps]
        for number, steps in enumerate(fill_steps(quote.model, quote, STEPS), 1)
    }
    if name == "xray":
        assert [key for key, _ in groupby(row["TCID"] for row in rows)] == list(cases)
    if name == "azure":
        assert [(row["Work Item Type"], row["Test Step"]) for row in rows[:3]] == [
            *(("Test Case", ""), ("", "1"), ("", "2"))
        ]


def test_a_step_is_added_for_what_the_template_leaves_out_and_no_formula_runs(suite_of):
    rows = records(export(suite_of(AWKWARD), "xray", steps=parse_steps("{a|b (x)}")))
    assert [row["Action"] for row in rows[-2:]] == ['Set Status to """', "'=1+1"]


@pytest.mark.parametrize("name", ["csv", "tsv", "md"])
def test_invalid_inputs_are_marked_only_on_request(quote, name):
    for source in (quote, coverage.review(quote.model, quote)):
        plain = read_table(export(source, name))
        marked = read_table(export(source, name, mark_invalid=True))
        assert marked.header == (*plain.header, "Invalid input")
        assert marked.rows == tuple(
            (*row, invalid_inputs(quote, index)) for index, row in enumerate(plain.rows)
        )
