import csv
import json

import pytest
from openpyxl import load_workbook

MODEL = "os: Linux, Mac, Windows\nbrowser: Edge, Firefox\nguest: yes, no\n"
TESTS = "Test ID,os,browser,guest,Status\nT1,Linux,Edge,no,Pass\nT7,Mac,Firefox,no,Fail\n"


@pytest.fixture(autouse=True)
def files(folder):
    (folder / "m.txt").write_text(MODEL)
    (folder / "0.csv").write_text(TESTS)


def test_saved_follow_ups_are_filled_in_until_the_cause_is_named(run, folder):
    tables, ids = ["0.csv"], []
    while "Execute" in (out := run(f"diagnose m.txt {' '.join(tables)} -o next.csv").out):
        header, *rows = csv.reader((folder / "next.csv").read_text("utf-8-sig").splitlines())
        filled = [[*row[:-1], "NOK" if row[1:3] == ["Mac", "Firefox"] else "OK"] for row in rows]
        tables.append(f"{len(tables)}.csv")
        (folder / tables[-1]).write_text("\n".join(map(",".join, [header, *filled])))
        ids += [row[0] for row in rows]
    assert "Causes:\n  os = Mac and browser = Firefox\n    In 2 failed tests and no passed" in out
    assert ids == [f"T{number}" for number in range(8, 8 + len(ids))]


def test_junit_takes_its_values_from_the_tests(run, folder):
    cases = '<testcase name="T1"/><testcase name="T7"><failure/></testcase><testcase name="T9"/>'
    (folder / "r.xml").write_text(f"<testsuite>{cases}</testsuite>")
    assert "--tests" in run("diagnose m.txt r.xml").err
    status, out, err = run("diagnose m.txt r.xml --tests 0.csv --json --unavailable os=Windows")
    said = json.loads(out)
    assert (status, said["causes"]) == (0, [])
    assert {"os": "Mac"} in said["suspects"]
    assert {test["os"] for test in said["next_tests"]} == {"Linux", "Mac"}
    assert "no test has the ID 'T9'" in err


def test_an_id_gives_its_values_only_where_it_stands_for_one_test(run, folder):
    (folder / "r.csv").write_text("Test ID,os,Status\nT1,Linux,Pass\nT7,Mac,Fail\n")
    (folder / "1.csv").write_text(TESTS.replace("Firefox", "Edge").replace("Linux", "linux"))
    assert "browser = Firefox" in run("diagnose m.txt r.csv --tests 0.csv").out
    _, out, err = run("diagnose m.txt r.csv --tests 0.csv --tests 1.csv")
    assert out.startswith("No test failed")
    assert "different tests have the ID 'T7'" in err


def test_a_follow_up_that_waits_keeps_its_id(run, folder):
    run("diagnose m.txt 0.csv -o 1.csv")
    run("diagnose m.txt 0.csv 1.csv -o 2.csv")
    assert (folder / "2.csv").read_bytes() == (folder / "1.csv").read_bytes()


def test_follow_ups_gather_in_one_file_until_the_cause_is_named(run, folder):
    command, rounds = "diagnose m.txt 0.csv r.xml --follow-ups f.csv", 0
    out = run(command.replace(" r.xml", "")).out
    while "The next tests" in out:
        _, *rows = csv.reader((folder / "f.csv").read_text("utf-8-sig").splitlines())
        failure = {row[0]: "<failure/>" * (row[2:4] == ["Firefox", "no"]) for row in rows}
        cases = (f'<testcase name="t[{name}]">{said}</testcase>' for name, said in failure.items())
        (folder / "r.xml").write_text(f"<testsuite>{''.join(cases)}</testsuite>")
        out, rounds = run(command).out, rounds + 1
    assert rounds > 1
    assert "Causes:\n  browser = Firefox and guest = no" in out
    assert [row[0] for row in rows] == [f"F{number + 1}" for number in range(len(rows))]


def test_a_saved_workbook_has_the_steps_and_can_be_given_again(run, folder):
    (folder / "steps.txt").write_text("Start {os}.")
    assert run("diagnose m.txt 0.csv -o next.xlsx --steps steps.txt").status == 0
    cells = {cell for row in load_workbook(folder / "next.xlsx").active.values for cell in row}
    assert cells & {"1. Start Mac.", "1. Start Linux.", "1. Start Windows."}
    assert run("diagnose m.txt 0.csv next.xlsx").out.startswith("1 test failed")


def test_the_outcomes_are_never_overwritten(run, folder):
    assert run("diagnose m.txt 0.csv -o 0.csv").status == 2
    assert run("diagnose m.txt 0.csv --follow-ups 0.csv").status == 2
    assert (folder / "0.csv").read_text() == TESTS


def test_the_benchmark_is_repeatable_and_skips_what_it_cannot_read(run):
    first, second = (run("bench faults m.txt typo.ctw -r 2 --json") for _ in range(2))
    trials = [[t | {"seconds": 0} for t in json.loads(r.out)["trials"]] for r in (first, second)]
    assert trials[0] == trials[1]
    assert json.loads(first.out)["scores"]["1"]["exact"] == 1
    assert "typo: warning: skipped" in first.err
    assert run("bench faults m.txt -r 1").out.startswith("Faults  Trials")
