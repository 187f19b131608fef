import csv

OLD = "Model M Parameters: os: {Mac, Linux} browser: {Safari, Firefox}"
NEW = OLD.replace("os:", "system:") + " Constraints: # browser = Safari => system = Mac #"


def test_update_keeps_rows_and_reports_what_changed(run, folder):
    (folder / "old.ctw").write_text(OLD)
    (folder / "new.ctw").write_text(NEW)
    (folder / "suite.csv").write_text("ID,os,browser\nA,Mac,Safari\nB,Linux,Safari\n")
    status, out, err = run("update old.ctw new.ctw suite.csv --effort fast")
    assert status == 0
    assert list(csv.reader(out.splitlines())) == [
        ["system", "browser", "ID"],
        ["Mac", "Safari", "A"],
        ["Linux", "Firefox", "B"],
        ["Mac", "Firefox", ""],
    ]
    assert "1 kept, 1 repaired, 1 added. 0 dropped." in err
    assert "'os' is now 'system'" in err
    assert "suite.csv:3:" in err


def test_update_names_a_missing_suite(run):
    status, out, err = run("update shop.ctw shop.ctw gone.csv")
    assert (status, out) == (2, "")
    assert err.startswith("gone.csv: cannot be read")


def test_a_replaced_value_is_a_change_unless_it_is_called_a_rename(run, folder):
    (folder / "old.ctw").write_text(OLD + " Results: page: if os = Mac then A else B")
    (folder / "new.ctw").write_text(
        OLD.replace("Firefox", "Edge") + " Results: page: if os = Mac then A else C"
    )
    (folder / "suite.csv").write_text("os,browser\nMac,Firefox\nLinux,Safari\n")
    command = "update old.ctw new.ctw suite.csv --effort fast"
    _, out, err = run(command + " --dry-run --changes planned.csv -o new.csv")
    assert "Old row 2,1,Repaired,browser,Firefox,Edge" in (folder / "planned.csv").read_text()
    assert not (folder / "new.csv").exists()
    assert out.splitlines() == [
        "Row 2: Repaired: browser was 'Firefox' and is now 'Edge'. "
        "'browser' has no value 'Firefox'.",
        "Row 3: Kept. The expected page was 'B' and is now 'C'.",
        "Test 3: Added.",
        "Test 4: Added.",
    ]
    assert '--rename "browser:Firefox=Edge"' in err

    _, _, err = run(command + " --rename browser:Firefox=Edge --changes changes.csv")
    assert "2 kept, 0 repaired, 2 added" in err
    assert "Old row 3,2,Kept,page,B,C" in (folder / "changes.csv").read_text()
    assert run(command + " --rename Firefox=Opera")[0] == run(command + " --rename Edge")[0] == 2


def test_update_says_on_what_condition_its_suite_is_minimal(run, folder):
    (folder / "model.ctw").write_text(OLD)
    (folder / "suite.csv").write_text("os,browser\nMac,Safari\nMac,Safari\n")
    _, _, err = run("update model.ctw model.ctw suite.csv")
    assert "minimal if it must keep the 2 carried-over tests" in err
    assert "Starting afresh, without the carried-over tests, gives 4 tests." in err
