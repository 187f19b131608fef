"""Suites that people bring to have their coverage reviewed."""

from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone

from citweb.models.projects import Project


class OtherSuite(models.Model):
    """A pasted or uploaded table of tests. It never changes, and no run uses it."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    brought_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    created = models.DateTimeField(default=timezone.now)
    name = models.TextField()
    tests = models.PositiveIntegerField()
    # Compressed JSON, which holds any text, on any database.
    table = models.BinaryField()

    class Meta:
        ordering = ("-created",)

    def __str__(self) -> str:
        return "Pasted tests" if self.name == "paste" else self.name
