"""Benchmark campaigns."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from citweb import limits
from citweb.models.jobs import Job, Status
from citweb.web import notifications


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
