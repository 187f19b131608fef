import csv
import signal
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path

import pytest

import citengine


def test_standard_output_has_the_suite_and_nothing_else(run):
    status, out, err = run("generate shop.ctw --seeds shop-seeds.csv")
    header, *rows = csv.reader(out.splitlines())
    assert status == 0
    assert header == ["browser", "os", "payment", "guest", "items", "ID", "Note"]
    assert rows[0] == ["Edge", "Windows", "Invoice", "false", "4", "T1", "largest order"]
    assert {len(row) for row in rows} == {7}
    assert f"{len(rows)} tests, verified" in err
    assert "shop-seeds.csv:7:1: warning: Repaired: browser was 'Safari'" in err
    assert "shop-seeds.csv:8:1: warning: Repaired: payment was 'Cheque'" in err
    assert "5 seeds kept (2 repaired), 0 left out" in err


def test_standard_output_is_raw(run):
    assert "\n=1+1," in run("generate scripts.ctw").out


@pytest.mark.parametrize("name", ["suite.csv", "suite.TSV", "suite.xlsx"])
def test_a_saved_suite_verifies(run, name):
    assert run(f"generate shop.ctw -t 3 --effort fast -o {name}")[:2] == (0, "")
    assert run(f"verify shop.ctw {name} -t 3").status == 0
    assert run(f"verify shop.ctw {name} -t 4").status == 1


def test_the_command_gives_the_same_suite_as_python(run):
    out = run("generate not-applicable.ctw -t 3 --random-seed 7 --jobs 1 --generator default").out
    model = citengine.load_model("not-applicable.ctw")
    expected = citengine.generate(model, 3, random_seed=7)
    assert [row["paper"] + row["tray"] for row in csv.DictReader(out.splitlines())] == [
        test["paper"] + test["tray"] for test in expected
    ]


def test_a_strength_above_the_number_of_parameters_means_all_with_a_note(run):
    status, out, err = run("generate implied.ctw -t 9")
    assert (status, len(out.splitlines())) == (0, 5)
    assert "implied.ctw: note: Strength 9 is more than the number of parameters" in err


def test_dropped_seeds_are_reported(run):
    status, out, err = run("generate shop.ctw --seeds shop-seeds.csv --on-conflict drop")
    ids = [row["ID"] for row in csv.DictReader(out.splitlines()) if row["ID"]]
    assert (status, ids) == (0, ["T1", "T2", "T3"])
    assert err.count("This seed was left out.") == 2


def test_refused_seeds_are_pointed_at(run):
    status, out, err = run("generate shop.ctw --seeds shop-seeds.csv --on-conflict error")
    assert (status, out) == (2, "")
    places = [line.split()[0] for line in err.splitlines()]
    assert places == ["shop-seeds.csv:7:3:", "shop-seeds.csv:8:4:"]


@pytest.mark.parametrize("name", ["absent/suite.csv", "folder.csv", "shop.ctw/a.csv", "suite.doc"])
def test_an_output_that_cannot_be_written_is_refused_before_the_run(run, folder, monkeypatch, name):
    (folder / "folder.csv").mkdir()
    monkeypatch.delattr(citengine, "generate")
    status, out, err = run(f"generate shop.ctw -o {name}")
    assert (status, out) == (2, "")
    assert err.startswith(f"{Path(name)}: ")


def test_a_terminal_gets_a_progress_bar(run, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    status, out, err = run("generate implied.ctw")
    assert (status, len(out.splitlines())) == (0, 5)
    assert "Verifying: 4 tests" in err


@pytest.fixture
def interrupted(run, folder, monkeypatch):
    """Runs `generate` for minutes, but presses Ctrl-C once as each of these phases starts."""
    parameters = " ".join(f"p{p}: [1 .. 3]" for p in range(30))
    (folder / "wide.ctw").write_text(f"Model Wide Parameters: {parameters}")
    before = signal.signal(signal.SIGINT, signal.default_int_handler)

    def interrupted(*phases):
        pending = list(phases)

        def show(progress):
            if progress.phase in pending:
                pending.remove(progress.phase)
                signal.raise_signal(signal.SIGINT)

        command = import_module("citengine.cli.generate")
        monkeypatch.setattr(command, "progress_bar", lambda: nullcontext(show))
        return run("generate wide.ctw --time-limit 120 -o suite.csv")

    yield interrupted
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler


def test_ctrl_c_while_shrinking_keeps_the_suite(run, interrupted):
    assert interrupted("shrinking").status == 0
    assert run("verify wide.ctw suite.csv").status == 0


@pytest.mark.parametrize("phases", [["building"], ["shrinking", "verifying"]])
def test_an_earlier_or_a_second_ctrl_c_quits(interrupted, folder, phases):
    assert interrupted(*phases)[:2] == (130, "")
    assert not (folder / "suite.csv").exists()


def test_a_planned_suite_verifies_and_updates_from_its_file(run):
    plan = "--effort fast --negative-tests once --break-rules --costly channel,payment"
    status, _, err = run(f"generate quote.ctw {plan} -o suite.csv")
    assert status == 0
    assert "channel changes 2 times and payment changes 3 times" in err
    assert run("verify quote.ctw suite.csv --negative-tests once").status == 0
    assert (
        "0 repaired, 0 added. 0 dropped" in run(f"update quote.ctw quote.ctw suite.csv {plan}").err
    )
    assert "add: --negative-tests once" in run("generate quote.ctw --effort fast").err

    err = run("generate quote.ctw --effort fast --break-rules --max-tests 10 -o few.csv").err
    assert "10 tests, verified: valid, and not complete" in err
    assert "8 invalid inputs are not tested" in err
    report = citengine.verify(citengine.load_model("quote.ctw"), "few.csv")
    assert (report.valid, report.tests, len(report.rule_tests)) == (True, 10, 7)
