import io
import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from openpyxl import Workbook

from citweb import limits
from citweb.models import Project

CASES = Path(__file__).parents[2] / "cases"
HEADER = ["browser", "os", "guest"]

pytestmark = pytest.mark.usefixtures("in_process_workers")


@pytest.fixture
def shop(db):
    return Project.objects.create(name="Shop", model_text=(CASES / "shop.ctw").read_text())


@pytest.fixture
def send(client, shop):
    def send(name, rows, header=HEADER, query=""):
        url = reverse(name, args=[shop.id]) + query
        return client.post(url, {"header": header, "rows": rows}, "application/json")

    return send


@pytest.fixture
def read(client, shop):
    def read(content, header=(), rows=()):
        grid = SimpleUploadedFile("grid", json.dumps({"header": header, "rows": rows}).encode())
        table = {"text": content}
        if isinstance(content, bytes):
            table = {"file": SimpleUploadedFile("tests", content)}
        return client.post(reverse("read-seeds", args=[shop.id]), {"grid": grid, **table})

    return read


def workbook(*rows):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def test_saved_seeds_are_stored_as_typed(send, shop):
    rows = [["Chrom ", "", "=1+1\n<b>"]]
    assert send("save-seeds", rows, query="?revision=1").json() == {"revision": 2}
    shop.refresh_from_db()
    assert shop.seeds == {"version": 1, "header": HEADER, "rows": rows}


def test_a_stale_save_changes_nothing(send, shop):
    send("save-seeds", [["Edge", "", ""]], query="?revision=1")
    assert send("save-seeds", [], query="?revision=1").status_code == 409
    shop.refresh_from_db()
    assert shop.seeds["rows"] == [["Edge", "", ""]]


@pytest.mark.parametrize("name", ["save-seeds", "review-seeds", "seed-coverage"])
@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xff",
        b"[]",
        b"[" * 5000,
        b'{"header": ["a"], "rows": [[1]]}',
        b'{"header": ["a"], "rows": [[]]}',
    ],
    ids=["nothing", "bytes", "list", "deep", "number", "ragged"],
)
def test_a_body_that_is_no_grid_is_refused(client, shop, name, body):
    url = reverse(name, args=[shop.id]) + "?revision=1&strength=2"
    response = client.post(url, body, "application/json")
    assert (response.status_code, response.text[:10]) == (422, "Seeds must")


def test_too_many_cells_are_refused(send, monkeypatch):
    monkeypatch.setattr(limits, "SEED_CELLS", 5)
    response = send("save-seeds", [["", "", ""]] * 2, query="?revision=1")
    assert response.status_code == 422
    assert "6 cells, and the limit is 5" in response.text


@pytest.mark.parametrize(
    "content",
    [
        "browser\tos\r\nEdge\tLinux\r\n",
        "Plan\n\nbrowser ; os\n;\nEdge ; Linux",
        "| browser | os |\n|---|---|\n| Edge | Linux |",
        "# made by hand\nbrowser,os\nEdge,Linux,,",
        "browser,os\rEdge,Linux".encode("utf-16"),
        "Café tests\nbrowser,os\nEdge,Linux".encode("cp1252"),
        workbook(["browser", "os"], ["Edge", "Linux"]),
    ],
    ids=["excel", "title", "markdown", "comment", "utf-16", "cp1252", "xlsx"],
)
def test_every_form_of_a_table_gives_the_same_seeds(read, content):
    seeds = read(content).json()["seeds"]
    assert (seeds["header"], seeds["rows"]) == (["browser", "os"], [["Edge", "Linux"]])


def test_a_table_without_a_header_is_read_in_model_order_with_a_note(read):
    answer = read("Edge,Linux,Card,true,2").json()
    assert answer["seeds"]["header"] == ["browser", "os", "payment", "guest", "items"]
    assert "no header" in answer["notes"][0]


def test_added_rows_go_under_the_columns_of_their_names(read):
    answer = read("ID,OS,Browser\nT2,Linux,Edge", HEADER, [["Safari", "macOS", "yes"]]).json()
    assert answer["seeds"]["header"][-1] == "ID"
    assert answer["seeds"]["rows"] == [["Safari", "macOS", "yes", ""], ["Edge", "Linux", "", "T2"]]


def test_columns_that_differ_only_in_case_stay_apart(read):
    answer = read("os,N\nLinux,upper", ["os", "n", "N"], [["", "a", "b"]]).json()
    assert answer["seeds"]["rows"] == [["", "a", "b"], ["Linux", "", "upper"]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [("", "No tests"), ("browser,os", "No tests"), (b"%PDF-1.7", "not a table")],
)
def test_what_holds_no_tests_is_refused_with_its_cause(read, content, cause):
    response = read(content)
    assert response.status_code == 422
    assert cause in response.text


def test_each_row_on_screen_gets_a_verdict(send):
    rows = [
        ["Edge", "Linux", "Card", "no", "1"],
        ["", " ", "", "", ""],
        ["Edge", "", "", "", ""],
        ["EDGE", "*", "", "", ""],
        ["Safari", "Linux", "", "", ""],
    ]
    answer = send("review-seeds", rows, ["browser", "os", "payment", "guest", "items"]).json()
    assert answer["verdicts"] == [
        {"status": "valid"},
        {"status": "empty"},
        {"status": "partial"},
        {"status": "duplicate", "original": 2},
        {"status": "conflict", "columns": [0, 1], "repairs": [0]},
    ]
    (repair,) = answer["repairs"]
    assert (repair["column"], repair["replacement"]) == (1, "macOS")
    assert repair["constraints"] == [{"text": "browser = Safari => os = macOS", "line": 9}]


def test_a_mistyped_value_and_header_get_the_nearest(send):
    answer = send("review-seeds", [["Chrom", "", "Card"]], ["browser", "payment", "paymnt"]).json()
    assert answer["repairs"][0]["nearest"] == "Chrome"
    assert answer["near_headers"] == [["paymnt", "payment"]]
    assert answer["notes"] == []


@pytest.mark.parametrize(
    "text", ["Model", "Model M\nParameters:\n os : Boolean\nConstraints:\n # os && !os #"]
)
def test_a_model_with_errors_is_named_as_the_cause(send, shop, text):
    Project.objects.filter(id=shop.id).update(model_text=text)
    problem = send("review-seeds", [["Edge", "", ""]]).json()["problem"]
    assert "once the model has no errors" in problem["message"]
    assert "not counted" in send("seed-coverage", [["Edge", "", ""]], query="?strength=2").text


def test_an_ambiguous_cell_is_pointed_at(send, shop):
    Project.objects.filter(id=shop.id).update(model_text="Model M\nParameters:\n os : {ab, AB}")
    problem = send("review-seeds", [["", "ab", ""], ["", "Ab", ""]]).json()["problem"]
    assert problem["cell"] == {"row": 1, "column": 1}


def test_coverage_gives_each_row_its_gain_and_names_the_idle(send):
    rows = [["Edge", "Linux", "no"], ["", "", ""], ["Edge", "Linux", ""], ["Edge", "macOS", "no"]]
    pairs = send("seed-coverage", rows, query="?strength=2").json()
    assert (pairs["covered"], pairs["gains"], pairs["idle"]) == (5, [3, 0, 0, 2], [2])
    values = send("seed-coverage", rows, query="?strength=1").json()
    assert (values["covered"], values["feasible"], values["noun"]) == (4, 16, "value")


def test_a_grid_of_blank_rows_covers_nothing(send):
    assert send("review-seeds", [["", "", ""]]).json()["verdicts"] == [{"status": "empty"}]
    assert send("seed-coverage", [["", "", ""]], query="?strength=2").json()["covered"] == 0


@pytest.mark.parametrize("query", ["", "?strength=0", "?strength=two"])
def test_coverage_needs_a_strength(send, query):
    assert send("seed-coverage", [], query=query).status_code == 422


def test_coverage_that_would_take_long_is_left_to_generation(send, shop):
    text = "Model M\nParameters:\n" + "".join(f"p{n} : Boolean\n" for n in range(100))
    Project.objects.filter(id=shop.id).update(model_text=text)
    answer = send("seed-coverage", [["true"]], ["p0"], "?strength=6").json()
    assert "only when you generate" in answer["unanswered"]


def test_coverage_waits_for_the_engine(send, in_process_workers):
    in_process_workers.compiling = True
    assert send("seed-coverage", [], query="?strength=2").json()["retry"]
