from pathlib import Path

import pytest
from openpyxl import load_workbook

GENERATE = "generate quote.ctw --effort fast"


def test_steps_make_a_workbook_a_plan_and_their_mistakes_only_warn(run):
    Path("steps.txt").write_text("Open it\nChoose {vehicel}\n")
    status, _, err = run(f"{GENERATE} --steps steps.txt -o plan.xlsx")
    assert status == 0
    assert "steps.txt:2:8: warning: There is no parameter or expected result 'vehicel'" in err
    assert load_workbook("plan.xlsx").sheetnames[0] == "Test plan"


def test_an_existing_suite_is_handed_out_with_the_models_steps(run):
    out = run(f"{GENERATE} --mark-invalid").out
    assert out.splitlines()[0].endswith("premium,Invalid input")
    Path("suite.csv").write_text(out)
    with Path("quote.ctw").open("a") as model:
        model.write("\nSteps:\n  - Drive a {vehicle}\n")
    assert run("coverage quote.ctw suite.csv -o quote.feature").status == 0
    assert "And Drive a <vehicle>" in Path("quote.feature").read_text()
    assert "Drive a Van" in run(f"{GENERATE} --format Xray").out


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--steps quote-steps.txt -o a.csv", "--steps needs --format"),
        ("--format plan", "-o FILE.xlsx"),
        ("--format plan -o a.csv", "ends in .xlsx"),
        ("--format jira", "Use one of csv"),
        ("--mark-invalid -o a.json", "is for csv, tsv and md"),
        ("--steps none.txt -o a.xlsx", "none.txt: cannot be read"),
    ],
)
def test_options_that_do_not_fit_are_refused(run, options, words):
    status, out, err = run(f"{GENERATE} {options}")
    assert (status != 0, out, words in err) == (True, "", True), err
