import pytest

from citweb.history.diff import MOST_LINES, Line, diff


def test_history_shows_what_changed_before_and_since_a_run(desk):
    desk.do()
    desk.edit("Pickup }", "Pickup, <Drone> }")
    assert "Pickup, &lt;Drone&gt; }</ins>" in desk.get("runs/1/").decode()
    desk.edit("<Drone>", "Drone")
    desk.do("runs/1/update/")
    assert "Run 2 Updated run 1 Shown" in desk.text("history/")
    assert "from run 1 to this run" in desk.text("runs/2/")
    assert "The model is the same now" in desk.text("runs/2/")
    assert "Drone" in desk.text("suite/")
    assert "Drone" not in desk.text("suite/?run=1")
    assert "suite of run 1, not the latest" in desk.text("status/?run=1")


@pytest.mark.parametrize("with_seeds", [False, True])
def test_restoring_keeps_what_it_replaces(desk, with_seeds):
    desk.do()
    old = desk.project
    desk.save(model_text="half a thought")
    desk.seed([{"browser": "Edge"}])
    edited = desk.project
    desk.do("runs/1/restore/", with_seeds=with_seeds)
    assert desk.project.model_text == old.model_text
    assert desk.project.seeds == (old if with_seeds else edited).seeds
    assert "half a thought" in desk.text(f"versions/{edited.revision}/")
    desk.do(f"versions/{edited.revision}/restore/", with_seeds=True)
    assert (desk.project.model_text, desk.project.seeds) == (edited.model_text, edited.seeds)


@pytest.mark.parametrize("action", ["restore", "as-seeds", "update", "raise"])
def test_a_stale_page_changes_nothing(desk, action):
    desk.do()
    desk.edit("Pickup", "Drone")
    assert desk.post(f"runs/1/{action}/", revision=1).status_code == 409
    assert (desk.project.revision, desk.run.number, desk.project.versions.count()) == (2, 1, 0)


def test_a_diff_has_the_changed_lines_and_a_little_around_them():
    old = [f"line {n}" for n in range(1, 31)]
    new = [*old[:4], "five", *old[5:24], *old[25:]]
    lines = diff("\n".join(old), "\n".join(new))
    assert [line for line in lines if line.kind != "same"] == [
        Line("removed", None, "line 5"),
        Line("added", 5, "five"),
        Line("gap"),
        Line("removed", None, "line 25"),
    ]
    assert [line.number for line in lines if line.kind == "same"] == [3, 4, 6, 7, 23, 24, 25, 26]
    assert diff("same", "same") == []


def test_a_diff_of_long_texts_is_bounded():
    old, new = ("\n".join(f"{word} {n}" for n in range(50_000)) for word in ("old", "new"))
    assert len(diff(old, new)) == 2 * MOST_LINES
    assert len(diff(old, old.replace("old 25000", "x"))) == 6
