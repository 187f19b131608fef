import json

import pytest

# Of the twelve pairs, these tests cover nine.
THREE_QUARTERS = "a,b,c\n1,1,1\n1,2,2\n2,1,2\n"


@pytest.fixture(autouse=True)
def files(folder):
    (folder / "m.txt").write_text("a: 1, 2\nb: 1, 2\nc: 1, 2\n")
    (folder / "s.csv").write_text(THREE_QUARTERS)


@pytest.mark.parametrize(
    ("percent", "status"),
    [("75", 0), ("75%", 0), ("74,9", 0), ("0", 0), ("0.9%", 0), ("75.001", 1), ("100", 1)],
)
def test_fail_under_is_exact(run, percent, status):
    result = run(f"verify m.txt s.csv --fail-under {percent}")
    assert result.status == status
    verdict = ("Passed", "Failed")[status]
    assert result.out.splitlines()[-1].startswith(f"{verdict}: the tests cover 75%")
    as_json = run(f"verify m.txt s.csv --json --fail-under {percent}")
    assert (as_json.status, json.loads(as_json.out)["covered"]) == (status, 9)


def test_an_invalid_test_fails_whatever_the_coverage(run, folder):
    (folder / "s.csv").write_text(THREE_QUARTERS + "2,2,1\n2,2,7\n")
    result = run("verify m.txt s.csv --fail-under 50")
    assert result.status == 1
    assert "Failed, whatever the coverage: 1 invalid test." in result.out


@pytest.mark.parametrize("percent", ["101", "-1", "nan", "most"])
def test_what_is_no_percentage_is_refused(run, percent):
    result = run(f"verify m.txt s.csv --fail-under={percent}")
    assert result.status == 2
    assert "from 0 to 100" in result.err


def test_a_share_is_not_taken_for_a_percentage(run):
    result = run("verify m.txt s.csv --fail-under 0.9")
    assert result.status == 2
    assert "Write 90, or else 0.9%." in result.err


def test_strict_fails_on_a_warning_of_the_model(run, folder):
    assert run("check m.txt --strict").status == 0
    (folder / "m.txt").write_text("a: 1, 2\nb: 1, 2\n[a] = 1;\n")
    assert run("check m.txt").status == 0
    result = run("check m.txt --strict")
    assert result.status == 1
    assert "OK" not in result.out
    assert "warning:" in result.err


def test_strict_fails_on_a_warning_of_the_seeds_and_not_on_a_note(run, folder):
    (folder / "s.csv").write_bytes("a,b,c\n1,1,1\n".encode("utf-16"))
    noted = run("check m.txt --seeds s.csv --strict --encoding cp1251")
    assert (noted.status, "note:" in noted.err) == (0, True)
    (folder / "s.csv").write_text("a,b,c\n1,1,7\n")
    assert run("check m.txt --seeds s.csv --strict").status == 1


def test_the_matrix_of_any_suite_can_be_printed(run):
    status, out, err = run("coverage m.txt s.csv --format github")
    assert (status, len(json.loads(out)["include"])) == (0, 3)
    assert "Not complete" in err
    assert run("coverage m.txt s.csv --format github --json").status == 2
