"""Suites that people paste or upload for review."""

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile

from citweb import limits
from citweb.coverage import others
from citweb.importing.reading import Brought
from citweb.importing.tasks import read_tests
from citweb.models import OtherSuite, Project
from tests.citweb.support.panel import MODEL, OWN, words

pytestmark = pytest.mark.django_db(transaction=True)


def test_another_suite_is_checked_without_touching_the_project(panel):
    panel.seed("plan\nPro")
    before = Project.objects.values().get()
    assert "44.4% of the 9 feasible pairs covered, by 4 tests 2 invalid" in words(panel.check(OWN))
    reasons = words(panel.get("invalid/"))
    assert "Row 3 · B It breaks 'plan = Free => storage = Local' (line 7)." in reasons
    assert "Row 5 · D 'storage' has no value 'Clod'. Did you mean 'Cloud'?" in reasons
    assert Project.objects.values().get() == before


def test_an_executed_sheet_says_what_its_passed_tests_cover(panel):
    page = words(panel.check("plan,storage,Status\nPro,Local,Pass\nPro,Cloud,Fail"))
    assert "Of 2 tests, 1 passed and 1 failed. The tests that passed cover 11.1%." in page
    assert "22.2% of the 9 feasible pairs planned" in page


def test_an_uploaded_file_is_read_like_a_paste(panel):
    file = SimpleUploadedFile("old.csv", OWN.replace(",", ";").encode("utf-16"))
    token = panel.client.post(f"{panel.url}other/", {"file": file}).json()["other"]
    page = words(panel.review(source="other", other=token))
    assert "old.csv" in page
    assert "44.4%" in page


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
