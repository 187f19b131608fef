"""What accounts need beside Django's users."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from citweb import limits


class SignInAttempt(models.Model):
    """A recent attempt that has not succeeded. `name` is a hash: it may be a stray password."""

    name = models.CharField(max_length=64)
    address = models.TextField()
    made = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Attempt from {self.address}"


class Token(models.Model):
    """Lets a script use the HTTP API as its `user`. Of the secret, only a `digest` is kept."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now)
    last_used = models.DateTimeField(null=True)

    class Meta:
        ordering = ("-created",)
        constraints = (models.UniqueConstraint(fields=["user", "name"], name="token_names_differ"),)

    def __str__(self) -> str:
        return self.name
