"""A status in the seeds is that of the row's values, and of no others."""

import citengine
from citengine import parse_model
from citengine.suites import assign_ids

TEXT = """Model M Parameters:
  os : { Linux, Mac, Windows }  age : { young = 17 .. 24, 70 }  car : Boolean when age < 25
"""
MODEL = parse_model(TEXT)
SEEDS = [
    {"os": "Linux", "age": 20, "car": True, "Status": "Pass", "Result": "OK"},
    {"os": "Mac", "age": 70, "Status": "Failed (BUG-7)", "Result": "Error"},
    {"os": "Mac", "age": 21, "Status": "Pass", "Result": "OK"},
    {"os": "BSD", "age": 70, "Status": "Pass", "Result": "OK"},
    {"os": "Windows", "age": "young", "car": False, "Status": "Pass", "Result": "OK"},
    {"os": "Windows", "car": True, "Status": "To do", "Result": "OK"},
]
TRUE = ["Pass", "Failed (BUG-7)", "", "", "", "To do"]


def statuses(suite, title="Status"):
    return [suite.extras(index)[title] for index in range(len(SEEDS))]


def test_a_repaired_or_filled_seed_loses_its_outcome_and_does_not_get_it_back():
    suite = assign_ids(citengine.generate(MODEL, seeds=SEEDS))
    assert statuses(suite) == TRUE
    assert statuses(suite, "Result") == [seed["Result"] for seed in SEEDS]
    assert any("'Status' is cleared in 3 tests" in note.message for note in suite.notes)
    assert statuses(citengine.update(MODEL, MODEL, suite, seeds=SEEDS).suite) == TRUE
    named = [seed | {"Test ID": f"T{n}"} for n, seed in enumerate(SEEDS, 1)]
    assert statuses(citengine.regenerate(MODEL, [suite], seeds=named)) == TRUE
    table, _ = citengine.as_seeds(suite, MODEL, SEEDS)
    assert [row[table.header.index("Status")] for row in table.rows[: len(SEEDS)]] == TRUE


def test_an_edit_or_a_new_parameter_clears_an_outcome_and_a_rename_does_not():
    suite = citengine.generate(MODEL, seeds=SEEDS)

    def updated(text, **options):
        return statuses(citengine.update(MODEL, parse_model(text), suite, **options).suite)

    assert updated(TEXT.replace("Mac", "macOS"), renames={"Mac": "macOS"}) == TRUE
    assert updated(TEXT + "disk : { SSD, HDD }") == [""] * 5 + ["To do"]
    assert updated(TEXT + "cane : Boolean when age = 70") == ["Pass", *[""] * 4, "To do"]
    edited = [SEEDS[0] | {"age": 22}, *SEEDS[1:]]
    assert updated(TEXT, seeds=edited, all_seeds=True) == ["", *TRUE[1:]]
