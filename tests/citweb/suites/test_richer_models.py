import json
import re

import pytest

import citengine
from citweb.examples import EXAMPLES
from citweb.projects.file import schema

TRANSFER = EXAMPLES["transfer"].model_text
SPARSE = "Model Sparse Parameters: a : [1 .. 4] b : [1 .. 4] c : Boolean d : Boolean"
ACTS = """[Parameter]
os (enum) : Linux, Mac, BSD
browser (enum) : Safari, Firefox
size (int) : 1, 2
[Constraint]
browser = "Safari" => os = "Mac"
[Test Set]
os, browser, size
BSD, Firefox, 2
Linux, Safari, *
"""


def shown(desk):
    """The rows of the suite's panel, without their numbers, IDs and origins."""
    rows = re.findall(r"<tr>(.*?)</tr>", desk.get("suite/").decode(), re.S)[1:]
    return [re.findall(r'<td class="(?!test-id|origin)[^>]*>(.*?)</td>', row) for row in rows]


@pytest.fixture
def transfer(desk):
    desk.save(model_text=TRANSFER)
    desk.seed([{"amount": "250.0", "currency": "Sterling"}, {"amount": "7.5", "speed": "Instant"}])
    desk.do(dont_care="on")
    return desk


def test_a_suite_shows_decimals_negative_values_and_expected_results(transfer):
    rows = shown(transfer)
    assert rows[0][:2] == ["250.00", "GBP"]
    for amount, _, account, _, _, new_payee, _, outcome in rows[2:]:
        held = (amount, new_payee) == ("9999.99", "true")
        expected = {"~0": "Invalid amount"}.get(amount, "Held for review" if held else "Sent")
        assert outcome == ("Account frozen" if account == "~Frozen" else expected)
    assert {"Invalid amount", "Account frozen", "Held for review"} < {row[-1] for row in rows}
    assert [test["outcome"] for test in transfer.tests().values()] == [row[-1] for row in rows]
    assert re.search(r"Covers all \d+ combinations", transfer.text("suite/"))


def test_a_result_that_no_rule_gives_is_marked_and_warned_of(desk):
    desk.save(model_text="Model M Parameters: a : Boolean Results: r : if a then Yes")
    desk.seed([])
    desk.do()
    assert sorted(shown(desk)) == [["false", "not settled"], ["true", "Yes"]]
    assert "No rule gives 'r' a value" in desk.text("suite/")


def test_a_rich_project_comes_back_whole_and_evolves(transfer):
    twin = transfer.imported(transfer.get("project.citweb"))
    assert twin.run.dont_care
    assert twin.text("suite/") == transfer.text("suite/")
    twin.do("runs/1/as-seeds/")
    twin.do("runs/1/raise/")
    assert f"{transfer.run.tests} kept, 0 repaired" in twin.text("suite/")


@pytest.mark.parametrize(
    ("part", "edited"),
    [("free", [[0]]), ("free", [[9]] * 50), ("results", [{"name": "outcome", "cells": []}])],
)
def test_a_project_file_whose_cells_do_not_fit_is_refused(transfer, part, edited):
    content = json.loads(transfer.get("project.citweb"))
    (run,) = content["runs"]
    run["suite"][part] = edited[: transfer.run.tests]
    run["checksum"] = schema.checksum(run)
    assert b"do not fit" in transfer.upload(json.dumps(content).encode()).content


def test_cells_whose_value_does_not_matter_are_stars_only_when_asked_for(desk):
    desk.save(model_text=SPARSE)
    desk.seed([])
    desk.do()
    assert not any("*" in row for row in shown(desk))
    desk.do(dont_care="on")
    rows, model = shown(desk), citengine.parse_model(SPARSE)
    assert any("*" in row for row in rows)
    assert citengine.verify(model, [dict(zip("abcd", row, strict=True)) for row in rows]).complete
    assert shown(desk.imported(desk.get("project.citweb"))) == rows


def test_coverage_counts_the_groups_and_explains_negative_values(transfer):
    review = transfer.get("coverage/review/").decode()
    feasible = citengine.stats(citengine.parse_model(TRANSFER)).feasible_tuples
    assert f"of the {feasible} feasible combinations covered" in review
    url = re.search(r'data-url="[^"]*/(coverage/\w+/)"', review)[1]
    both = transfer.text(f"{url}pair/?row=0&row_value=3&column=2&column_value=2")
    assert all(words in both for words in ("~0", "~Frozen", "at most one negative value"))


def test_a_cut_suite_lists_what_its_groups_miss_and_is_completed(transfer):
    review = transfer.get("coverage/review/?tests=3").decode()
    url = re.search(r'data-url="[^"]*/(coverage/\w+/)"', review)[1]
    missing = transfer.text(f"{url}missing/?value=USD")
    assert re.search("currency = USD ?speed = Standard ?channel =", missing)
    assert "account = ~Frozen" in transfer.text(f"{url}missing/?value=Frozen")
    seeds = transfer.project.seeds
    transfer.do(f"{url}complete/", seeds="replace")
    assert (len(transfer.seeds), transfer.run.status) == (3, "done")
    assert transfer.project.versions.get().seeds == seeds


def test_a_pair_that_occurs_only_beside_a_negative_value_is_not_called_missing(desk):
    parameters = "a : Boolean b : Boolean c : { fine, ~bad }"
    desk.save(model_text=f"Model M Parameters: {parameters} Constraints: # a && b => c = bad #")
    desk.seed([])
    desk.do()
    url = re.search(r'data-url="[^"]*/(coverage/\w+/)"', desk.get("coverage/review/").decode())[1]
    pair = desk.text(f"{url}pair/?row=0&row_value=1&column=1&column_value=1")
    assert "Infeasible. It occurs only beside a negative value" in pair


def test_the_seeds_in_an_acts_model_lead_its_suite_and_survive_an_update(desk):
    desk.save(model_text=ACTS)
    desk.seed([{"os": "Mac", "browser": "Firefox", "size": "1"}])
    desk.do()
    first = desk.tests()
    assert (shown(desk)[0], shown(desk)[2]) == (["BSD", "Firefox", "2"], ["Mac", "Firefox", "1"])
    assert "Line 10 Repaired browser: Safari → Firefox" in desk.text("suite/")
    desk.edit("1, 2\n", "1, 2, 3\n")
    desk.edit("Linux, Safari, *\n", "Linux, Safari, *\nBSD, Firefox, 3\n")
    desk.do("runs/1/update/")
    assert list(desk.tests().items())[: len(first)] == list(first.items())
    assert shown(desk)[len(first)] == ["BSD", "Firefox", "3"]
