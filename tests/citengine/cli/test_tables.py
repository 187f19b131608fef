"""Tables as testers keep them, through the command."""

import json
from pathlib import Path

import pytest

import citengine
from citengine import coverage

# Each file's parameters, and words that its notes must have.
DRAFTS = {
    "parameters-in-rows.md": (
        {"Bread": "rye white spelt", "Filling": "cheese egg", "Toasted": "hot cold"},
        "a parameter in each row",
    ),
    "value-per-row.csv": (
        {"Paper": "matte gloss", "Binding": "staple spiral glue", "Sides": "single double"},
        "column 3 is not read",
    ),
    "decision-table.xlsx": ({"Member": "Y N", "Overdue": "N Y", "Reserved": "N Y"}, "an action"),
    "no-header.csv": (
        {
            "Column 1": "tram bus ferry",
            "Column 2": "adult child senior",
            "Column 3": "single weekly",
        },
        "no header",
    ),
    "two-header-rows.xlsx": (
        {"Room": "twin suite", "Guests": "1 2", "Breakfast": "with without"},
        "rows 1 and 2 are read as one header",
    ),
    "second-table.md": ({"Fill": "low full", "Heat": "warm boil", "Lid": "open shut"}, "row 12"),
    "comment-rows.csv": (
        {"Plan": "free team", "Billing": "monthly yearly", "Seats": "1 9"},
        "rows 2 and 5 are left out",
    ),
    "totals-row.csv": (
        {"Room": "single double", "Nights": "1 2 7", "Breakfast": "Yes No", "Price": "0.5 2.50"},
        "row 6 is left out: it seems to be totals",
    ),
    "result-columns.csv": ({"Door": "open shut", "Alarm": "armed off"}, "'Pass or Fail', is left"),
    "first-sheet.xlsx": (
        {"Soil": "clay sand loam", "Light": "sun shade", "Bed": "raised flat"},
        "'Values' is read, and 'Cover' is not",
    ),
    "allpairs-tilde.txt": (
        {"size": "small medium large", "lid": "flat dome", "drink": "tea juice milk"},
        "'~flat'",
    ),
    "libreoffice-marks.xlsx": ({"Card": "debit credit", "Limit": "50% 100%"}, "in each column"),
    "libreoffice-tests.xlsx": (
        {
            "Carrier": "post van",
            "Slot": "10:30 14:00",
            "VAT": "7% 19%",
            "Fee": "$10 $25",
            "Day": "12/31/2025 2/1/2026",
            "Insured": "false true",
        },
        "row 10 is left out",
    ),
}


@pytest.fixture(autouse=True)
def _among_the_tables(folder, monkeypatch):
    monkeypatch.chdir(folder / "tables")


def declared(text):
    return {p.name: " ".join(p.labels) for p in citengine.parse_model(text).parameters}


def with_model(name):
    return f"{Path(name).stem}.pict {name}"


@pytest.mark.parametrize("name", DRAFTS)
def test_a_draft_has_the_tables_parameters_and_says_what_it_guessed(run, name):
    parameters, note = DRAFTS[name]
    status, out, err = run(f"draft {name}")
    assert (status, declared(out)) == (0, parameters)
    assert note in err


def test_prices_are_numbers(run):
    assert citengine.parse_model(run("draft totals-row.csv").out).parameters[-1].is_numeric


@pytest.mark.parametrize(
    ("name", "tests"),
    [
        ("second-table.md", 4),
        ("comment-rows.csv", 4),
        ("merged-cells.xlsx", 4),
        ("header-spacing.csv", 4),
        ("quoted-values.tsv", 5),
        ("allpairs-tilde.txt", 9),
        ("libreoffice-marks.xlsx", 4),
    ],
)
def test_a_suite_is_valid_and_complete(run, name, tests):
    status, out, _ = run(f"verify {with_model(name)} --json")
    assert (status, json.loads(out)["tests"]) == (0, tests)


@pytest.mark.parametrize(
    ("name", "seeds"),
    [
        ("decision-table.xlsx", ["Y,N,N,1,X,", "Y,Y,N,2,,X", "Y,N,Y,3,,X", "N,N,", "N,Y,"]),
        (
            "formatted-cells.xlsx",
            ["10:30,7%,$10,12/31/2025,TC-001", "14:00,19%,$25,2/1/2026,TC-002"],
        ),
        (
            "libreoffice-tests.xlsx",
            [
                "post,10:30,7%,$10,12/31/2025,true,TC-001,sent",
                "post,14:00,19%,$25,2/1/2026,false,TC-002,sent",
                "van,10:30,19%,$10,2/1/2026,false,TC-003,sent",
                "van,14:00,7%,$25,12/31/2025,true,TC-004,sent",
            ],
        ),
    ],
)
def test_seeds_are_kept_with_no_repair(run, name, seeds):
    _, out, err = run(f"generate {with_model(name).replace(' ', ' --seeds ')} --effort fast")
    rows = out.splitlines()[1:]
    assert [row[: len(seed)] for row, seed in zip(rows, seeds, strict=False)] == seeds
    assert f"{len(seeds)} seeds kept (0 repaired), 0 left out" in err


def test_a_dash_in_a_decision_table_is_any_value(run):
    assert (
        "(3 valid, 2 partial)" in run("check decision-table.pict --seeds decision-table.xlsx").out
    )


@pytest.mark.parametrize("command", ["draft", "verify acts-report.pict"])
def test_a_report_of_acts_gets_one_line(run, command):
    status, _, err = run(f"{command} acts-report.txt")
    assert (status, len(err.splitlines())) == (2, 1)
    assert "export the test set as CSV" in err


def test_utf_8_is_utf_8_whatever_it_mentions(run):
    _, out, err = run("generate names-an-encoding.pict")
    assert {row.split(",")[1] for row in out.splitlines()} == {"City", "Zürich", "Köln"}
    assert "assumed" not in err


@pytest.mark.parametrize("command", ["generate", "check", "stats", "convert --to acts"])
def test_an_assumed_encoding_is_said_unless_one_is_named(run, command):
    assert "Windows-1252 is assumed" in run(f"{command} legacy-encoding.pict").err
    status, _, err = run(f"{command} legacy-encoding.pict --encoding shift_jis")
    assert (status, "assumed" in err) == (0, False)


def test_a_named_encoding_is_used(run):
    header, *rows = run("generate legacy-encoding.pict --encoding shift_jis").out.splitlines()
    assert (header, len(rows)) == ("サイズ,タレ,トッピング", 4)


def test_a_named_encoding_spares_the_file_that_is_utf_8(run):
    Path("m.pict").write_text("Город: Омск, Тула\n", "utf-8")
    Path("t.csv").write_text("Город\nОмск\nТула\n", "cp1251")  # noqa: RUF001
    status, _, err = run("verify m.pict t.csv -t 1 --encoding windows-1251")
    assert status == 0
    assert "m.pict: note: this is UTF-8" in err


@pytest.mark.parametrize(
    ("options", "parameters"),
    [
        (
            "first-sheet.xlsx --sheet cover --layout parameters-in-rows",
            ["Project", "Round", "State"],
        ),
        ("no-header.csv --header-row 1", ["tram", "adult", "single"]),
        ("second-table.md --header-row 12", ["Version", "Change", "State"]),
        ("result-columns.csv --column Result=parameter --column 2=note", ["Alarm", "Result"]),
        ("result-columns.csv --parameter Door=Gate --column Alarm=left-out", ["Gate"]),
        (
            "decision-table.xlsx --row Lend=parameter --row 2=left-out --last-row 7",
            ["Overdue", "Reserved", "Lend"],
        ),
        ("header-spacing.csv --delimiter tab", ["Paper Size,Ink Type"]),
    ],
)
def test_options_correct_the_guess(run, options, parameters):
    assert list(declared(run(f"draft {options}").out)) == parameters


@pytest.mark.parametrize(
    ("command", "sign"),
    [
        ("verify comment-rows.pict", "Valid: 1 test,"),
        ("coverage comment-rows.pict", "by 1 test."),
        ("check comment-rows.pict --seeds", "1 seed ("),
        ("generate comment-rows.pict --seeds", "1 seed kept"),
        ("update comment-rows.pict comment-rows.pict", "1 kept"),
    ],
)
def test_every_command_takes_the_options(run, command, sign):
    _, out, err = run(f"{command} comment-rows.csv --last-row 4 --row 3=left-out")
    assert sign in out + err


def test_python_takes_the_same_options():
    model, path = citengine.load_model("comment-rows.pict"), "comment-rows.csv"
    assert citengine.verify(model, path, last_row=4).tests == 2
    assert coverage.review(model, path, last_row=4).report.tests == 2
    assert len(citengine.generate(model, seeds=path, last_row=4).seeds) == 2
    assert len(citengine.review_seeds(model, path, last_row=4).seeds) == 2
    assert len(citengine.seed_coverage(model, path, last_row=4).gains) == 2
    assert len(citengine.update(model, model, path, last_row=4).kept) == 2
    with pytest.raises(citengine.OptionError, match="Give a path"):
        citengine.verify(model, [], sheet="Tests")
    with pytest.raises(TypeError, match="efort"):
        citengine.generate(model, efort="fast")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("draft first-sheet.xlsx --sheet Value", "no sheet 'Value'. It has 'Cover' and 'Values'"),
        ("draft no-header.csv --sheet Tests", "has no sheets"),
        ("draft no-header.csv --layout sideways", "The layouts are tests-in-rows"),
        ("draft no-header.csv --header-row 40", "Row 40 is empty"),
        ("draft no-header.csv --encoding zip", "no encoding 'zip'"),
        ("draft totals-row.csv --column Rom=note", "Did you mean 'Room'"),
        ("draft totals-row.csv --column Room", "takes a pair such as"),
        ("draft totals-row.csv --row 2=note", "Its parts are test and left-out"),
        ("check legacy-encoding.pict --encoding utf-8", "is not text in utf-8"),
        ("generate comment-rows.pict --sheet Tests", "need a table"),
        ("generate comment-rows.pict /o:3", "write '-t 3'"),
        ("comment-rows.pict /O:3", "write '-t 3'"),
    ],
)
def test_a_mistaken_option_gets_one_line(run, line, message):
    status, _, err = run(line)
    assert (status, len(err.splitlines())) == (2, 1)
    assert message in err
