"""No test changes behind the user's back."""

import io
import json
import re
from html import unescape

import pytest
from openpyxl import load_workbook

from citweb import workers
from citweb.runs import previews, services

EDGE_IS_BRAVE = {"rename-1": json.dumps(["Edge", "Brave", "browser"])}


@pytest.fixture
def first(desk):
    desk.do()
    return desk.tests()


def preview(desk, path="runs/1/update/", **data):
    response = desk.post(path + "preview/", **data)
    assert response.status_code in (200, 204), response.content
    return " ".join(unescape(re.sub("<[^>]*>", "", response.content.decode())).split())


def test_a_replaced_value_is_asked_about_and_is_a_change_with_no_answer(desk, first):
    seeds = desk.seeds
    desk.edit("Edge", "Brave")
    shown = preview(desk)
    assert "In browser, is Brave a new name for Edge?" in shown
    assert (desk.run.number, desk.seeds) == (1, seeds)

    desk.do("runs/1/update/")
    had_it = [test_id for test_id, test in first.items() if test["browser"] == "Edge"]
    assert [row["Test ID"] for row in desk.changes() if row["Change"] == "Repaired"] == had_it
    assert desk.seeds == seeds
    for test_id in had_it:
        line = f"{test_id} Repaired browser: Edge → {desk.tests()[test_id]['browser']}"
        assert line in shown
        assert line in desk.text("suite/")


@pytest.mark.parametrize("action", ["runs/", "runs/1/update/", "runs/1/as-seeds/"])
def test_a_confirmed_rename_keeps_the_tests_and_rewrites_the_seeds(desk, first, action):
    desk.edit("Edge", "Brave")
    assert "a new name for Edge?" in preview(desk, action, **EDGE_IS_BRAVE)
    desk.do(action, **EDGE_IS_BRAVE)
    assert desk.seeds[2]["browser"] == "Brave"
    if "as-seeds" in action:
        assert "a new name for Edge?" in preview(desk, "runs/")
        desk.do(**EDGE_IS_BRAVE)
    assert desk.tests()["T3"] == first["T3"] | {"browser": "Brave"}
    assert "is now 'Brave'" in desk.text("suite/")


def test_generate_rewrites_no_seed_on_a_guess_and_asks_only_once(desk, first):
    seeds = desk.seeds
    desk.edit("Edge", "Brave")
    desk.do(**{"rename-1": ""})
    assert desk.seeds == seeds
    assert "T3" not in desk.tests() or "T3 Repaired browser: Edge" in desk.text("suite/")
    assert preview(desk, "runs/") == ""


@pytest.mark.parametrize("answer", ["[", "3", '["a"]', '{"a": 1}'])
def test_an_answer_that_cannot_be_read_is_refused(desk, answer):
    for name in ("rename-1", "remove-1"):
        assert desk.post("runs/", **{name: answer}).status_code == 422


def test_the_preview_the_page_and_the_downloads_say_the_same(desk):
    desk.save(model_text=desk.project.model_text + "Results: fee: if coupon then 0 else 5")
    desk.do()
    desk.edit("else 5", "else 6")
    desk.edit("// Coupons", "# browser = Edge => delivery != Express # // Coupons")
    tally = re.search(r"\d+ kept, .*? expected result", preview(desk))[0]
    desk.do("runs/1/update/")
    assert tally in desk.text("suite/")
    assert tally in desk.get("runs/2/suite.html").decode()

    rows, before, after = desk.changes(), desk.tests(1), desk.tests(2)
    assert list(dict.fromkeys(row["Test ID"] for row in rows)) == list(after)
    assert {
        (r["Test ID"], r["Column"], r["Old value"], r["New value"]) for r in rows if r["Column"]
    } == {
        (test_id, name, old, after[test_id][name])
        for test_id, test in before.items()
        for name, old in test.items()
        if old != after[test_id][name]
    }
    book = load_workbook(io.BytesIO(desk.get("runs/2/suite.xlsx")))
    listed = [(row[0], row[2]) for row in book["Test changes"].values][1:]
    assert listed == [(row["Test ID"], row["Change"]) for row in rows]
    repairs = [
        (r["Column"], r["Old value"], r["New value"]) for r in rows if "breaks" in r["Reason"]
    ]
    released = list(book["Seed changes"].values)[1:]
    assert [row[3:6] for row in released] == repairs != []
    assert all(f"row {row[0]} of the earlier suite" in row[6] for row in released)
    facts = {row[0]: row[1] for row in book["Coverage"].values}
    assert (facts["Seeds"], facts["Carried over"]) == (5, len(before) - 5)
    assert facts["Covered by the seeds"] + facts["Added by generation"] == facts["Feasible"]


@pytest.mark.parametrize("remove", [True, False])
def test_an_edited_seed_replaces_its_test_and_a_deleted_one_is_asked_about(desk, first, remove):
    one, _, *others = desk.seeds
    desk.seed([one | {"delivery": "Pickup"}, *others])
    assert "The seed of T2 was deleted. C-2 · Any Apple Pay order" in preview(desk)
    desk.do("runs/1/update/", **{"remove-1": "[2]" * remove})
    tests = desk.tests()
    assert [t for t in tests.values() if t["ID"] == "C-1"] == [first["T1"] | {"delivery": "Pickup"}]
    assert ("T2" in tests) != remove
    assert "T1 Edited delivery: Standard → Pickup" in desk.text("suite/")
    assert "The seed of" not in preview(desk, "runs/2/update/")
    copy = desk.imported(desk.get("project.citweb"))
    assert (copy.run.removals, copy.changes()) == ([2] * remove, desk.changes())


def test_a_suite_used_as_seeds_can_be_edited_and_cut_there(desk, first):
    desk.do("runs/1/as-seeds/")
    *others, edited, deleted = desk.seeds
    delivery = "Pickup" if edited["delivery"] != "Pickup" else "Express"
    desk.seed([*others, edited | {"delivery": delivery}])
    assert re.findall(r"The seed of (T\d+)", preview(desk)) == [deleted["Test ID"]]
    desk.do("runs/1/update/")
    assert desk.tests()[edited["Test ID"]]["delivery"] == delivery


@pytest.mark.parametrize(
    ("old", "new", "answers"), [("delivery :", "shipping :", {}), ("Edge", "Brave", EDGE_IS_BRAVE)]
)
def test_undoing_a_rename_in_the_seeds_doubles_no_test(desk, first, old, new, answers):
    desk.do("runs/1/as-seeds/")
    desk.edit(old, new)
    revision = desk.project.revision
    desk.do("runs/1/update/", **answers)
    desk.do(f"versions/{revision}/restore/", with_seeds=True)
    desk.do("runs/2/update/")
    assert list(desk.tests()) == list(first)
    assert {row["Change"] for row in desk.changes()} == {"Kept"}


def test_seeds_keep_the_values_that_a_run_filled_in_under_their_ids(desk, first):
    desk.do("runs/1/as-seeds/")
    desk.edit("coupon   : Boolean", "coupon : Boolean lang : { EN, DE }")
    desk.do()
    before = desk.tests()
    desk.edit("EN, DE", "EN, DE, FR")
    desk.do()
    assert all(desk.tests()[test_id] == before[test_id] for test_id in first)

    desk.edit("EN, DE, FR", "EN, FR")
    desk.do()
    german = [test_id for test_id in first if before[test_id]["lang"] == "DE"]
    assert [row["Test ID"] for row in desk.changes()] == german != []


def test_generate_says_which_tests_it_has_lost(desk, first):
    desk.do("runs/1/as-seeds/")
    desk.do()
    assert "started afresh" not in desk.text("suite/")
    one, *others = desk.seeds
    desk.seed([one | {"delivery": "Pickup"}, *others])
    desk.do()
    page = desk.text("suite/")
    assert "Generate started afresh: some earlier tests are gone" in page
    assert f"left out 1 of the previous suite's {len(first)} tests" in page
    assert (
        f"Seed row 1 no longer says what T1 said, so it is now {next(iter(desk.tests()))}" in page
    )


def edit_n(desk, values):
    n = f"n: {{{values}}}" if values else ""
    desk.save(model_text=f"Model M Parameters: a: {{x, y, z}} b: {{p, q}} {n}")


@pytest.mark.parametrize("values", ["2, 1", "3, 1"])
@pytest.mark.parametrize(
    "actions",
    [
        ["runs/1/update/", None, "runs/2/update/"],
        ["runs/1/update/", "runs/2/as-seeds/", "runs/2/update/"],
        ["runs/1/update/", "runs/2/as-seeds/", "runs/"],
        ["runs/1/update/", "ids only", "runs/"],
    ],
)
def test_a_parameter_that_comes_back_has_its_values_again(desk, actions, values):
    desk.seed([])
    edit_n(desk, "1, 2")
    desk.do()
    before = desk.tests()
    edit_n(desk, None)
    desk.do(actions[0])
    if actions[1] == "ids only":
        desk.seed([{"Test ID": key, "a": test["a"]} for key, test in before.items()])
    elif actions[1]:
        desk.do(actions[1])
    edit_n(desk, values)
    desk.do(actions[2])
    after = desk.tests()
    changed = [(k, t["n"], after[k]["n"]) for k, t in before.items() if t != after[k]]
    assert [key for key, *_ in changed] == [k for k, t in before.items() if t["n"] not in values]
    told = [(r["Test ID"], r["Old value"], r["New value"]) for r in desk.changes() if r["Column"]]
    assert told == changed
    assert "The parameter 'n' is back" in desk.text("suite/")


def test_the_preview_of_an_older_suites_update_is_what_the_run_says(desk, first):
    desk.edit("Edge", "Brave")
    desk.do("runs/1/update/")
    desk.edit("Brave", "Edge")
    shown = preview(desk)
    desk.do("runs/1/update/")
    tally = re.search(r"\d+ kept, [1-9]\d* repaired, \d+ added", shown)[0]
    assert tally in desk.text("suite/")
    repaired = [row["Test ID"] for row in desk.changes() if row["Change"] == "Repaired"]
    assert re.findall(r"(T\d+) Repaired", shown) == repaired


def confirmation(desk, **answers):
    """What the page posts once the preview is accepted."""
    html = desk.post("runs/1/update/preview/", **answers).content.decode()
    fields = re.findall(r'name="([^"]+)" value="([^"]*)"(?:>\n| checked)', html)
    return {"revision": desk.project.revision, **dict(fields)}


@pytest.mark.parametrize("meanwhile", ["model", "seeds", "run"])
def test_an_update_is_refused_if_a_colleague_has_outdated_its_preview(desk, first, meanwhile):
    desk.edit("Edge", "Edge, Brave")
    shown = confirmation(desk)
    if meanwhile == "model":
        desk.edit("Brave", "Arc")
    elif meanwhile == "seeds":
        desk.seed(desk.seeds[1:])
    else:
        desk.do("runs/1/update/")
    latest = desk.run.number
    assert desk.post("runs/1/update/", **shown).status_code == 409
    assert desk.run.number == latest
    assert ("Run 2 has a newer suite" in preview(desk)) == (meanwhile == "run")
    desk.do("runs/1/update/", **confirmation(desk))
    assert desk.run.number == latest + 1


def test_an_open_preview_never_goes_ahead_by_itself(desk, first):
    for action in ("runs/", "runs/1/as-seeds/", "runs/1/raise/"):
        assert preview(desk, action) == "" != preview(desk, action, is_open=True)


def test_a_yes_does_not_spread_to_seeds_that_a_colleague_deletes(desk, first, monkeypatch):
    monkeypatch.setattr(previews, "MOST_QUESTIONS", 1)
    desk.seed(desk.seeds[2:])
    answers = {"remove-1": "[1]"}
    assert "removed" not in preview(desk, **answers)
    desk.do("runs/1/update/", **confirmation(desk, **answers))
    assert list(desk.tests()) == list(first)


def test_minimal_says_what_it_keeps_and_what_starting_afresh_gives(desk):
    desk.seed([])
    desk.save(model_text="Model M Parameters: a: [1 .. 3] b: [1 .. 3]")
    desk.do()
    assert "Proven minimal" in desk.text("suite/")
    desk.edit("a: [1 .. 3]", "a: [1 .. 2]")
    desk.do("runs/1/update/")
    page = desk.text("suite/")
    assert "No suite that keeps the 9 carried-over tests can have fewer than 9" in page
    assert "without the carried-over tests, gives 6 tests" in page
    assert "Proven minimal" not in page


def test_shrinking_says_when_it_finds_nothing(desk, monkeypatch):
    monkeypatch.setattr(services, "SHRINK_SECONDS", 0.01)
    desk.seed([])
    desk.save(model_text="Model M Parameters: a: [1 .. 2] b: [1 .. 2]")
    desk.do()
    desk.do("runs/1/shrink/")
    assert "Shrinking found no smaller suite" in desk.text("suite/")


def test_an_update_too_slow_to_preview_still_asks_its_questions(desk, first, monkeypatch):
    ask = workers.ask

    def no_kernels(question, *topic, kernels=False):
        if kernels:
            raise workers.NoAnswerError("It took too long.")
        return ask(question)

    monkeypatch.setattr(workers, "ask", no_kernels)
    desk.seed(desk.seeds[1:])
    shown = preview(desk)
    assert "There is no preview. It took too long." in shown
    assert "The seed of T1 was deleted" in shown
