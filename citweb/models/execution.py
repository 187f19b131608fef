"""Rounds of testing, and what happened in them."""

from typing import Any

from django.db import models
from django.utils import timezone

from citweb import limits
from citweb.models.projects import Project
from citweb.models.runs import Run


class Verdict(models.TextChoices):
    PASSED = "passed"
    FAILED = "failed"
    BLOCKED = "blocked"


class Purpose(models.TextChoices):
    FOLLOW_UP = "follow-up", "Follow-up"
    REPLACEMENT = "replacement", "Replacement"
    COVER_AGAIN = "cover-again", "Covers again"


class Round(models.Model):
    """The suite of one `run`, executed once: for a release, say.

    `revision` counts its changes. `unavailable` has the values that tests cannot use for now, each
    as a parameter's name and a text. Authors are user names, as a run's is.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=limits.NAME_LENGTH)
    run = models.ForeignKey(Run, models.CASCADE, related_name="rounds")
    author = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)
    revision = models.PositiveIntegerField(default=1)
    unavailable = models.JSONField(default=list)

    run_id: Any
    added: "models.Manager[AddedTest]"
    outcomes: "models.Manager[Outcome]"

    class Meta:
        ordering = ("-number",)
        constraints = (
            models.UniqueConstraint(fields=["project", "number"], name="round_numbers_differ"),
        )

    def __str__(self) -> str:
        return self.name


class AddedTest(models.Model):
    """A test of a round that its suite lacks.

    `values` and `expected` are pairs of a name and a text: a database may reorder an object's keys.
    """

    round = models.ForeignKey(Round, models.CASCADE, related_name="added")
    test_id = models.PositiveBigIntegerField()
    purpose = models.CharField(max_length=16, choices=Purpose)
    reason = models.TextField(blank=True, default="")
    values = models.JSONField()
    expected = models.JSONField()

    class Meta:
        ordering = ("test_id",)
        constraints = (
            models.UniqueConstraint(fields=["round", "test_id"], name="added_ids_differ"),
        )

    def __str__(self) -> str:
        return f"T{self.test_id}"


class Outcome(models.Model):
    """One thing that someone said of a test. None is rewritten: a later one follows it.

    Of `status`, `comment` and `defect`, those that it does not speak of are None. `values`,
    `expected` and `is_error_test` are the test as it was executed. It counts while `digest` is that
    of the round's test with this ID, and it is not `withdrawn`. `source` names its file, if any.
    """

    round = models.ForeignKey(Round, models.CASCADE, related_name="outcomes")
    test_id = models.PositiveBigIntegerField()
    values = models.JSONField()
    expected = models.JSONField()
    is_error_test = models.BooleanField(default=False)
    digest = models.CharField(max_length=32)
    status = models.CharField(max_length=8, choices=Verdict, null=True)  # noqa: DJ001
    comment = models.TextField(null=True)  # noqa: DJ001
    defect = models.TextField(null=True)  # noqa: DJ001
    author = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)
    source = models.TextField(blank=True)
    withdrawn = models.DateTimeField(null=True)
    withdrawn_by = models.TextField(blank=True)

    id: int

    class Meta:
        ordering = ("id",)
        indexes = (models.Index(fields=["round", "test_id"], name="outcomes_of_a_test"),)

    def __str__(self) -> str:
        return f"T{self.test_id}: {self.status or 'a remark'}"
