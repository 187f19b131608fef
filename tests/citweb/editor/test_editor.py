from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils.html import strip_tags
from openpyxl import Workbook

from citweb import limits, workers
from citweb.models import Project
from citweb.seeds.table import make_seeds

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("in_process_workers")]

SHOP = """Model Shop
Parameters:
  browser : { Chrome, Firefox, "Safari 17" }
  guest : Boolean
Constraints:
  # browser = "Safari 17" => !guest #
"""
TESTS = "ID\tbrowser\tguest\nT1\tChrome\tyes\nT2\tSafari\tno\nT3\tChrome\tno\n"


@pytest.fixture
def project():
    return Project.objects.create(name="Shop", model_text=SHOP)


@pytest.fixture
def send(client, project):
    def send(view, text, **query):
        url = reverse(view, args=[project.id], query=query)
        return client.post(url, text.encode(), content_type="text/plain; charset=utf-8")

    return send


def words(response):
    return " ".join(strip_tags(response.text).split())


def test_a_save_from_an_older_revision_is_a_conflict(send):
    assert send("save-model", "first", revision=1).json() == {"revision": 2}
    assert send("save-model", "second", revision=1).status_code == 409
    assert Project.objects.get().model_text == "first"


def test_a_save_that_is_sent_again_is_no_conflict(send):
    answers = [send("save-model", "größe 😀", revision=1).json() for _ in range(2)]
    assert answers == [{"revision": 2}] * 2
    assert Project.objects.get().model_text == "größe 😀"


def test_a_model_stays_text_in_its_page(client, project, send):
    send("save-model", "// </script><script>alert(1)</script>", revision=1)
    page = client.get(project.get_absolute_url()).text
    assert "alert(1)" in page
    assert "<script>alert" not in page


@pytest.mark.parametrize("quick_limit", [10, 10_000])
def test_each_error_has_its_span_and_completion_survives_them(send, monkeypatch, quick_limit):
    monkeypatch.setattr(limits, "QUICK_PARSE_CHARACTERS", quick_limit)
    answer = send("model-syntax", SHOP + "# brwoser = Chrome #\n# browser = Opera #").json()
    assert [problem["span"] for problem in answer["problems"]] == [[7, 3, 7, 10], [8, 13, 8, 18]]
    assert answer["outline"] is None
    assert answer["words"][0]["values"] == ["Chrome", "Firefox", '"Safari 17"']


def test_checks_of_meaning_name_the_constraints_to_blame(send):
    problems = send("model-meaning", SHOP + "# guest #").json()["problems"]
    dead = next(problem for problem in problems if "never occur" in problem["message"])
    assert dead["severity"] == "warning"
    assert all(part in dead["message"] for part in ("'Safari 17'", "line 6", "line 7"))
    clash = send("model-meaning", SHOP + "# guest #\n# !guest #").json()["problems"]
    assert clash[0]["severity"] == "error"


def test_measures_give_the_counts_and_the_bound_with_its_reason(send):
    assert words(send("model-measures", SHOP)) == (
        "Valid tests 5 Feasible pairs 5 of 6 Tests needed at least 5 "
        "At least 5, because browser × guest has 5 feasible pairs."
    )


def test_a_huge_count_is_shown_as_a_power_of_ten(send):
    parameters = " ".join(f"p{index} : Boolean" for index in range(100))
    assert "1.3 × 10³⁰" in words(send("model-measures", f"Model M Parameters: {parameters}"))


@pytest.mark.parametrize("text", ["", SHOP + "# guest", SHOP + "# guest # # !guest #"])
def test_a_model_with_errors_has_no_measures(send, text):
    assert "when the model has no errors" in words(send("model-measures", text))


def test_a_check_that_no_worker_answers_says_why(send, in_process_workers):
    in_process_workers.failure = workers.NoAnswerError("Too slow.")
    assert send("model-syntax", SHOP).json() == {"unanswered": "Too slow."}
    assert send("model-meaning", SHOP).json() == {"unanswered": "Too slow."}
    assert "Not measured. Too slow." in words(send("model-measures", SHOP))


def test_a_preview_of_a_draft_stores_nothing(client):
    draft = client.post(reverse("preview-draft"), {"text": TESTS}).json()
    assert "browser : { Chrome, Safari }\n  guest : { yes, no }" in draft["text"]
    assert (draft["rows"], draft["holds_tests"]) == (3, True)
    assert "'ID', is left out" in draft["notes"][0]
    assert not Project.objects.exists()


def test_a_workbook_of_tests_becomes_a_project_with_seeds(client):
    book, rows = Workbook(), [line.split("\t") for line in TESTS.splitlines()]
    for row in rows:
        book.active.append(row)
    book.save(data := BytesIO())
    file = SimpleUploadedFile("Release 4.xlsx", data.getvalue())
    client.post(reverse("draft-project"), {"file": file, "as_seeds": "on"})
    project = Project.objects.get()
    assert project.name == "Release 4"
    assert project.model_text.startswith('Model "Release 4"')
    assert [project.seeds["header"], *project.seeds["rows"]] == rows


def test_lists_of_values_become_no_seeds(client):
    client.post(reverse("draft-project"), {"text": "size,os\nS,Linux\nM,macOS\nL"})
    project = Project.objects.get()
    assert "size : { S, M, L }" in project.model_text
    assert project.seeds["rows"] == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [(" ", "Paste a table"), ("a,b", "no column can be"), ("a,a\nx,y\nz,w", "repeats")],
)
def test_a_table_that_gives_no_model_is_refused_with_the_cause(client, text, cause):
    response = client.post(reverse("draft-project"), {"text": text})
    assert response.status_code == 422
    assert cause in response.text
    assert not Project.objects.exists()


def test_a_draft_keeps_a_projects_seeds_and_never_overwrites_a_newer_model(client, project):
    project.revise(1, seeds=make_seeds(["browser"], [["Safari"]]))

    def fill(revision):
        url = reverse("draft-model", args=[project.id], query={"revision": revision})
        return client.post(url, {"text": TESTS, "as_seeds": "on"})

    assert fill(1).status_code == 409
    assert Project.objects.get().model_text == SHOP
    assert fill(2).status_code == 200
    assert [row[0] for row in Project.objects.get().seeds["rows"]] == [
        "Safari",
        "Chrome",
        "Safari",
        "Chrome",
    ]
