"""Files from PICT and ACTS, through the command."""

import pytest

ACTS = """[System]
Name: Shop
[Parameter]
browser (enum) : chrome, firefox
guest (boolean) : true, false
items (int) : 1, 5, 20
[Constraint]
browser = "firefox" => guest = false
[Test Set]
browser, guest, items
chrome, *, 20
firefox, true, 5
"""

PICT = """Browser: Chrome | Chromium, Firefox
Items: 1, 5, ~0
$Outcome: ok, refused
IF [Items] = 0 THEN [$Outcome] = "refused";
IF [Items] = 1 THEN [$Outcome] = "ok";
"""


@pytest.fixture(autouse=True)
def models(folder):
    (folder / "acts.txt").write_text(ACTS)
    (folder / "pict.txt").write_text(PICT)


def test_the_seeds_in_an_acts_file_come_first_and_are_reported_in_that_file(run, folder):
    (folder / "more.csv").write_text("ID,browser,items\nT1,firefox,7\n")
    status, out, err = run("generate acts.txt --seeds more.csv --effort fast")
    header, first, second, third, *_ = (line.split(",") for line in out.splitlines())
    assert (status, header) == (0, ["browser", "guest", "items", "ID"])
    assert (first[::2], second) == (["chrome", "20"], ["firefox", "false", "5", ""])
    assert third[::3] == ["firefox", "T1"]
    assert [line.partition(": Repaired")[0] for line in err.splitlines()[:2]] == [
        "acts.txt:12:1: warning",
        "more.csv:2:1: warning",
    ]


def test_a_refused_seed_is_located_in_the_acts_file(run):
    status, _, err = run("generate acts.txt --on-conflict error")
    assert (status, err[:12]) == (2, "acts.txt:12:")


@pytest.mark.parametrize("model", ["acts.txt", "pict.txt"])
@pytest.mark.parametrize("extension", ["csv", "tsv", "xlsx", "json", "md"])
def test_a_suite_that_comes_back_as_seeds_stays_the_same(run, model, extension):
    first = run(f"generate {model} --effort fast")
    assert run(f"generate {model} --effort fast -o suite.{extension}").status == 0
    assert run(f"generate {model} --effort fast --seeds suite.{extension}").out == first.out


def test_an_update_keeps_the_old_tests_first_and_adds_the_models_new_seeds(run, folder):
    old = run("generate acts.txt --effort fast").out
    (folder / "old.csv").write_text(old)
    (folder / "new.txt").write_text(ACTS.replace("1, 5, 20", "1, 5, 20, 9") + "firefox, true, 9\n")
    status, out, err = run("update acts.txt new.txt old.csv --effort fast")
    assert status == 0
    assert out.startswith(old + "firefox,false,9\n")
    assert "new.txt:13:1: warning: Repaired" in err


def test_results_follow_the_parameters_and_precede_the_extra_columns(run, folder):
    (folder / "seeds.csv").write_text("ID,Items\nT1,1\nT2,5\n")
    _, out, err = run("generate pict.txt --seeds seeds.csv --effort fast")
    assert [line.split(",")[1:] for line in out.splitlines()[:3]] == [
        ["Items", "$Outcome", "ID"],
        ["1", "ok", "T1"],
        ["5", "", "T2"],
    ]
    assert "No rule gives '$Outcome' a value in some tests, such as one with Items = 5." in err


def test_picts_output_verifies_with_its_marks_aliases_and_results(run, folder):
    (folder / "out.txt").write_text(
        "Browser\tItems\t$Outcome\nChrome\t1\tok\nChromium\t5\t?\nChrome\t~0\trefused\n"
        "Firefox\t1\tok\nFirefox\t5\t?\nFirefox\t~0\trefused\n"
    )
    status, _, err = run("verify pict.txt out.txt")
    assert (status, err) == (0, "")


def test_acts_output_verifies_under_its_comments_and_with_its_stars(run, folder):
    (folder / "out.csv").write_text(
        "# ACTS Test Suite Generation: Mon Jan 01 10:00:00 UTC 2024\n"
        "#  '*' represents don't care value \n# Degree of interaction coverage: 2\n"
        "# Number of parameters: 3\n# Maximum number of values per parameter: 3\n"
        "# Number of configurations: 9\nbrowser,guest,items\n"
        + "".join(f"chrome,true,{n}\nfirefox,false,{n}\n" for n in (1, 5, 20))
        + "chrome,false,*\n"
    )
    status, _, err = run("verify acts.txt out.csv")
    assert (status, err) == (0, "")
