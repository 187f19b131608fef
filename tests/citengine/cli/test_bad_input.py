from unittest.mock import Mock

import pytest

import citengine

READING_A_MODEL = ["generate {}", "check {}", "stats {}", "verify {} shop-seeds.csv"]
READING_A_TABLE = [
    "generate shop.ctw --seeds {}",
    "verify shop.ctw {}",
    "check shop.ctw --seeds {}",
    "draft {}",
]


@pytest.mark.parametrize("line", READING_A_MODEL + READING_A_TABLE)
@pytest.mark.parametrize("name", ["absent.csv", "folder.csv", "picture.csv", "torn.xlsx"])
def test_a_file_that_cannot_be_read_is_named(run, folder, line, name):
    (folder / "folder.csv").mkdir()
    (folder / "picture.csv").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(255)))
    (folder / "torn.xlsx").write_bytes(b"PK\x03\x04" + bytes(40))
    status, _, err = run(line.format(name))
    assert status == 2
    assert err.startswith(f"{name}:")


@pytest.mark.parametrize("line", READING_A_MODEL)
def test_an_error_in_a_model_has_its_place(run, line):
    message = "typo.ctw:6:5: There is no parameter 'brwoser'. Did you mean 'browser'?\n"
    assert run(line.format("typo.ctw")) == (2, "", message)


@pytest.mark.parametrize("line", READING_A_MODEL)
def test_a_contradiction_names_the_constraints(run, folder, line):
    text = (folder / "shop.ctw").read_text() + "# guest #\n# payment = Invoice #\n"
    (folder / "m.ctw").write_text(text)
    status, out, err = run(line.format("m.ctw"))
    assert (status, out) == (2, "")
    assert err == (
        "m.ctw:13:1: No test is valid: 'guest => payment != Invoice' (line 11), "
        "'guest' (line 12) and 'payment = Invoice' (line 13) cannot all be true.\n"
    )


@pytest.mark.parametrize(
    ("flag", "word"),
    [
        ("-t 0", "strength"),
        ("-t two", "strength"),
        ("--effort hard", "effort"),
        ("--on-conflict skip", "on-conflict"),
        ("--time-limit -1", "time limit"),
        ("--time-limit nan", "time limit"),
        ("--time-limit inf", "time limit"),
        ("--random-seed 1.5", "random-seed"),
        ("--jobs 0", "jobs"),
        ("--generator other", "generator"),
        ("--colour", "colour"),
    ],
)
def test_a_bad_flag_is_named(run, flag, word):
    status, out, err = run(f"generate shop.ctw {flag}")
    assert (status, out) == (2, "")
    assert word in err


@pytest.mark.parametrize("line", ["generate m.ctw -t 6", "verify m.ctw s.csv -t 6"])
def test_too_many_tuples_are_refused_with_the_remedy(run, folder, line):
    parameters = " ".join(f"p{p}: [1 .. 20]" for p in range(100))
    (folder / "m.ctw").write_text(f"Model M Parameters: {parameters}")
    (folder / "s.csv").write_text("p0,p1\n1,2\n")
    status, out, err = run(line)
    assert (status, out) == (2, "")
    assert "Lower the strength" in err


def test_running_out_of_memory_gets_a_message(run, monkeypatch):
    def exhaust(*_):
        raise MemoryError

    monkeypatch.setattr(citengine, "stats", exhaust)
    status, _, err = run("stats shop.ctw")
    assert (status, err[:14]) == (2, "Out of memory.")


@pytest.mark.parametrize("fault", [KeyError("a"), EOFError(), AssertionError(), RecursionError()])
@pytest.mark.parametrize("line", ["verify shop.ctw shop-seeds.csv", "generate shop.ctw"])
def test_a_fault_of_our_own_has_its_own_status(run, monkeypatch, fault, line):
    monkeypatch.setattr("citengine.load_model", Mock(side_effect=fault))
    status, out, err = run(line)
    assert (status, out) == (70, "")
    assert "Traceback" in err
    assert type(fault).__name__ in err
    assert err.splitlines()[-1].startswith("This is a fault in citengine, not in your input.")
