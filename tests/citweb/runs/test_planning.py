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
