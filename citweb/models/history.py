"""A project's earlier versions."""

from typing import Any

from django.db import models
from django.utils import timezone

from citweb.models.projects import PARTS, Part, Project


class Cause(models.TextChoices):
    RESTORE = "restore"
    SUITE_AS_SEEDS = "suite-as-seeds"
    RENAME = "rename"
    CONVERT = "convert"
    DRAFT = "draft"
    EDIT = "edit"
    # The side that lost a conflict: one that had been saved, and one that never was.
    OVERRULED = "overruled"
    SET_ASIDE = "set-aside"


class Versions(models.Manager["Version"]):
    def holding(self, part: Part) -> "models.QuerySet[Version]":
        """Those that have this part as the project once had it, and load no other."""
        others = (name for name in PARTS if name != part)
        held = self.filter(**{f"{part}__isnull": False}).exclude(cause=Cause.SET_ASIDE)
        return held.defer(*others)


class Version(models.Model):
    """A project's model, its seeds or both at `revision`, kept because something replaced them.

    `change` tells the user what that was. An entry for edits holds only the part that was edited,
    of `size` characters, and stands for all saves from `began` until `created`. `author` is user
    names, the latest last.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="versions")
    revision = models.PositiveIntegerField()
    began = models.DateTimeField(default=timezone.now)
    created = models.DateTimeField(default=timezone.now)
    author = models.TextField(blank=True)
    cause = models.CharField(max_length=16, choices=Cause)
    change = models.TextField()
    size = models.PositiveBigIntegerField(default=0)
    model_text: Any = models.TextField(blank=True, null=True)  # noqa: DJ001
    seeds = models.JSONField(null=True)

    objects = Versions()

    class Meta:
        ordering = ("-revision",)
        constraints = (
            models.UniqueConstraint(fields=["project", "revision"], name="one_version_a_revision"),
        )

    def __str__(self) -> str:
        return f"Revision {self.revision}"

    @property
    def is_lost_side(self) -> bool:
        return self.cause in (Cause.OVERRULED, Cause.SET_ASIDE)
