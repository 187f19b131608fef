"""A suite that is kept in a CSV file, which colleagues update with citengine."""

import csv
import io

import pytest
from typer.testing import CliRunner

from citengine.cli import app
from citweb.runs import tasks


@pytest.fixture
def citengine(transactional_db, folder, shop, monkeypatch):
    monkeypatch.chdir(folder.path)

    def run(*arguments, to="suite.csv"):
        done = CliRunner().invoke(app, [*arguments, "--effort", "fast", "-o", to])
        assert done.exit_code == 0, done.output
        return folder.read(to)

    return run


def by_id(text):
    return {row.pop("Test ID"): row for row in csv.DictReader(io.StringIO(text))}


def test_the_file_is_what_the_commands_write(folder, citengine):
    desk = folder.open(suite="suite.csv")
    desk.do()
    folder.settle()
    assert folder.read("suite.csv") == citengine("generate", "shop.ctw", "--ids", to="theirs.csv")
    folder.type("Firefox", "Firefox, Safari")
    desk.do("runs/1/update/")
    folder.settle()
    assert folder.read("suite.csv") == citengine(
        "update", "shop.ctw", "theirs.csv", to="theirs.csv"
    )


def test_a_colleagues_suite_becomes_a_run_and_the_next_update_keeps_it(folder, shop, citengine):
    first = citengine("generate", "shop.ctw", "--ids", "--random-seed", "7")
    desk = folder.open(suite="suite.csv")
    assert (desk.tests(), folder.shown()) == (by_id(first), "")
    folder.write("shop.ctw", shop.replace("Firefox", "Firefox, Safari"))
    pulled = citengine("update", "shop.ctw", "suite.csv")
    assert (folder.shown(), folder.read("suite.csv")) == ("", pulled)
    assert (desk.run.number, desk.tests()) == (2, by_id(pulled))
    folder.type("Cash", "Cash, Voucher")
    desk.do("runs/2/update/")
    folder.settle()
    assert folder.read("suite.csv").startswith(pulled)
    assert by_id(folder.read("suite.csv")) == desk.tests() != by_id(pulled)
    assert folder.open(suite="suite.csv").run.number == 3


def test_a_file_that_is_behind_the_model_is_written_only_when_asked(folder, shop, citengine):
    old = citengine("generate", "shop.ctw", "--ids")
    folder.write("shop.ctw", shop.replace("Firefox", "Firefox, Safari"))
    folder.open(suite="suite.csv")
    assert "suite.csv is not up to date" in folder.shown()
    assert folder.read("suite.csv") == old
    folder.choose("write")
    assert (folder.shown(), by_id(folder.read("suite.csv"))) == ("", folder.desk.tests())
    assert by_id(old).items() < folder.desk.tests().items()


@pytest.mark.parametrize("choice", ["file", "project"])
def test_of_two_suites_the_user_keeps_one_and_the_history_both(folder, citengine, choice):
    desk = folder.open()
    desk.do()
    ours, theirs = desk.tests(), by_id(citengine("generate", "shop.ctw", "--ids", "-t", "3"))
    folder.open(suite="suite.csv")
    assert "different suites" in folder.shown()
    assert by_id(folder.read("suite.csv")) == theirs
    folder.choose(choice)
    lines = folder.read("suite.csv").splitlines(keepends=True)
    written = by_id("".join(line for line in lines if not line.startswith("#")))
    assert written == desk.tests() == (theirs if choice == "file" else ours)
    assert (desk.tests(1), desk.tests(2), folder.shown()) == (ours, theirs, "")


def test_a_suite_waits_for_its_model_to_be_mended(folder, shop, citengine):
    suite = citengine("generate", "shop.ctw", "--ids")
    folder.write("shop.ctw", shop.replace("Boolean", "Boolean }"))
    desk = folder.open(suite="suite.csv")
    assert "suite.csv waits for the model" in folder.shown()
    folder.type("Boolean }", "Boolean")
    assert (folder.shown(), desk.tests()) == ("", by_id(suite))


def test_seeds_are_found_among_the_files_tests(folder, citengine):
    folder.write("seeds.csv", "browser,payment,Note\nFirefox,Cash,From the help desk\n")
    suite = citengine("generate", "shop.ctw", "--ids", "--seeds", "seeds.csv")
    desk = folder.open(seeds="seeds.csv", suite="suite.csv")
    assert (folder.shown(), desk.tests()) == ("", by_id(suite))
    assert "out of date" not in desk.text("status/")


def test_a_teams_own_ids_stay_in_the_file(folder, citengine):
    theirs = (
        citengine("generate", "shop.ctw", "--ids").replace(",T", ",TC-00").replace("C-00e", "e")
    )
    folder.write("suite.csv", theirs)
    desk = folder.open(suite="suite.csv")
    for number, value in enumerate(["Safari", "Edge"], 1):
        before = folder.read("suite.csv")
        folder.type("Firefox", f"Firefox, {value}")
        desk.do(f"runs/{number}/update/")
        assert folder.shown() == ""
        assert folder.read("suite.csv").startswith(before)
    assert list(by_id(folder.read("suite.csv"))) == [f"TC-{n:03}" for n in range(1, 9)]


def test_a_project_with_a_run_from_a_file_can_be_exported(folder, citengine):
    citengine("generate", "shop.ctw", "--ids")
    desk = folder.open(suite="suite.csv")
    copy = desk.imported(desk.get("project.citweb"))
    assert copy.tests() == desk.tests()
    assert "Read from the file" in copy.text("history/")


def test_a_file_that_changes_during_a_run_is_not_overwritten(folder, citengine):
    desk = folder.open(suite="suite.csv")
    desk.post("runs/")
    theirs = citengine("generate", "shop.ctw", "--ids", "-t", "3")
    assert folder.shown() == ""
    tasks.perform(desk.run.id)
    assert "different suites" in folder.shown()
    assert folder.read("suite.csv") == theirs


def test_a_suite_that_tests_each_invalid_input_once_is_up_to_date(folder, shop, citengine):
    folder.write("shop.ctw", shop.replace("Cash", "Cash, ~Gold"))
    citengine("generate", "shop.ctw", "--ids", "--negative-tests", "once", "--dont-care")
    desk = folder.open(suite="suite.csv")
    assert (folder.shown(), desk.run.negative_tests) == ("", "once")


def test_a_column_that_was_added_to_the_file_outlasts_generating(folder, citengine):
    header, *rows = citengine("generate", "shop.ctw", "--ids").splitlines()
    owned = "".join([f"{header},Owner\n", *(f"{row},Ann\n" for row in rows)])
    folder.write("suite.csv", owned)
    desk = folder.open(suite="suite.csv")
    for _ in range(2):
        desk.do()
        assert (folder.shown(), folder.read("suite.csv")) == ("", owned)
    folder.type("  gift    : Boolean\n", "")
    desk.do()
    folder.settle()
    assert "\nbrowser,payment,Test ID,Owner\n" in "\n" + folder.read("suite.csv")


@pytest.mark.parametrize("is_in_another_clone", [False, True])
def test_a_follow_up_and_a_new_test_never_share_an_id(folder, shop, citengine, is_in_another_clone):
    before = citengine("generate", "shop.ctw", "--ids")
    desk = folder.open(suite="suite.csv")
    api = f"/api/projects/{desk.id}/rounds/first/"
    outcomes = [{"id": f"T{n}", "status": "passed" if n > 1 else "failed"} for n in range(1, 5)]
    folder.client.post(api + "outcomes", outcomes, "application/json")
    folder.client.post(api + "follow-ups")
    added = {f"T{test.test_id}" for test in desk.project.rounds.get().added.all()}
    folder.settle()
    assert folder.read("suite.csv") == f"# Last test ID: {max(added)}\n{before}"
    if is_in_another_clone:
        folder.write("suite.csv", before)
    folder.write("shop.ctw", shop.replace("Firefox", "Firefox, Safari"))
    citengine("update", "shop.ctw", "suite.csv")
    if is_in_another_clone:
        assert "new IDs in place of T5 and T6" in folder.shown()
        folder.choose("write")
    assert (folder.shown(), by_id(folder.read("suite.csv"))) == ("", desk.tests())
    assert (len(desk.tests()), desk.tests().keys() & added) == (6, set())


def test_after_a_merge_the_notice_says_which_ids_are_taken(folder, citengine):
    folder.write("suite.csv", citengine("generate", "shop.ctw", "--ids").replace("T4", "T3"))
    folder.open(suite="suite.csv")
    assert "a new ID for 1 test with none, or with another test’s" in folder.shown()


def test_a_file_that_could_not_be_written_as_it_is_is_left_alone(folder, citengine):
    banded = "Details,,Values,\n" + citengine("generate", "shop.ctw", "--ids")
    folder.write("suite.csv", banded)
    desk = folder.open(suite="suite.csv")
    assert "it must be plain CSV" in folder.shown()
    desk.do()
    folder.settle()
    folder.choose("project")
    assert "it must be plain CSV" in folder.shown()
    assert folder.read("suite.csv") == banded
