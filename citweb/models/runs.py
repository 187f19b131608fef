"""Runs, and what each was given and made."""

import json
from typing import Any

from django.db import models
from django.utils import timezone

from citengine import Problem
from citweb import limits
from citweb.models.jobs import Job, Status
from citweb.models.projects import Project
from citweb.web import notifications
from citweb.web.problems import dump_problem

# How long a run of the kind SHRINK searches.
SHRINK_SECONDS = 30
# The options that say which tests a suite has, and in what order.
PLAN_OPTIONS = ("negative_tests", "break_rules", "max_tests", "costly")


class RunKind(models.TextChoices):
    GENERATE = "generate"
    SHRINK = "shrink"
    UPDATE = "update"
    RAISE = "raise"
    FILE = "file"


class Run(Job):
    """One attempt at a suite. All but GENERATE and FILE start from the suite of their `parent`.

    This row is rewritten several times a second, so all that is large is in its `Snapshot`.
    `author` is a user name, so that it outlives the account and travels in a project file.
    """

    TASK = "citweb.run"

    project = models.ForeignKey(Project, models.CASCADE, related_name="runs")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=16, choices=RunKind, default=RunKind.GENERATE)
    parent = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    author = models.TextField(blank=True)

    strength = models.PositiveIntegerField(default=2)
    effort = models.CharField(max_length=16, default="normal")
    time_limit = models.FloatField(null=True)
    on_conflict = models.CharField(max_length=16, default="repair")
    random_seed = models.BigIntegerField(default=0)
    generator = models.CharField(max_length=limits.NAME_LENGTH, default="default")
    dont_care = models.BooleanField(default=False)
    negative_tests = models.CharField(max_length=16, default="pairs")
    break_rules = models.BooleanField(default=False)
    max_tests = models.PositiveIntegerField(null=True)
    costly = models.JSONField(default=list)
    # What the user answered before it: see `runs.answers`.
    renames = models.JSONField(default=list)
    removals = models.JSONField(default=list)

    progress = models.JSONField(default=dict)
    problems = models.JSONField(default=list)
    tests = models.PositiveIntegerField(null=True)
    started = models.DateTimeField(null=True)
    finished = models.DateTimeField(null=True)

    project_id: Any
    parent_id: Any
    snapshot: "Snapshot"

    class Meta:
        ordering = ("-number",)
        constraints = (
            models.UniqueConstraint(fields=["project", "number"], name="run_numbers_differ"),
            models.UniqueConstraint(
                fields=["project"],
                condition=models.Q(status__in=["queued", "running"]),
                name="one_run_at_a_time",
            ),
        )

    def __str__(self) -> str:
        return f"{self.name} (run {self.number})" if self.name else f"Run {self.number}"

    @property
    def group(self) -> str:
        return notifications.project_group(self.project_id)

    @property
    def plan(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in PLAN_OPTIONS}

    @property
    def plan_json(self) -> str:
        return json.dumps(self.plan)

    def show_failure(self, message: str) -> None:
        self.status, self.problems = Status.FAILED, [dump_problem(Problem(message))]

    @property
    def has_suite_to_keep(self) -> bool:
        return self.status == Status.RUNNING and self.progress.get("phase") == "shrinking"

    @property
    def seconds(self) -> float:
        return ((self.finished or timezone.now()) - (self.started or self.created)).total_seconds()


class Snapshot(models.Model):
    """What a run was given and, once it is done, its suite as `StoredSuite` dumps it."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="snapshot")
    model_text = models.TextField(blank=True)
    seeds = models.JSONField()
    suite = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"Snapshot of {self.run}"


class Shape(models.Model):
    """The parameters that some of a project's suites have, as a stored suite has them."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    digest = models.BigIntegerField()
    width = models.PositiveIntegerField()
    parameters = models.JSONField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["project", "digest"], name="shapes_differ"),)

    def __str__(self) -> str:
        return f"{self.width} parameters"


class Sighting(models.Model):
    """The number of the last run in which an ID had the cells of this digest.

    Sightings and shapes are only an index of the suites: see `runs.ids`.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    test_id = models.PositiveBigIntegerField()
    digest = models.BigIntegerField()
    run_number = models.PositiveIntegerField()

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["project", "test_id", "digest"], name="sightings_differ"
            ),
        )
        indexes = (
            models.Index(fields=["project", "digest"], name="sightings_by_digest"),
            models.Index(fields=["project", "run_number"], name="sightings_by_run"),
        )

    def __str__(self) -> str:
        return f"T{self.test_id} in run {self.run_number}"
