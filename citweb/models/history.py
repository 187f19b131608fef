"""A project's earlier versions."""

from django.db import models
from django.utils import timezone

from citweb.models.projects import Project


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
