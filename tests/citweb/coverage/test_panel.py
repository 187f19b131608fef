import csv
import io
import json
import re
from html import unescape
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import strip_tags
from openpyxl import load_workbook

from citweb import limits, workers
from citweb.coverage import others, reviews
from citweb.importing.reading import Brought
from citweb.importing.tasks import read_tests
from citweb.models import OtherSuite, Project, Run
from citweb.runs import tasks
from citweb.seeds.table import make_seeds
from citweb.suites.services import suite_of

pytestmark = pytest.mark.django_db(transaction=True)

# 12 pairs, of which 3 are infeasible: Free with PDF only because of both constraints.
MODEL = (Path(__file__).parents[2] / "cases" / "implied.ctw").read_text()
OWN = "ID,plan,storage,export\nA,Free,Local,Text\nB,Free,Cloud,Text\nC,Pro,,PDF\nD,Pro,Clod,Text\n"
OPTIONS = {"strength": 2, "effort": "fast", "on_conflict": "repair", "random_seed": 0}


class Panel:
    def __init__(self, client, workers):
        self.client, self.workers = client, workers
        self.project = Project.objects.create(name="Plans", model_text=MODEL)
        self.url = f"{self.project.get_absolute_url()}coverage/"

    def save(self, **changes):
        self.project.revise(self.project.revision, **changes)
        self.project.refresh_from_db()

    def seed(self, text):
        header, *rows = csv.reader(text.splitlines())
        self.save(seeds=make_seeds(header, rows))

    def generate(self):
        options = OPTIONS | {"revision": self.project.revision}
        self.client.post(f"{self.project.get_absolute_url()}runs/", options)
        return self.finish()

    def finish(self):
        tasks.perform(self.workers.queued.pop())
        return suite_of(self.project.runs.first())

    def review(self, **query):
        response = self.client.get(f"{self.url}review/", query)
        if found := re.search(r'data-url="(.+?)"', response.text):
            self.reviewed = found[1]
        return response

    def check(self, text, **query):
        token = self.client.post(f"{self.url}other/", {"text": text}).json()["other"]
        return self.review(source="other", other=token, **query)

    def get(self, path, **query):
        return self.client.get(self.reviewed + path, query)

    def complete(self, **fields):
        data = OPTIONS | {"revision": self.project.revision} | fields
        response = self.client.post(f"{self.reviewed}complete/", data)
        self.project.refresh_from_db()
        return response

    def column(self, name):
        seeds = self.project.seeds
        return [row[seeds["header"].index(name)] for row in seeds["rows"]]


@pytest.fixture
def panel(client, transactional_db, in_process_workers):
    return Panel(client, in_process_workers)


def words(response):
    return " ".join(unescape(strip_tags(response.text.replace("><", "> <"))).split())


def curves(response):
    return json.loads(re.search(r'id="coverage-data".*?>(.*?)</', response.text)[1])["curves"]


def rows_of(response):
    lines = response.content.decode("utf-8-sig").splitlines()
    return list(csv.DictReader(line for line in lines if "# Incomplete" not in line))


def pairs(tests):
    return {pair for test in tests for pair in combinations(test.items(), 2)}


@pytest.mark.parametrize(
    ("source", "advice"),
    [("suite", "Generate a suite"), ("seeds", "Go to the seeds"), ("other", "Check another suite")],
)
@pytest.mark.parametrize("path", ["", "review/"])
def test_with_nothing_to_review_the_panel_gives_the_next_step(panel, source, advice, path):
    assert advice in words(panel.client.get(panel.url + path, {"source": source}))


def test_the_summary_of_a_run_needs_no_worker(panel):
    panel.seed("plan,storage\nPro,Cloud")
    panel.generate()
    summary = words(panel.client.get(panel.url))
    for fact in ("100% of the 9 feasible pairs", "Valid", "Complete", "Infeasible 3"):
        assert fact in summary
    assert "Covered by the seeds 1 11.1%" in summary
    assert "Added by generation 8 88.8%" in summary
    assert panel.workers.asked == 0


def test_the_curve_counts_test_by_test_at_two_strengths(panel):
    panel.seed("plan,storage\nPro,Cloud")
    suite = panel.generate()
    chosen, higher = curves(panel.review())
    assert chosen["covered"] == [len(pairs(suite[:n])) for n in range(len(suite) + 1)]
    assert chosen["bySeeds"] == [0, 1]
    assert (higher["strength"], higher["feasible"]) == (3, 4)


def test_a_review_is_made_once_until_the_project_changes(panel):
    panel.seed("plan,storage\nPro,Cloud")
    panel.review(source="seeds")
    assert "Covered 1 " in words(panel.review(source="seeds"))
    assert panel.workers.asked == 1
    panel.seed("plan,storage,export\nPro,Cloud,PDF")
    assert "Covered 3 " in words(panel.review(source="seeds"))


def test_an_older_run_is_measured_against_its_own_model(panel):
    panel.generate()
    panel.save(model_text=MODEL.split("Constraints")[0])
    panel.generate()
    assert "of the 12 feasible" in words(panel.review())
    assert "of the 9 feasible" in words(panel.review(run=1))


@pytest.mark.parametrize("cut", [{"tests": 1}, {"percent": 30}])
def test_a_cut_suite_says_that_it_is_incomplete_and_downloads(panel, cut):
    suite = panel.generate()
    page = words(panel.review(**cut))
    assert f"Cut to 1 of {len(suite)} tests. It is incomplete: 6 pairs are missing." in page
    assert page.lower().count("cut to") == 1
    response = panel.get("review.csv")
    assert f"first 1 of {len(suite)} tests" in response["Content-Disposition"]
    assert "Incomplete" in response.text
    assert rows_of(response) == [suite[0] | {"Test ID": "T1"}]
    caveat, _, *rows = load_workbook(io.BytesIO(panel.get("review.xlsx").content))["Tests"].values
    assert "Incomplete" in caveat[0]
    assert rows == [(*suite[0].values(), "T1")]


def test_a_cut_of_the_users_suite_keeps_its_blanks_and_invalid_tests(panel):
    panel.check(OWN, tests=3)
    written = OWN.replace(",,", ",*,").splitlines()
    assert rows_of(panel.get("review.csv")) == list(csv.DictReader(written))[:3]


def test_another_suite_is_checked_without_touching_the_project(panel):
    panel.seed("plan\nPro")
    before = Project.objects.values().get()
    assert "44.4% of the 9 feasible pairs covered, by 4 tests 2 invalid" in words(panel.check(OWN))
    reasons = words(panel.get("invalid/"))
    assert "Row 3 · B It breaks 'plan = Free => storage = Local' (line 7)." in reasons
    assert "Row 5 · D 'storage' has no value 'Clod'. Did you mean 'Cloud'?" in reasons
    assert Project.objects.values().get() == before


def test_an_uploaded_file_is_read_like_a_paste(panel):
    file = SimpleUploadedFile("old.csv", OWN.replace(",", ";").encode("utf-16"))
    token = panel.client.post(f"{panel.url}other/", {"file": file}).json()["other"]
    page = words(panel.review(source="other", other=token))
    assert "old.csv" in page
    assert "44.4%" in page


def test_the_matrix_counts_by_parameter_and_by_value_after_any_test(panel):
    panel.check(OWN)
    feasible, covered, _ = np.frombuffer(panel.get("matrix/").content, np.uint8).reshape(3, 3, 3)
    assert feasible.tolist() == [[0, 3, 3], [3, 0, 3], [3, 3, 0]]
    assert covered.tolist() == [[0, 1, 2], [1, 0, 1], [2, 1, 0]]
    plan_by_export = {"values": True, "row": 0, "column": 2}
    assert list(panel.get("matrix/", **plan_by_export).content) == [2, 0, 1, 2]
    assert list(panel.get("matrix/", **plan_by_export, after=1).content) == [2, 0, 1, 1]
    assert len(panel.get("matrix/", values=True).content) == 6 * 6


def test_a_pair_lists_its_tests_or_the_constraints_that_forbid_it(panel):
    def pair(*codes):
        names = ("row", "row_value", "column", "column_value")
        return words(panel.get("pair/", **dict(zip(names, codes, strict=True))))

    panel.check(OWN)
    assert "Covered by 1 test: Row 2 A" in pair(0, 0, 2, 0)
    assert "It is in 1 invalid test" in pair(0, 0, 2, 0)
    assert "Missing." in pair(0, 1, 1, 0)
    assert "This constraint forbids it: Line 7 plan = Free" in pair(0, 0, 1, 1)
    together = pair(0, 0, 2, 1)
    assert "These 2 constraints forbid it together" in together
    assert "Line 8 export = PDF => storage = Cloud" in together


def test_missing_pairs_are_filtered_and_paged(panel):
    panel.save(model_text="Model M Parameters: a: [1 .. 9] b: [1 .. 9]")
    panel.check("a,b\n1,1")
    pages = [panel.get("missing/", page=page) for page in (1, 2)]
    listed = [pair for page in pages for pair in re.findall(r"a = (\d) b = (\d)", words(page))]
    assert len(listed) == len(set(listed)) == 80
    assert ("1", "1") not in listed
    assert "51–80 of 80" in words(panel.get("missing/", page=99))
    assert "1–8 of 8" in words(panel.get("missing/", parameter="B", value="1"))
    assert "No missing pair matches" in words(panel.get("missing/", value="x"))


def test_completing_keeps_the_other_seeds_and_starts_a_run(panel):
    panel.seed("ID,plan,storage,export\nMine,Pro,Local,\nA,Free,Local,Text")
    panel.check(OWN)
    assert "You have 1 other seed" in words(panel.get("complete/"))
    assert panel.complete().status_code == 204
    assert panel.column("ID") == ["Mine", "A", "B", "C", "D"]
    suite = panel.finish()
    assert suite.report.complete
    assert len(suite.seeds) == 5


def test_completing_replaces_seeds_only_when_asked(panel):
    panel.seed("ID,plan\nMine,Pro")
    panel.check(OWN, tests=2)
    panel.complete(seeds="replace")
    assert panel.column("ID") == ["A", "B"]


def test_completing_a_cut_suite_neither_doubles_nor_loses_a_seed(panel):
    panel.seed("ID,plan\nFirst,Pro\nSecond,Free")
    first = panel.generate()[0]
    panel.review(tests=1)
    panel.complete()
    assert panel.column("ID") == ["First", "Second"]
    assert panel.column("Test ID") == ["T1", ""]
    assert first in list(panel.finish())


def test_completing_the_seeds_changes_none_and_uses_the_reviewed_strength(panel):
    panel.seed("plan\nPro\nFree")
    panel.review(source="seeds", strength=3, tests=1)
    panel.complete(seeds="replace")
    assert panel.column("plan") == ["Pro", "Free"]
    assert panel.finish().strength == 3


@pytest.mark.parametrize(("busy", "status"), [(True, 422), (False, 409)])
def test_if_the_run_cannot_start_the_seeds_stay(panel, busy, status):
    panel.seed("ID,plan\nMine,Pro")
    panel.check(OWN)
    if busy:
        Run.objects.create(project=panel.project, number=1)
    revision = panel.project.revision if busy else panel.project.revision + 5
    assert panel.complete(revision=revision).status_code == status
    assert panel.column("ID") == ["Mine"]


def test_the_report_is_one_file_in_which_text_stays_text(panel):
    panel.check(OWN.replace("B,", "<img src=x>,"))
    response = panel.get("review.html")
    assert response["Content-Disposition"] == 'attachment; filename="Plans coverage.html"'
    assert "44.4%" in response.text
    assert "<svg" in response.text
    assert not re.search(r"<(img|link|script src)", response.text)
    assert "&lt;img src=x&gt;" in panel.get("invalid/").text


def test_a_constraint_too_deep_to_pickle_can_be_blamed(panel):
    deep = "!(" * 1500 + "a = x" + ")" * 1500
    panel.save(model_text=f"Model M Parameters: a: {{x, y}} b: {{x, y}} Constraints: # {deep} #")
    assert "1 invalid" in words(panel.check("a,b\nx,x\ny,x"))
    assert "forbids it" in words(panel.get("pair/", row=0, row_value=1, column=1, column_value=0))


@pytest.mark.parametrize(
    "query", [{"tests": 0}, {"percent": 101}, {"percent": "nan"}, {"strength": "x"}, {"source": 1}]
)
def test_a_bad_choice_is_refused_in_words(panel, query):
    panel.seed("plan\nPro")
    assert panel.review(**{"source": "seeds"} | query).status_code == 422


@pytest.mark.parametrize(
    ("path", "query", "status"),
    [
        ("matrix/", {"values": True, "row": 3}, 404),
        ("matrix/", {"after": 10**6}, 200),
        ("pair/", {"row": 0, "row_value": 9, "column": 1, "column_value": 0}, 422),
        ("pair/", {}, 422),
        ("review.exe", {}, 404),
    ],
)
def test_a_question_outside_the_review_is_no_crash(panel, path, query, status):
    panel.check(OWN)
    assert panel.get(path, **query).status_code == status


def test_a_broken_model_an_empty_paste_and_a_lost_worker_are_explained(panel):
    assert panel.client.post(f"{panel.url}other/", {"text": " "}).status_code == 422
    panel.seed("plan\nPro")
    panel.save(model_text=MODEL.replace("plan = Free", "plan = Fre"))
    assert re.search("Line 7: .*Did you mean 'Free'", panel.review(source="seeds").text)
    panel.workers.failure = workers.NoAnswerError("No answer came.")
    assert panel.review(source="seeds").text == "No answer came."


def test_a_review_belongs_to_its_project(panel):
    panel.check(OWN)
    another = Project.objects.create(name="Another", model_text=MODEL)
    url = panel.reviewed.replace(str(panel.project.id), str(another.id))
    assert panel.client.get(f"{url}invalid/").status_code == 404


PARTS = {
    "matrix/": {},
    "pair/": {"row": 0, "row_value": 0, "column": 2, "column_value": 0},
    "missing/": {},
    "invalid/": {},
    "complete/": {},
    "review.csv": {},
}


@pytest.mark.parametrize(
    "query", [{"run": 1, "percent": 33.5}, {"source": "seeds", "strength": 3}, {"source": "other"}]
)
def test_a_forgotten_review_is_made_again_from_its_address(panel, query):
    panel.seed("plan,storage\nPro,Cloud")
    panel.generate()
    panel.check(OWN)
    panel.review(**query)
    for path, asked in PARTS.items():
        before = panel.get(path, **asked)
        reviews._recent.clear()
        after = panel.get(path, **asked)
        assert (after.status_code, after.content) == (200, before.content), path
        assert "no-store" in after["Cache-Control"]


def test_six_reviews_in_another_tab_take_nothing_away(panel):
    panel.check(OWN)
    mine, matrix = panel.reviewed, panel.get("matrix/").content
    for _ in range(reviews.REMEMBERED):
        panel.check("plan\nPro")
    assert panel.client.get(f"{mine}matrix/").content == matrix


def test_two_tabs_do_not_replace_each_others_reviews(panel, monkeypatch):
    topics, ask = [], panel.workers.ask
    monkeypatch.setattr(panel.workers, "ask", lambda q, topic, *_: topics.append(topic) or ask(q))
    panel.seed("plan\nPro")
    for strength, asker in [(1, "a"), (2, "a"), (3, "b")]:
        panel.review(source="seeds", strength=strength, asker=asker)
    assert topics[0] == topics[1] != topics[2]


def test_after_an_edit_an_address_answers_for_the_new_model_and_says_so(panel):
    revision = re.search(r'data-revision="(\d+)"', panel.check(OWN).text)[1]
    assert panel.get("invalid/")["Reviewed-Revision"] == revision
    panel.save(model_text=MODEL.split("Constraints")[0])
    answer = panel.get("invalid/")
    assert answer["Reviewed-Revision"] != revision
    assert "It breaks" not in words(answer)


@pytest.mark.parametrize("key", ["0123456789abcdef01234567", "suite_9__2__", "seeds___99__", "_"])
def test_a_key_that_names_no_review_is_not_found(panel, key):
    assert panel.client.get(f"{panel.url}{key}/matrix/").status_code == 404


def test_only_the_latest_other_suites_are_kept_and_none_that_is_too_large(panel, monkeypatch):
    monkeypatch.setattr(limits, "OTHER_SUITES", 2)
    monkeypatch.setattr(limits, "OTHER_SUITE_CHARACTERS", 12)
    pastes = [{"text": "plan" + "\nPro" * tests} for tests in (1, 2, 3, 4)]
    first, _, _, refused = (panel.client.post(f"{panel.url}other/", paste) for paste in pastes)
    assert "16 characters, and the limit is 12" in refused.text
    assert "by 3 tests" in words(panel.review(source="other"))
    assert "no longer kept" in words(panel.review(source="other", **first.json()))
    panel.project.delete()
    assert not OtherSuite.objects.exists()


def test_another_suite_is_shared_by_its_address_under_the_projects_rules(
    panel, settings, monkeypatch
):
    def paste(name):
        panel.client.force_login(people[name])
        return panel.client.post(f"{panel.url}other/", {"text": OWN}).json()

    def remove(suite):
        return panel.client.post(f"{panel.url}other/remove/", suite).status_code

    settings.ACCOUNTS = True
    monkeypatch.setattr(limits, "OTHER_SUITES", 1)
    people = {name: User.objects.create(username=name) for name in ("ann", "vic", "stranger")}
    Project.objects.update(owner=people["ann"])
    panel.project.shares.create(user=people["vic"], role="view")
    anns, _, vics = paste("ann"), paste("vic"), paste("vic")
    assert "Pasted tests · from ann" in words(panel.review(source="other", **anns))
    assert (remove(anns), remove(vics)) == (403, 204)
    panel.client.force_login(people["stranger"])
    assert panel.get("invalid/").status_code == 404
    panel.client.force_login(people["ann"])
    assert panel.get("invalid/").status_code == 200
    assert remove(anns) == 204
    assert panel.get("invalid/").status_code == 404


def test_another_suite_is_kept_with_all_its_text_and_notes(panel):
    text = "Old tests\n\nID,plan,Note\nA,Pro,é 😀\n"
    table = read_tests(Brought(text, "paste", {}), MODEL)
    panel.check(text)
    assert others.table_of(OtherSuite.objects.get()) == table


@pytest.mark.parametrize("value", ["~Lynx", " ~ly", "~", "lynx"])
def test_the_missing_filter_finds_an_invalid_input_as_it_is_shown(panel, value):
    panel.save(model_text="Model M Parameters: browser: { Edge, Lynx2, ~Lynx } os: { Mac, BSD }")
    panel.check("browser,os\nEdge,Mac")
    listed = words(panel.get("missing/", value=value))
    assert listed.count("browser =") == listed.count("browser = ~Lynx ") == 2
    assert "No missing pair" in words(panel.get("missing/", value="~Edge"))


def test_a_carried_over_test_is_never_called_a_seed(desk):
    desk.seed([])
    desk.do()
    desk.do("runs/1/raise/")
    for path in ("coverage/", "coverage/review/"):
        assert not re.search("by the seeds|your own tests", desk.text(path))
    review = desk.client.get(desk.url + "coverage/review/")
    assert curves(review)[0]["bySeeds"] == [0]
    pair = "coverage/suite_2__3__/pair/?row=0&row_value=0&column=1&column_value=0"
    assert "Carried over" in desk.text(pair)
    assert "Seed" not in desk.text(pair)
