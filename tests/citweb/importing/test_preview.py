import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from citweb.models import Project

CASES = Path(__file__).parents[2] / "cases"
SHOP = (CASES / "shop.ctw").read_text()
GRID = ["ID", "browser", "os", "payment", "guest", "items", "Note"]


@pytest.fixture
def ask(client, db, in_process_workers):
    def ask(route, table, model=SHOP, grid=None, choices=None, **more):
        fields = {"choices": json.dumps(choices), **more}
        if isinstance(table, str):
            fields["text"] = table
        else:
            fields["file"] = SimpleUploadedFile("tests.csv", table)
        header, *rows = grid or [[]]
        seeds = json.dumps({"header": header, "rows": rows})
        fields["grid"] = SimpleUploadedFile("grid", seeds.encode())
        project = [] if "draft" in route else [Project.objects.create(model_text=model).id]
        return client.post(reverse(route, args=project), fields)

    return ask


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("ID,browser,os\nT1,Edge,Linux", True),
        ("browser,Signed out\nEdge,yes", False),
        ("browser,os\nEdge,Linux\nTotal,1", False),
        ("Edge,Linux,Card,true,2", False),
        ("browser,os", False),
    ],
)
def test_only_a_table_that_needed_no_guess_is_clean(ask, text, clean):
    preview = ask("preview-tests", text).json()
    assert preview["clean"] == clean
    assert bool(preview["notes"] or preview["error"]) != clean


@pytest.mark.parametrize("model", [SHOP, ""], ids=["with a model", "with none"])
def test_more_rows_without_a_header_go_under_the_columns_already_there(ask, model):
    grid = [["ID", "os", "browser"], ["T1", "Linux", "Edge"]]
    seeds = ask("read-seeds", "T2\tmacOS\tSafari\nT3\tLinux\tChrome", model, grid).json()["seeds"]
    more = [["T2", "macOS", "Safari"], ["T3", "Linux", "Chrome"]]
    assert [seeds["header"], *seeds["rows"]] == grid + more


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("T2,Safari,macOS,late", ["T2", "Safari", "macOS", "", "", "", "late"]),
        ("T2,Safari,macOS,Card,no,1,late", ["T2", "Safari", "macOS", "Card", "no", "1", "late"]),
    ],
)
def test_such_rows_may_lack_the_columns_that_the_grid_added(ask, text, row):
    grid = [GRID, ["T1", "Edge", "Linux", "", "", "", ""]]
    seeds = ask("read-seeds", text, grid=grid).json()["seeds"]
    assert (seeds["header"], seeds["rows"][1]) == (GRID, row)


def test_seeds_need_not_fit_the_model_yet(ask):
    text = "size,lid\nS,flat\nM,dome\nS,dome"
    preview = ask("preview-tests", text).json()
    assert not preview["clean"]
    assert not preview["error"]
    assert "No column is a parameter" in preview["misfit"]
    assert ask("read-seeds", text).json()["seeds"]["header"] == ["size", "lid"]


def test_a_list_of_values_gives_no_seeds(ask):
    text = "Parameter\tValues\nbrowser\tChrome, Edge\nos\tLinux, macOS"
    assert "list values" in ask("preview-tests", text).json()["error"]
    assert ask("read-seeds", text).status_code == 422


def test_a_table_that_gives_no_cells_is_mended_by_another_choice(ask):
    data = "サイズ,タレ\n大,塩\n小,、\n".encode("shift_jis")
    assert ask("preview-draft-table", data).json()["retry"] == ["delimiter", "encoding"]
    assert "大" in ask("preview-draft-table", data, choices={"encoding": "cp932"}).json()["text"]


@pytest.mark.parametrize("choices", [[1], {"header_row": "x"}, {"rows": {"99": "test"}}, {"x": 1}])
def test_choices_that_make_no_sense_are_refused_in_words(ask, choices):
    text = "browser,os\nEdge,Linux"
    assert ask("preview-tests", text, choices=choices).json()["error"]
    assert ask("read-seeds", text, choices=choices).status_code == 422
    assert ask("draft-project", text, choices=choices).status_code == 422


def test_any_part_of_a_large_table_can_be_shown(ask):
    names = [f"p{n}" for n in range(1, 81)]
    text = "\n".join([",".join(names), *(",".join([f"v{n % 3}"] * 80) for n in range(400))])
    preview = ask("preview-draft-table", text, row=250, column=61).json()
    assert [column["name"] for column in preview["columns"]] == names[60:]
    assert [preview["rows"][at]["number"] for at in (0, -1)] == [250, 401]
    assert (preview["more_rows"], preview["more_columns"], preview["tests"]) == (301, 60, 400)
    beyond = ask("preview-draft-table", text, row=9999, column=9999).json()
    assert [row["cells"] for row in beyond["rows"]] == [["v0"]]
