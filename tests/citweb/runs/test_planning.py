"""The Plan menu: error tests, the number of tests, and their order."""

from pathlib import Path

from playwright.sync_api import expect

import citengine
from citweb.seeds import no_seeds
from citweb.seeds.table import as_table
from citweb.suites.services import suite_of
from tests.browser import PATIENCE_MS

QUOTE = (Path(__file__).parents[2] / "cases" / "quote.ctw").read_text()
PLAN = {"negative_tests": "once", "break_rules": True, "max_tests": 24, "costly": ["channel"]}


def rule_tests(desk):
    suite = suite_of(desk.run)
    return {suite.ids[at]: (rule, suite[at]) for at, rule in suite.report.broken_rules.items()}


def test_a_plan_lasts_through_seeds_an_update_and_the_project_file(desk):
    desk.save(model_text=QUOTE, seeds=no_seeds())
    desk.do(**PLAN)
    first = rule_tests(desk)
    assert (desk.run.tests, len(first)) == (24, 7)
    assert "With at most 24 tests" in desk.text("suite/")

    desk.do("runs/1/as-seeds/")
    statuses = citengine.review_seeds(citengine.parse_model(QUOTE), as_table(desk.project.seeds))
    assert statuses.count("valid") == 24
    desk.do("runs/1/update/")
    assert (desk.run.plan, rule_tests(desk)) == (PLAN, first)
    assert {change["Change"] for change in desk.changes()} == {"Kept"}

    copy = desk.imported(desk.get("project.citweb"))
    assert (copy.run.plan, rule_tests(copy)) == (PLAN, first)

    desk.do(**PLAN | {"max_tests": 10})
    assert "Allow at least 24" in desk.text("status/")
    assert b"The most tests: " in desk.post("runs/", max_tests="ten").content


def test_the_suite_offers_once_and_the_menu_remembers(page, open_model, finish_run):
    open_model(QUOTE)
    page.get_by_label("Effort").select_option("fast")
    finish_run()
    expect(page.locator("#crowding")).to_contain_text("8 invalid inputs take", timeout=PATIENCE_MS)
    finish_run(page.get_by_role("button", name="Test each once").click)
    expect(page.locator("#crowding")).to_have_count(0)

    menu = page.locator("#plan-options")
    menu.locator("summary").click()
    menu.get_by_label("At most").fill("20")
    menu.get_by_label("channel").check()
    finish_run()
    expect(page.locator("#suite")).to_contain_text("invalid inputs are not tested")
    expect(page.locator("#suite")).to_contain_text("channel changes 2 times")

    page.reload()
    expect(page.locator("#plan-count")).to_have_text("3")
    page.get_by_role("tab", name="History").click()
    page.locator("#history summary").filter(has_text="Run 1").click()
    page.get_by_role("button", name="Use its plan").click()
    expect(menu.get_by_label("At most")).to_be_empty()
    expect(menu.get_by_label("channel")).not_to_be_checked()
    expect(menu.get_by_label("Combine each invalid input")).to_be_checked()


RULES = """Model M Parameters: a : { x, y, ~bad }  b : { 1, 2 }  c : { p, q }
Constraints: "one": # a = x => b = 1 #  "two": # a = x => c = p #"""


def test_what_is_counted_before_a_run_goes_by_the_plan(desk):
    desk.save(model_text=RULES)
    rows = [row.split() for row in ("x 1 p", "y 1 q", "y 2 p", "y 2 q", "bad 1 p")]
    asked = {"grid": {"header": ["a", "b", "c"], "rows": rows}, "strength": 2}
    paired = desk.ask("seed-coverage", **asked)
    once = desk.ask("seed-coverage", **asked, negative_tests="once")
    assert (paired["covered"], paired["feasible"], paired["noun"]) == (12, 14, "pair")
    assert (once["covered"], once["feasible"], once["noun"]) == (11, 11, "combination")
    assert "<strong>14</strong>" in desk.ask("measures", text=RULES)
    assert "<strong>11</strong>" in desk.ask("measures", text=RULES, negative_tests="once")


def test_the_seeds_tab_foretells_what_becomes_of_a_seed_that_names_a_rule(desk):
    desk.save(model_text=RULES)
    rows = [row.split() for row in ("x 2 p one", "x 1 q one", "y 2 q one")]
    grid = {"header": ["a", "b", "c", "Breaks rule"], "rows": rows}
    found = desk.ask("seed-status", grid=grid)
    right, wrong, harmless = found["verdicts"]
    assert (right, harmless) == ({"status": "valid", "breaks": "one"}, {"status": "valid"})
    assert "meant to break 'one'" in wrong["left_out"]
    assert found["repairs"][0]["constraints"][0]["name"] == "two"
    assert "kept as an ordinary test" in found["notes"][0]["message"]
    assert desk.ask("seed-coverage", grid=grid, strength=2)["gains"] == [0, 0, 3]


def test_using_a_suite_as_seeds_says_that_it_clears_an_outcome(desk):
    desk.save(model_text=RULES, seeds=no_seeds())
    desk.do()
    desk.seed([{"a": "y", "b": "", "c": "", "Status": "Pass"}])
    desk.do("runs/1/as-seeds/")
    assert "Pass" not in [seed["Status"] for seed in desk.seeds]
    page = desk.client.get(desk.project.get_absolute_url())
    assert "is cleared in 1 test" in page.text
