"""Completing a reviewed suite."""

import pytest

from citweb.models import Run
from tests.citweb.support.panel import OWN, words

pytestmark = pytest.mark.django_db(transaction=True)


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
