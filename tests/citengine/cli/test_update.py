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
