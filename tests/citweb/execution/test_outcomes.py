import json

import pytest

from citweb import limits
from citweb.execution import listing
from citweb.execution.outcomes import link_of
from citweb.models import Outcome, Round


def test_outcomes_belong_to_their_round(tester):
    tester.mark(1, "passed")
    assert "already a round" in tester.desk.post("rounds/", name=" release  1").text
    tester.desk.do("rounds/", name="Release 2")
    assert tester.statuses() == {}
    assert tester.tests(round=1)[1]["status"] == "passed"


def test_a_late_mark_for_a_deleted_round_reaches_no_other(tester):
    tester.do("delete/")
    tester.desk.do("rounds/", name="Release 2")
    assert tester.post("tests/1/", status="passed").status_code == 404
    assert tester.statuses() == {}


def test_earlier_outcomes_show_a_flaky_test_until_one_is_withdrawn(tester):
    slip = tester.mark(2, "failed", comment="Timed out")
    assert tester.mark(2, "failed") == []
    tester.mark(2, "passed")
    assert list(tester.tests(show="flaky")) == list(tester.tests(find="TIMED")) == [2]
    tester.do("withdraw/", ids=json.dumps(slip))
    test = tester.tests()[2]
    assert (test["status"], test["flaky"], test["comment"]) == ("passed", False, "")
    assert [each["withdrawn"] for each in test["history"]] == [False, True]
    tester.do("withdraw/", ids=json.dumps(slip), restore="true")
    assert tester.tests()[2]["flaky"]


def test_nobody_overwrites_what_they_have_not_seen(tester):
    tester.mark(1, "failed", seen_status="")
    tester.mark(1, comment="Mine", seen_comment="")
    for said in ({"status": "passed", "seen_status": ""}, {"comment": "No", "seen_comment": ""}):
        assert tester.post("tests/1/", **said).status_code == 409
    tester.mark(1, defect="BUG-1", seen_defect="")
    test = tester.tests()[1]
    assert (test["status"], test["comment"], test["defect"]) == ("failed", "Mine", "BUG-1")


def test_bad_marks_are_refused(tester):
    long = "x" * (limits.COMMENT_LENGTH + 1)
    for path, said, words in [
        ("tests/1/", {"status": "great"}, "passed, failed or blocked"),
        ("tests/1/", {"comment": long}, "the limit is"),
        ("tests/1/", {"status": "passed", "seen_digest": "0"}, "has changed"),
        (f"tests/{10**30}/", {"status": "passed"}, "left this round"),
        ("withdraw/", {"ids": '["1"]'}, "list of numbers"),
        ("replace/", {"unavailable": '["os", "Amiga"]'}, "has no value"),
    ]:
        assert words in tester.post(path, **said).text
    assert not Outcome.objects.exists()


@pytest.mark.parametrize(
    "text",
    ["javascript:alert(1)", "data:text/html,x", "//a.test", "BUG-1", "http://[", "http://a b"],
)
def test_only_a_web_address_is_a_link(text):
    assert link_of(text) == ""
    assert link_of("HTTPS://bugs.test/1") == "HTTPS://bugs.test/1"


def test_the_chosen_test_brings_its_page_and_passes_every_filter(tester, monkeypatch):
    monkeypatch.setattr(listing, "TESTS_PER_PAGE", 4)
    page = tester.page(test=5)
    assert (page["page"], page["before"], page["after"]) == (2, 4, 9)
    tester.mark(1, "passed")
    assert [next(iter(tester.tests(show="open", test=n))) for n in ("", 1)] == [2, 1]
    for test_id in (2, 3, 4):
        tester.mark(test_id, "passed")
    assert tester.page()["page"] == 2


def update(tester, old, new, **answers):
    tester.desk.edit(old, new)
    tester.desk.do(f"runs/{tester.desk.run.number}/update/", **answers)


def test_a_changed_test_has_no_outcome_and_a_renamed_one_keeps_it(tester):
    tester.execute("passed")
    before = tester.tests()
    update(tester, "Card", "Visa", **{"rename-1": json.dumps(["Card", "Visa", "payment"])})
    update(tester, "Visa", "Plastic", **{"rename-1": json.dumps(["Visa", "Plastic", "payment"])})
    update(tester, "Linux", "Android")
    changed = tester.holding(os="Linux")
    assert tester.tests() == before
    assert f"{len(changed)} have another value" in tester.text("move/form/")
    tester.do("move/")
    after = tester.tests()
    assert tester.statuses().keys() == before.keys() - set(changed)
    assert set(tester.holding(payment="Plastic")) & tester.statuses().keys()
    assert after[changed[0]]["changed"]
    assert ["os", "Linux"] in after[changed[0]]["history"][0]["was"]


def test_a_new_expected_result_or_parameter_is_a_change_until_it_is_taken_back(tester):
    tester.execute("passed")
    every, slow = set(tester.tests()), set(tester.holding(express="false"))
    for old, new, kept in [
        ("then High", "then Double", slow),
        ("then Double", "then High", every),
        ("  express :", "  gift : Boolean\n  express :", set()),
        ("  gift : Boolean\n", "", every),
        ("  express :", '  note : { "N/A" }\n  express :', set()),
        ('  note : { "N/A" }\n', "", every),
        ("Constraints:", "  note : Boolean when express\nConstraints:", slow),
        ("  note : Boolean when express\n", "", every),
        ("fee:", "cost:", every),
        ("cost:\n    if express then High", "price:\n    if express then Free", slow),
        ("Results:", "Results:\n  tax: if express then Due", slow),
        ("then Due", "then Due else None", set()),
    ]:
        update(tester, old, new)
        tester.do("move/")
        assert tester.statuses().keys() == kept


def test_a_reworded_result_keeps_its_outcomes_if_the_user_says_so(tester):
    tester.execute("passed")
    update(tester, "then High", "then Top")
    count = len(tester.holding(express="true"))
    assert f"of {count} tests: “Top” is only a new name" in tester.text("move/form/")
    tester.do("move/", reworded='["fee", "High", "Top"]')
    assert tester.statuses().keys() == tester.tests().keys()
    update(tester, "then Top", "then Low")
    assert "only a new name" not in tester.text("move/form/")
    tester.do("move/", reworded='["fee", "Top", "Low"]')
    assert list(tester.statuses()) == tester.holding(express="false")


def test_a_pass_does_not_count_once_the_input_is_invalid(tester):
    tester.execute("passed")
    before, vouchers = set(tester.tests()), set(tester.holding(payment="Voucher"))
    update(tester, "Voucher", "~Voucher")
    tester.do("move/")
    assert vouchers & set(tester.holding(payment="Voucher"))
    assert tester.statuses().keys() == before - vouchers


def test_steps_follow_a_rename_in_an_earlier_round_also_after_an_import(tester):
    tester.desk.edit("else Low", "else Low\nSteps:\n  - Pay by {method}.")
    tester.desk.edit("payment :", "method :")
    tester.desk.ask("renamed", renames=[["payment", "method", ""]])
    twin = tester.desk.imported(tester.desk.get("project.citweb"))
    [test, *_] = tester.holding(payment="Card")
    for desk in (tester.desk, twin):
        assert "Pay by Card." in desk.text(f"rounds/1/steps/?test={test}")


def test_a_round_survives_export_and_import(tester):
    tester.execute("blocked", os="Linux")
    tester.do("withdraw/", ids=json.dumps(tester.mark(1, "failed", comment="Größe", defect="B-1")))
    tester.do("replace/", unavailable='["os", "Linux"]')
    data = tester.desk.get("project.citweb")
    twin = type(tester)(tester.desk.imported(data))
    content = json.loads(data)
    assert content["version"] == 2
    assert json.loads(twin.desk.get("project.citweb")) == content | {"name": "Shop 2"}
    assert twin.statuses() == tester.statuses()
    assert twin.text("progress/") == tester.text("progress/")
    for key, value, words in [
        ("run", 7, "has no suite"),
        ("unavailable", [["os", "Amiga"]], "its model lacks"),
        ("added", [content["rounds"][0]["added"][0] | {"test_id": 1}], "ID is another's"),
    ]:
        edited = content | {"rounds": [content["rounds"][0] | {key: value}]}
        assert words in tester.desk.upload(json.dumps(edited).encode()).text


def test_a_duplicate_has_no_rounds_and_deleting_leaves_none(tester):
    tester.mark(1, "passed")
    tester.desk.post("duplicate/")
    assert Round.objects.count() == 1
    tester.desk.post("delete/")
    assert not Round.objects.exists()
    assert not Outcome.objects.exists()
