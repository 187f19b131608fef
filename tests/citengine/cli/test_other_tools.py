"""Files from PICT and ACTS, through the command."""

import json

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


def test_check_reviews_the_seeds_in_an_acts_file(run):
    status, out, err = run("check acts.txt")
    assert (status, err[:20]) == (0, "acts.txt:12:2: warni")
    assert out.endswith("1 warning.\n")


def test_free_cells_are_stars_and_the_output_is_still_complete(run, folder):
    (folder / "m.txt").write_text("a: 1, 2, 3, 4\nb: 1, 2, 3, 4\nc: 0.5, 1.5")
    assert "*" not in run("generate m.txt").out
    out = run("generate m.txt --dont-care").out
    (folder / "suite.csv").write_text(out)
    assert ",*\n" in out
    assert run("verify m.txt suite.csv").status == 0


@pytest.mark.parametrize("command", ["verify", "coverage"])
def test_a_missing_decimal_is_a_number_in_json(run, folder, command):
    (folder / "m.txt").write_text("a: x, y\nc: 0.5, 1.5")
    (folder / "suite.csv").write_text("a,c\nx,0.5\nx,1.5\ny,0.5")
    found = json.loads(run(f"{command} m.txt suite.csv --json").out)
    assert found["missing_tuples"] == [{"a": "y", "c": 1.5}]


def test_a_pair_that_only_a_negative_value_allows_is_called_infeasible(run, folder):
    (folder / "m.txt").write_text("a: 1, 2\nb: 1, 2\nc: 1, ~0\nIF [a] = [b] THEN [c] = 0;")
    (folder / "suite.csv").write_text("a,b,c\n1,1,0")
    out = run("coverage m.txt suite.csv --pair a=1 b=1").out
    assert out.startswith("Infeasible: It occurs only beside a negative value")


def test_convert_saves_what_it_would_print(run, folder):
    assert run("convert acts.txt --to PICT -o saved.txt").out == ""
    assert (folder / "saved.txt").read_text() == run("convert acts.txt --to pict").out


def test_a_table_does_not_pass_for_a_pict_model_without_colons(run):
    status, _, err = run("verify shop-seeds.csv shop.ctw")
    assert (status, err[:42]) == (2, "shop-seeds.csv: by its name this is a tabl")


def test_seeds_that_hold_no_tests_get_a_warning(run, folder):
    (folder / "empty.csv").write_text("")
    assert (
        "empty.csv: warning: this table holds no" in run("generate acts.txt --seeds empty.csv").err
    )
