"""A suite with IDs in a file, as it is kept in version control."""

import csv
from pathlib import Path

import pytest

MODEL = "Model M Parameters:\n os: {Mac, Linux}\n guest: Boolean\n"
SUITE = "os,guest,Test ID\nMac,true,T1\nMac,false,T2\nLinux,true,T3\nLinux,false,T4\n"
WIDER = MODEL.replace("Linux", "Linux, BSD")


def rows(name="s.csv"):
    return list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines()))


@pytest.fixture
def updated(run, folder):
    """The file's text after an update in place, which a second update must leave as it is."""

    def updated(model, suite, options="", encoding="utf-8"):
        (folder / "m.ctw").write_text(model, "utf-8")
        (path := folder / "s.csv").write_bytes(suite.encode(encoding))
        status, _, err = run(f"update m.ctw s.csv -o s.csv --effort fast {options}")
        assert status == 0, err
        data = path.read_bytes()
        assert run("update m.ctw s.csv -o s.csv --effort fast").status == 0
        assert path.read_bytes() == data
        return data.decode(encoding), err

    return updated


@pytest.mark.parametrize("options", ["", "--negative-tests once --break-rules", "-t 1"])
def test_a_new_value_only_adds_lines(run, folder, options):
    options += " --effort fast -o s.csv"
    run(f"generate quote.ctw --ids {options}")
    before = (folder / "s.csv").read_bytes()
    run(f"update quote.ctw s.csv {options}")
    assert (folder / "s.csv").read_bytes() == before
    model = folder / "quote.ctw"
    model.write_text(model.read_text().replace("Mobile,", "Mobile, Phone,"))
    run(f"update quote.ctw s.csv {options}")
    assert (folder / "s.csv").read_bytes().startswith(before)
    assert "Phone" in {row["channel"] for row in rows()}
    assert [row["Test ID"] for row in rows()] == [f"T{n + 1}" for n in range(len(rows()))]


def test_ids_are_printed_only_when_asked_for(run):
    plain, named = (run(f"generate shop.ctw {flag}").out.splitlines() for flag in ("", "--ids"))
    assert named == [f"{plain[0]},Test ID", *(f"{t},T{n}" for n, t in enumerate(plain[1:], 1))]


def test_generating_over_a_suite_gives_none_of_its_ids_to_another_test(run, folder):
    (folder / "m.ctw").write_text(MODEL.replace("Mac", "BSD"))
    (folder / "s.csv").write_text(SUITE)
    for _ in range(2):
        assert "is replaced" in run("generate m.ctw --ids --effort fast -o s.csv").err
        ids = {(row["os"], row["guest"]): row["Test ID"] for row in rows()}
        assert (ids.pop(("Linux", "true")), ids.pop(("Linux", "false"))) == ("T3", "T4")
        assert sorted(ids.values()) == ["T5", "T6"]


def test_seeds_keep_their_ids(run, folder):
    (folder / "m.ctw").write_text(MODEL)
    (folder / "seeds.csv").write_text("# Last test ID: T8\nos,Test ID\nLinux,T5\n")
    run("generate m.ctw --seeds seeds.csv --ids -o s.csv")
    assert [row["Test ID"] for row in rows()] == ["T5", "T9", "T10", "T11"]


def test_the_form_with_the_old_model_numbers_new_tests_too(run, folder):
    for name, text in (("old.ctw", MODEL), ("new.ctw", WIDER), ("s.csv", SUITE)):
        (folder / name).write_text(text)
    out = run("update old.ctw new.ctw s.csv").out
    assert out.startswith(SUITE)
    assert [line.split(",")[::2] for line in out.splitlines()[5:]] == [["BSD", "T5"], ["BSD", "T6"]]


def test_with_the_old_model_a_file_is_written_anew_but_keeps_its_last_id(run, folder):
    (folder / "m.ctw").write_text(MODEL)
    (folder / "s.csv").write_text("guest;os\nTRUE;Mac\n")
    run("update m.ctw m.ctw s.csv -o s.csv")
    assert (folder / "s.csv").read_text("utf-8-sig").startswith("os,guest\nMac,true\n")
    (folder / "s.csv").write_text(retired := "# Last test ID: T9\n" + SUITE)
    run("update m.ctw m.ctw s.csv -o new.csv")
    assert (folder / "new.csv").read_text() == retired


@pytest.mark.parametrize("parameter", ["", "test_id: {login}"])
def test_with_the_old_model_labels_and_values_are_not_taken_for_ids(run, folder, parameter):
    (folder / "m.ctw").write_text(MODEL + parameter)
    title = parameter.partition(":")[0] or "Test ID"
    suite = f"os,guest,{title}\nMac,true,login\nLinux,true,login\n"
    (folder / "s.csv").write_text(suite)
    assert run("update m.ctw m.ctw s.csv").out.startswith(suite)


def test_a_repair_changes_its_own_line_and_keeps_its_id(updated):
    text, err = updated(MODEL + "Constraints: # os = Mac => guest #", SUITE)
    assert text == SUITE.replace("Mac,false,T2", "Mac,true,T2")
    assert "s.csv:3:1: warning: T2: Repaired: guest was 'false' and is now 'true'." in err


def test_expected_results_follow_the_rules(updated):
    suite = (
        "os,guest,fee,Test ID\nMac,true,5,T1\nMac,false,0,T2\nLinux,true,5,T3\nLinux,false,0,T4\n"
    )
    text, err = updated(MODEL + "Results: fee: if guest then 7 else 0", suite)
    assert text == suite.replace(",5,", ",7,")
    assert "T3: Kept. The expected fee was '5' and is now '7'." in err


def test_a_new_parameter_gets_a_column_and_a_removed_one_keeps_its_own(updated):
    text, _ = updated(MODEL.replace("guest: Boolean", "disk: {SSD}"), SUITE)
    assert text == SUITE.replace("os,", "os,disk,").replace("c,", "c,SSD,").replace("x,", "x,SSD,")


@pytest.mark.parametrize(
    ("old", "new", "options"),
    [
        ("Linux", "LINUX_", "--rename os:Linux=LINUX_"),
        ("os", "system", ""),
        ("os", "system", "--rename os=system"),
        ("guest", "member", "--rename guest=member"),
    ],
)
def test_a_rename_needs_no_old_model(updated, old, new, options):
    text, err = updated(MODEL.replace(old, new), SUITE, options)
    assert text == SUITE.replace(old, new)
    assert "4 kept" in err


def test_a_likely_rename_is_offered(updated):
    _, err = updated(MODEL.replace("Mac", "Apple").replace("guest", "member"), SUITE)
    assert '--rename "os:Mac=Apple"' in err
    assert '--rename "guest=member"' in err


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
def test_a_file_from_a_spreadsheet_stays_as_it_is_written(updated, encoding):
    suite = (
        'Prüfplan;;;\r\n\r\nTest ID;Guest;OS;Owner\r\nT1;WAHR;Mac;"Zoë;\nAl"\r\n'
        'T2;FALSCH;"Mac";\r\n;;;\r\nT3;WAHR;linux;\'=me\r\nT4;FALSCH;Linux;'
    )
    assert updated(MODEL, suite, encoding=encoding)[0] == suite
    text, _ = updated(WIDER, suite, encoding=encoding)
    assert text.startswith(suite + "\r\nT5;")
    assert text.endswith(";BSD;\r\n")


@pytest.mark.parametrize(
    ("ids", "fresh"),
    [("TC-007 TC-010 smoke TC-002", "TC-011"), ("1 2 3 9", "10"), ("a b c d", "T1")],
)
def test_a_teams_own_scheme_goes_on(updated, ids, fresh):
    suite = SUITE
    for number, own in enumerate(ids.split(), 1):
        suite = suite.replace(f",T{number}\n", f",{own}\n")
    updated(WIDER, suite)
    assert [row["Test ID"] for row in rows()][:5] == [*ids.split(), fresh]


def test_ids_can_be_added_beside_another_column(updated):
    text, _ = updated(MODEL, SUITE.replace("Test ID", "Jira").replace(",T", ",J"), "--ids")
    assert text.splitlines()[:2] == ["os,guest,Test ID,Jira", "Mac,true,T1,J1"]


def test_the_column_that_names_invalid_inputs_is_kept_true(updated):
    updated(MODEL, SUITE, "--mark-invalid")
    updated(MODEL.replace("Linux", "Linux, ~DOS"), Path("s.csv").read_text())
    assert [row["Invalid input"] for row in rows()] == [""] * 4 + ["os = DOS"] * 2


def test_a_seed_with_an_id_of_its_own_does_not_rename_its_test(updated, folder):
    (folder / "seeds.csv").write_text("Test ID,os,guest\nQA-1,Mac,false\n")
    assert updated(MODEL, SUITE, "--seeds seeds.csv")[0] == SUITE


def test_a_merge_leaves_each_test_an_id_of_its_own(updated):
    text, err = updated(WIDER, SUITE + "BSD,true,T5\nLinux,false,T4\nBSD,false,t5\n")
    assert text == SUITE + "BSD,true,T5\nBSD,false,T6\n"
    assert "s.csv:7:1: warning: This row repeats T4 of row 5" in err
    assert "s.csv:8:1: warning: An earlier test has the ID t5 too" in err


def test_a_merge_conflict_is_refused(run, folder):
    (folder / "m.ctw").write_text(WIDER)
    text = SUITE + "<<<<<<< HEAD\nBSD,true,T5\n=======\nBSD,false,T5\n>>>>>>> other\n"
    (folder / "s.csv").write_text(text)
    status, _, err = run("update m.ctw s.csv -o s.csv")
    assert (status, (folder / "s.csv").read_text()) == (2, text)
    assert err.startswith("s.csv:6:1: line 6 marks a merge conflict")


def test_the_id_of_a_dropped_test_is_never_given_again(updated):
    text, err = updated(MODEL, SUITE + "Amiga,perhaps,T9\n")
    assert text == "# Last test ID: T9\n" + SUITE
    assert "T9: Removed." in err
    text, _ = updated(WIDER, text)
    assert text.startswith(SUITE)
    assert [row["Test ID"] for row in rows()][4:] == ["T10", "T11"]


def test_a_suite_that_is_cut_short_says_so_once(run, folder):
    run("generate shop.ctw --ids --max-tests 3 -o s.csv")
    before = (folder / "s.csv").read_text()
    assert before.startswith("# Incomplete")
    run("update shop.ctw s.csv --max-tests 3 -o s.csv")
    assert (folder / "s.csv").read_text() == before
    run("update shop.ctw s.csv -o s.csv")
    assert (folder / "s.csv").read_text().startswith(before.partition("\n")[2])


def test_pruning_only_deletes_lines_and_says_which(run, folder):
    (folder / "m.ctw").write_text(MODEL.replace("Linux", "Linux, ~DOS"))
    lines = [
        "Test ID;os;guest;Note",
        "A1;Mac;TRUE;first",
        "A2;Mac;FALSE;",
        "A3;Amiga;TRUE;typo",
        "A4;DOS;TRUE;",
        "A5;Linux;TRUE;",
        "A6;DOS;FALSE;",
    ]
    (folder / "s.csv").write_text("\n".join(lines))
    assert run("prune m.ctw s.csv --keep A7").status == 2
    assert len(run("prune m.ctw s.csv -t 1 --keep A1 --keep A6").out.splitlines()) == 6
    status, _, err = run("prune m.ctw s.csv -t 1 -o s.csv")
    assert status == 0
    assert (folder / "s.csv").read_text().splitlines() == [
        "# Last test ID: A6",
        *(lines[at] for at in (0, 2, 3, 4, 5)),
    ]
    assert "s.csv:4:1: warning: This test is not valid, and covers nothing. It is kept." in err
    assert "Dropped: A1 and A6." in err
    assert "A6 (os = DOS)" in err
    assert "No smaller choice" in err


def test_pruning_keeps_a_test_for_each_seed(run, folder):
    seeds = SUITE.partition("Linux")[0]
    for name, text in (("m.ctw", MODEL), ("s.csv", SUITE), ("seeds.csv", seeds)):
        (folder / name).write_text(text)
    run("prune m.ctw s.csv -t 1 --seeds seeds.csv -o pruned.csv")
    kept = (folder / "pruned.csv").read_text()
    assert (seeds in kept, kept.count("Linux")) == (True, 1)


def test_a_workbook_is_changed_only_into_another_file(run):
    run("generate shop.ctw --ids -t 3 --effort fast -o all.xlsx")
    assert "such as other sheets" in run("update shop.ctw all.xlsx -o all.xlsx").err
    assert run("prune shop.ctw all.xlsx -t 1 -o all.xlsx").status == 2
    assert run("prune shop.ctw all.xlsx -t 1 -o s.csv").status == 0
    assert run("verify shop.ctw s.csv -t 1").status == 0
    assert all(row["Test ID"] for row in rows())


def test_an_update_that_is_only_shown_says_so(run, folder, monkeypatch):
    (folder / "m.ctw").write_text(WIDER)
    (folder / "s.csv").write_text(SUITE)
    assert "is not changed" not in run("update m.ctw s.csv --effort fast").err
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    assert "To update it, add: -o s.csv" in run("update m.ctw s.csv --effort fast").err
