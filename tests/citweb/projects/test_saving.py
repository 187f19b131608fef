"""The messages of open tabs, sent as POSTs."""

import pytest

from citweb.models import Cause


def test_a_constraint_and_a_seed_from_two_tabs_are_both_kept(desk):
    old = desk.project
    seeds = old.seeds | {"rows": old.seeds["rows"][1:]}
    desk.ask("save", part="model_text", content=old.model_text + "// New", seen=1)
    answer = desk.ask("save", part="seeds", content=seeds, seen=1)
    assert answer == {"since": 2, "revision": 3, "merged": False}
    assert (desk.project.model_text, desk.project.seeds) == (old.model_text + "// New", seeds)
    changes = desk.ask("changes", seen={"model_text": 1, "seeds": 3})
    assert list(changes["parts"]) == ["model_text"]


def test_a_stale_save_is_merged_once_its_base_is_sent_and_only_once(desk):
    desk.save(model_text="a\nb")
    desk.save(model_text="a\ntheirs")
    save = {"part": "model_text", "content": "a\nb\nmine", "seen": 2, "number": 7}
    assert desk.ask("save", **save) == {"needs_base": True}
    for _ in range(2):
        assert desk.ask("save", **save, base="a\nb") == {"since": 3, "revision": 4, "merged": True}
        assert (desk.project.revision, desk.project.model_text) == (4, "a\ntheirs\nmine")


def test_a_tab_that_is_ahead_of_a_restored_backup_overwrites_nothing(desk):
    assert desk.ask("save", part="model_text", content="x", seen=9) == {"needs_base": True}
    assert list(desk.ask("changes", seen={"seeds": 9})["parts"]) == ["seeds"]


@pytest.mark.parametrize(("winner", "loser"), [("mine", "theirs"), ("theirs", "mine")])
def test_a_conflict_waits_for_a_choice_and_the_loser_goes_into_the_history(desk, winner, loser):
    desk.save(model_text="a\nb\nc")
    desk.save(model_text="theirs\nb\nc")
    save = {"part": "model_text", "content": "mine\nb\nC", "seen": 2, "base": "a\nb\nc"}
    conflicts = desk.ask("save", **save)["conflicts"]
    assert conflicts == [{"place": "Line 1", "mine": ["mine"], "theirs": ["theirs"]}]
    assert desk.project.revision == 3
    desk.ask("save", **save, winner=winner)
    assert desk.project.model_text == f"{winner}\nb\nC"
    assert "Two edits of the model conflicted" in desk.text("history/")
    assert "Use the other" in desk.text("status/")
    desk.do(f"versions/{desk.project.versions.first().revision}/restore/")
    assert desk.project.model_text == f"{loser}\nb\nC"


def test_both_sides_of_a_conflict_can_be_kept(desk):
    desk.save(model_text="theirs\nb")
    desk.ask("save", part="model_text", content="mine\nB", seen=1, base="a\nb", winner="both")
    assert desk.project.model_text == "theirs\nmine\nB"


def test_the_released_routes_save_into_the_history_too(desk):
    old = desk.project
    desk.client.post(desk.url + "model/?revision=1", "x", "text/plain")
    desk.client.post(desk.url + "seeds/?revision=2", {"header": [], "rows": []}, "application/json")
    kept = desk.project.versions.filter(cause=Cause.EDIT).values_list("model_text", "seeds")
    assert list(kept) == [(None, old.seeds), (old.model_text, None)]


@pytest.mark.parametrize(
    "body",
    [
        *("", "[]", "[" * 100_000, '{"ask": "other"}', '{"ask": ["syntax"], "text": ""}'),
        '{"ask": "save", "part": "name", "seen": 1, "number": 1, "content": ""}',
        '{"ask": "save", "part": "model_text", "seen": 1, "number": 1, "content": 5}',
        '{"ask": "save", "part": "seeds", "seen": 1, "number": 1, "content": {"header": []}}',
        '{"ask": "rename", "name": " "}',
    ],
    ids=range(9),
)
def test_a_bad_message_is_refused_and_changes_nothing(desk, body):
    assert desk.client.post(desk.url + "message/", body, "text/plain").status_code == 422
    assert (desk.project.revision, desk.project.name) == (1, "Shop")


def test_two_tabs_do_not_replace_each_others_checks(desk, in_process_workers):
    topics = set()
    in_process_workers.ask = lambda question, topic, *how: topics.add(topic) or {}
    for tab in "ab":
        desk.ask("meaning", text="", tab=tab)
    assert len(topics) == 2
