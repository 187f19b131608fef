"""A review can always be computed again from its address."""

import re

import pytest

from citweb.coverage import reviews
from citweb.models import Project
from tests.citweb.support.panel import MODEL, OWN, words

pytestmark = pytest.mark.django_db(transaction=True)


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
