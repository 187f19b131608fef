import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from openpyxl import Workbook

import citengine
from citweb import limits
from citweb.examples import EXAMPLES, starter_model
from citweb.models import Project
from citweb.seeds.table import as_table

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("in_process_workers")]

CAFE = "Model Café\nParameters:\n  größe : { Petit, Très_grand }\n  crème : Boolean\n"


def opened(response):
    assert response.status_code == 302, response.content
    return next(p for p in Project.objects.all() if p.get_absolute_url() == response.url)


def open_file(client, data, name="Menu.ctw"):
    return client.post(reverse("open-file"), {"file": SimpleUploadedFile(name, data)})


@pytest.fixture
def project(client):
    return opened(client.post(reverse("open-example", args=["checkout"])))


def test_new_projects_get_distinct_names_and_a_model_without_warnings(client):
    first, second = (opened(client.post(reverse("create"))) for _ in range(2))
    assert (first.name, second.name) == ("Untitled project", "Untitled project 2")
    assert first.model_text == starter_model()
    assert citengine.check(citengine.parse_model(first.model_text)) == ()
    assert b"Untitled project 2" in client.get("/").content


def test_a_taken_name_gets_one_number_that_cannot_be_misread(client):
    files = ["Shop", "Shop", "Shop 2", "Shop 2", "Shop 2 (2)", "Shop", "Windows 10", "Windows 10"]
    names = [opened(open_file(client, b"", f"{name}.ctw")).name for name in files]
    assert names == [
        *("Shop", "Shop 2", "Shop 2 (2)", "Shop 2 (3)", "Shop 2 (4)", "Shop 3"),
        *("Windows 10", "Windows 10 (2)"),
    ]


def listed(client, **query):
    return re.findall(r'aria-label="Actions for (.*?)"', client.get("/", query).text)


def test_the_pages_list_each_project_once_and_stay_small(client):
    moment = Project().edited
    Project.objects.bulk_create(Project(name=f"P{n}", edited=moment) for n in range(45))
    pages = [listed(client, page=number) for number in (1, 2, 3)]
    assert list(map(len, pages)) == [20, 20, 5]
    assert len({name for page in pages for name in page}) == 45
    assert (listed(client, page="x"), listed(client, page=99)) == (pages[0], pages[2])


@pytest.mark.parametrize(
    ("query", "found"),
    [
        (" größe  ÄNDERN", ["Ändern der Größe"]),
        ("(v2", ["C++ (v2) 100%"]),
        ("%", ["C++ (v2) 100%"]),
        (".", []),
        ("\0", []),
        ("<script>", []),
    ],
)
def test_a_search_takes_words_as_typed_in_any_order_and_letter_case(client, query, found):
    Project.objects.bulk_create(Project(name=n) for n in ("Ändern der Größe", "C++ (v2) 100%"))
    assert listed(client, q=query) == found
    assert "<script>" not in client.get("/", {"q": query}).text


@pytest.mark.parametrize("slug", EXAMPLES)
def test_every_example_opens_without_warnings_and_generates(client, slug):
    project = opened(client.post(reverse("open-example", args=[slug])))
    assert client.get(project.get_absolute_url()).status_code == 200
    model = citengine.parse_model(project.model_text)
    assert citengine.check(model) == ()
    suite = citengine.generate(model, seeds=as_table(project.seeds), effort="fast")
    report = citengine.verify(model, suite)
    assert (report.invalid, report.missing) == (0, 0)


def test_an_unknown_example_is_not_found(client):
    assert client.post(reverse("open-example", args=["starter"])).status_code == 404


def test_a_new_name_is_trimmed_and_stays_text_on_every_page(client, project):
    name = '"><script>alert(1)</script>'
    client.post(reverse("rename", args=[project.id]), {"name": f" {name} "})
    assert Project.objects.get().name == name
    for url in ("/", project.get_absolute_url()):
        page = client.get(url).text
        assert "&lt;script&gt;alert(1)" in page
        assert "<script>alert" not in page


@pytest.mark.parametrize("name", ["", "  ", "a\0b", "x" * (limits.NAME_LENGTH + 1)])
def test_an_unusable_name_is_refused(client, project, name):
    response = client.post(reverse("rename", args=[project.id]), {"name": name})
    assert (response.status_code, response.text[:5]) == (422, "Name:")
    assert Project.objects.get().name == project.name


def test_a_duplicate_has_the_model_and_seeds_and_outlives_the_original(client, project):
    copy = opened(client.post(reverse("duplicate", args=[project.id])))
    assert copy.name == f"Copy of {project.name}"
    assert client.post(reverse("delete", args=[project.id])).url == "/"
    assert client.get(project.get_absolute_url()).status_code == 404
    left = Project.objects.get()
    assert (left.id, left.model_text, left.seeds) == (copy.id, project.model_text, project.seeds)


def test_copies_of_the_longest_name_fit_and_differ(client):
    project = Project.objects.create(name="x" * limits.NAME_LENGTH)
    names = {opened(client.post(reverse("duplicate", args=[project.id]))).name for _ in range(2)}
    assert len(names) == 2
    assert max(map(len, names)) <= limits.NAME_LENGTH


@pytest.mark.parametrize("action", ["rename", "duplicate", "delete"])
def test_following_a_link_changes_nothing(client, project, action):
    assert client.get(reverse(action, args=[project.id]), {"name": "New"}).status_code == 405
    assert Project.objects.get().name == project.name


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_model_file_opens_the_same_however_it_was_saved(client, encoding, newline):
    project = opened(open_file(client, CAFE.replace("\n", newline).encode(encoding)))
    assert (project.name, project.model_text) == ("Menu", CAFE)


@pytest.mark.parametrize("text", ["", "Model Broken\nParameters:\n  a : {"])
def test_an_unfinished_model_file_opens_to_be_corrected(client, text):
    assert opened(open_file(client, text.encode())).model_text == text


def test_a_workbook_opened_as_a_model_is_pointed_to_the_right_button(client):
    Workbook().save(data := BytesIO())
    response = open_file(client, data.getvalue(), "Tests.xlsx")
    assert response.status_code == 422
    assert "Start from a table" in response.text
    assert not Project.objects.exists()


def test_a_missing_or_oversized_file_is_refused(client, monkeypatch):
    assert client.post(reverse("open-file")).status_code == 422
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 10**6)
    response = open_file(client, b" " * 10**6)
    assert (response.status_code, response.text) == (413, "That is larger than the limit of 1 MB.")


def test_a_downloaded_model_opens_again_unchanged(client):
    project = Project.objects.create(name='a/b "c"\r\nd', model_text=CAFE)
    response = client.get(reverse("download-model", args=[project.id]))
    assert response["Content-Disposition"] == 'attachment; filename="a b  c d.ctw"'
    assert opened(open_file(client, response.content)).model_text == CAFE
