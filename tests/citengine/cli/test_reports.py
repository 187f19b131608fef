"""The commands that only read: check, verify, stats and draft."""

import json

import pytest

import citengine


def test_check_exits_with_zero_on_warnings(run, folder):
    (folder / "m.ctw").write_text("Model M\nParameters:\n  a: Boolean\nConstraints:\n  # a #\n")
    status, out, err = run("check m.ctw")
    assert (status, out) == (0, "m.ctw: OK. 1 parameter, 1 constraint, 1 warning.\n")
    assert err == "m.ctw:3:3: warning: 'a' is always 'true', because of 'a' (line 5).\n"


def test_check_points_at_the_seeds_in_conflict(run):
    status, out, err = run("check shop.ctw --seeds shop-seeds.csv")
    assert status == 0
    assert "5 seeds (2 valid, 1 partial, 2 conflict)" in out
    assert "shop-seeds.csv:7:3: warning: It breaks 'browser = Safari => os = macOS'" in err
    assert "shop-seeds.csv:8:4: warning: 'payment' has no value 'Cheque'." in err


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("", (0, 0, 0, 9)),
        ("Free,Local,Text Pro,Local,Text Pro,Cloud,Text Pro,Cloud,PDF", (4, 0, 9, 0)),
        ("Free,Local,Text Pro,Local,Text Pro,Cloud,Text Pro,Cloud,PDF Free,,PDF", (5, 1, 9, 0)),
        ("Free,,Text Free,Cloud,Text", (2, 1, 1, 8)),
    ],
)
def test_verify_exits_with_one_on_invalid_tests_or_missing_tuples(run, folder, rows, expected):
    (folder / "suite.csv").write_text("\n".join(["plan,storage,export", *rows.split()]))
    status, out, _ = run("verify implied.ctw suite.csv --json")
    report = json.loads(out)
    assert tuple(report[key] for key in ("tests", "invalid", "covered", "missing")) == expected
    assert (len(report["invalid_tests"]), len(report["missing_tuples"])) == expected[1::2]
    assert status == run("verify implied.ctw suite.csv").status == any(expected[1::2])


def test_verify_says_what_is_wrong_and_counts_what_it_does_not_list(run):
    out = run("verify shop.ctw shop-seeds.csv").out
    assert "shop-seeds.csv:7:1: This test is not valid. It breaks 'browser = Safari" in out
    assert out.count("missing: ") == 20
    assert "and 56 more missing" in out
    assert out.endswith("21 of 97 feasible pairs covered, 76 missing, 4 infeasible.\n")


def test_stats_prints_the_measures(run):
    status, out, err = run("stats implied.ctw --json")
    expected = {
        "parameters": 3,
        "constraints": 2,
        "operators": 2,
        "size": 8,
        "valid_tests": 4,
        "tuples": 12,
        "feasible_tuples": 9,
        "test_validity_ratio": 0.5,
        "tuple_validity_ratio": 0.75,
    }
    assert (status, err) == (0, "")
    assert expected.items() <= json.loads(out).items()
    assert "Feasible tuples 4" in " ".join(run("stats implied.ctw -t 3").out.split())


@pytest.mark.parametrize("back_end", ["sat"], indirect=True)
def test_a_count_that_cannot_be_had_is_null_with_the_reason(run, back_end):
    measures = json.loads(run("stats implied.ctw --json").out)
    assert (measures["valid_tests"], measures["test_validity_ratio"]) == (None, None)
    assert measures["unknown"]["valid_tests"] in run("stats implied.ctw").out


def test_draft_prints_only_the_model(run):
    status, out, err = run("draft shop-seeds.csv")
    assert status == 0
    assert citengine.parse_model(out).names == ("OS", "Browser", "Payment", "Guest", "Items")
    assert "shop-seeds.csv:2:1: note: column 1, 'ID', is left out" in err
