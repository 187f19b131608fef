"""What is stored: projects, their runs, and the versions that were replaced."""

from typing import Any, ClassVar, TypedDict
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from citengine import Problem
from citweb import limits
from citweb.web import notifications
from citweb.web.errors import StaleRevisionError
from citweb.web.problems import dump_problem


class Seeds(TypedDict):
    """A table of seeds, as it is stored. Every row is as long as the header."""

    version: int
    header: list[str]
    rows: list[list[str]]


def no_seeds() -> Seeds:
    return {"version": 1, "header": [], "rows": []}


class Role(models.TextChoices):
    """Each allows all that those above it do."""

    VIEW = "view", "Can view"
    EDIT = "edit", "Can edit"
    OWN = "own", "Owner"


class Project(models.Model):
    """`revision` counts the saves of the model and the seeds.

    `seeds_model_text` is the model as it stood when the seeds were last saved. It tells a column
    whose parameter has been renamed since from one that never was a parameter.

    A project that was made without accounts has no `owner`.
    """

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    revision = models.PositiveIntegerField(default=1)
    created = models.DateTimeField(default=timezone.now)
    edited = models.DateTimeField(default=timezone.now)
    model_text = models.TextField(blank=True)
    seeds = models.JSONField(default=no_seeds)
    seeds_model_text = models.TextField(blank=True)
    last_test_id = models.PositiveBigIntegerField(default=0)

    # `access` sets these: who asked for the project, and what they may do.
    visitor_id: int
    role: str

    owner_id: int | None
    shares: "models.Manager[Share]"
    runs: "models.Manager[Run]"
    versions: "models.Manager[Version]"

    class Meta:
        ordering = ("-edited",)

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        if self._state.adding:
            self.seeds_model_text = self.seeds_model_text or self.model_text
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("workspace", args=[self.id])

    def topic(self, subject: str) -> str:
        """For the workers. One person's question must not replace another's."""
        return f"{subject} {self.id} {self.visitor_id}"

    def revise(self, revision: int, **changes: Any) -> int:
        """Saves changes that were made to `revision`, and returns the new revision."""
        stored = Project.objects.filter(id=self.id)
        derived = {"revision": revision + 1, "edited": timezone.now()}
        if "seeds" in changes:
            derived["seeds_model_text"] = changes.get("model_text", models.F("model_text"))
        saved = stored.filter(revision=revision).update(**derived, **changes)
        # A save is sent again when its answer was lost. That is no conflict.
        if not saved and not stored.filter(revision=revision + 1, **changes).exists():
            raise StaleRevisionError
        return revision + 1


class Share(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="shares")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    role = models.CharField(max_length=8, choices=Role)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["project", "user"], name="one_role_each"),)

    def __str__(self) -> str:
        return f"{self.user}: {self.role}"


class SignInAttempt(models.Model):
    """A recent attempt that has not succeeded. `name` is a hash: it may be a stray password."""

    name = models.CharField(max_length=64)
    address = models.TextField()
    made = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Attempt from {self.address}"


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"
    INTERRUPTED = "interrupted"


UNFINISHED = (Status.QUEUED, Status.RUNNING)


class Job(models.Model):
    """Work for a worker process. The row is the truth, and a message only names it.

    `heartbeats` counts its supervisor's signs of life. `TASK` is its kind's name in messages.
    """

    TASK: ClassVar[str]

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    status = models.CharField(max_length=16, choices=Status, default=Status.QUEUED)
    stop_requested = models.BooleanField(default=False)
    heartbeats = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @property
    def unfinished(self) -> bool:
        return self.status in UNFINISHED

    @property
    def group(self) -> str:
        """Of the pages that follow it."""
        raise NotImplementedError

    def show_failure(self, message: str) -> None:
        """Changes this object, and not its row."""
        raise NotImplementedError


# How long a run of the kind SHRINK searches.
SHRINK_SECONDS = 30


class RunKind(models.TextChoices):
    GENERATE = "generate"
    SHRINK = "shrink"
    UPDATE = "update"
    RAISE = "raise"


class Run(Job):
    """One attempt at a suite. Every kind but GENERATE starts from the suite of its `parent`.

    This row is rewritten several times a second, so all that is large is in its `Snapshot`.
    """

    TASK = "citweb.run"

    project = models.ForeignKey(Project, models.CASCADE, related_name="runs")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=16, choices=RunKind, default=RunKind.GENERATE)
    parent = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    strength = models.PositiveIntegerField(default=2)
    effort = models.CharField(max_length=16, default="normal")
    time_limit = models.FloatField(null=True)
    on_conflict = models.CharField(max_length=16, default="repair")
    random_seed = models.BigIntegerField(default=0)
    generator = models.CharField(max_length=limits.NAME_LENGTH, default="default")
    dont_care = models.BooleanField(default=False)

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
        return f"Run {self.number}"

    @property
    def group(self) -> str:
        return notifications.project_group(self.project_id)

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


class Cause(models.TextChoices):
    RESTORE = "restore", "Before restoring"
    SUITE_AS_SEEDS = "suite-as-seeds", "Before using a suite as seeds"
    RENAME = "rename", "Before following renames in the seeds"
    CONVERT = "convert", "Before converting the model"


class Version(models.Model):
    """A project's model and seeds at `revision`, kept because citweb itself replaced them.

    `change` tells the user what took their place.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="versions")
    revision = models.PositiveIntegerField()
    created = models.DateTimeField(default=timezone.now)
    cause = models.CharField(max_length=16, choices=Cause)
    change = models.TextField()
    model_text = models.TextField(blank=True)
    seeds = models.JSONField()

    class Meta:
        ordering = ("-revision",)
        constraints = (
            models.UniqueConstraint(fields=["project", "revision"], name="one_version_a_revision"),
        )

    def __str__(self) -> str:
        return f"Revision {self.revision}"


class Campaign(Job):
    """A benchmark campaign. Its models and results are in a folder: see `benchmarks.services`."""

    TASK = "citweb.campaign"

    name = models.CharField(max_length=limits.NAME_LENGTH)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    summary = models.TextField()
    status = models.CharField(max_length=16, choices=Status, default=Status.INTERRUPTED)
    problem = models.TextField(blank=True)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    doing = models.TextField(blank=True)

    class Meta:
        ordering = ("-created",)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.id])

    @property
    def group(self) -> str:
        return notifications.BENCHMARKS

    def show_failure(self, message: str) -> None:
        self.status, self.problem = Status.FAILED, message
