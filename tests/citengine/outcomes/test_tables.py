import io
from pathlib import Path

import openpyxl
import pytest

from citengine import OptionError, TableError, diagnose, load_model, parse_model
from citengine.exports import PlannedTest, plan_workbook
from citengine.outcomes import edited_values, read_outcomes, status_of

QUOTE = load_model(Path(__file__).parents[2] / "cases" / "quote.ctw")
ACCOUNT = parse_model(
    """Model Account Parameters:
    status: {OK, Blocked}  age: {young = 17 .. 24, 1000}  guest: Boolean when age = young
    Results: result: if status = OK then Pass else Fail"""
)


@pytest.mark.parametrize(
    ("reading", "texts"),
    [
        ("passed", ["Pass", " PASSED ", "ok", "P", "✔️", "✅ Passed", "Pass (slow)", "i.O."]),
        ("failed", ["FAIL!", "Failed - see BUG-7", "not ok", "NOK", "❌", "Nicht bestanden"]),
        ("blocked", ["Blocked", "blocked by BUG-7", "Can't test"]),
        ("untested", ["", "-", "Not run", "N/A", "skipped", "In progress", "TO DO"]),
        (None, ["Pass/Fail", "Failed, then passed", "passed?", "x", "yes", "Done", "passport"]),
    ],
)
def test_status_words_are_read_as_people_type_them(reading, texts):
    assert {text: status_of(text) for text in texts} == dict.fromkeys(texts, reading)


def test_a_yes_means_what_the_header_asks():
    assert [status_of("yes", title) for title in ("Passed?", "Failed")] == ["passed", "failed"]


def test_a_filled_plan_is_read_back_and_diagnosed(tmp_path):
    texts = [{"status": status, "age": "17", "guest": "true"} for status in ("OK", "Blocked")]
    plan = plan_workbook(ACCOUNT, [PlannedTest(f"T{n}", t) for n, t in enumerate(texts, 1)])
    book = openpyxl.load_workbook(io.BytesIO(plan))
    header = next(row for row in book.active.iter_rows() if row[0].value == "Test ID")
    for below, said in enumerate([("Passed", "", ""), ("fail", "BUG-7", "Crash")], 1):
        for title, text in zip(("Status_", "Defect", "Comment"), said, strict=True):
            next(cell for cell in header if cell.value == title).offset(below).value = text
    book.save(path := tmp_path / "plan.xlsx")
    read = read_outcomes(path.read_bytes(), ACCOUNT).outcomes
    said = [(each.test_id, each.status, each.defect, each.comment) for each in read]
    assert said == [("T1", "passed", "", ""), ("T2", "failed", "BUG-7", "Crash")]
    assert not any(edited_values(ACCOUNT, *each) for each in zip(read, texts, strict=True))
    assert diagnose(ACCOUNT, path).findings[0].text == "status = Blocked"


def test_only_a_changed_meaning_is_an_edit():
    planned = {"status": "OK", "age": "17", "guest": "true", "result": "Pass"}
    table = "ID;status;age;guest;result;Verdict\n1;ok;17,0;YES;pass;P\n2;OK;20;;Fail;Pass\n"
    same, edited = read_outcomes(table, ACCOUNT).outcomes
    assert edited_values(ACCOUNT, same, planned) == {}
    assert edited_values(ACCOUNT, edited, planned) == {
        "age": ("17", "20"),
        "guest": ("true", ""),
        "result": ("Pass", "Fail"),
    }


def test_an_unknown_word_is_told_and_can_be_explained():
    table = "Test ID,Status\nt-007,Done\nT8,Fail\n"
    read = read_outcomes(table, QUOTE)
    assert [(o.test_id, o.status, o.unread) for o in read.outcomes] == [
        ("T7", None, "Done"),
        ("T8", "failed", ""),
    ]
    assert str(read.notes[-1]).startswith("2:2: warning: the status 'Done' is not understood")
    assert read_outcomes(table, words={"done": "passed"}).outcomes[0].status == "passed"
    with pytest.raises(OptionError, match="cannot mean 'finished'"):
        read_outcomes(table, words={"done": "finished"})


def test_the_status_column_is_guessed_aloud_and_can_be_chosen():
    table = "Test ID,Expected result,Status,Round 1,Round 2\nT1,Pass,Ready,Failed,Passed\n"
    read = read_outcomes(table)
    assert (read.status_column, read.outcomes[0].status) == ("Round 2", "passed")
    assert "is read as the status, and not 'Round 1'" in read.notes[-1].message
    assert read_outcomes(table, status_column="round 1").outcomes[0].status == "failed"


def test_a_plans_own_status_goes_before_a_stale_one_from_the_seeds():
    read = read_outcomes("Test ID,Status,Defect,Comment,Result\nT1,,,,Pass\nT2,,,,Fail\n")
    assert [each.status for each in read.outcomes] == [None, None]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("Test ID,Owner\nT1,QA\n", "no column holds outcomes"),
        ("Owner,Status\nQA,Passed\n", "no column says which test"),
        ("<html><body>Report</body></html>", "starts with <html>"),
    ],
)
def test_a_file_with_no_outcomes_is_refused(table, message):
    with pytest.raises(TableError, match=message):
        read_outcomes(table.encode(), QUOTE)
