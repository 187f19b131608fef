"""Slows down the guessing of passwords and tokens."""

from datetime import timedelta
from hashlib import sha256
from math import ceil

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone

from citengine.wording import counted
from citweb import limits
from citweb.models import SignInAttempt
from citweb.web.errors import RequestError


class ThrottledError(RequestError):
    status = 429

    def __init__(self) -> None:
        wait = counted(ceil(limits.SIGN_IN_SECONDS / 60), "minute")
        super().__init__(f"Too many failed attempts. Try again in {wait}.")


def address_of(request: HttpRequest) -> str:
    # Only the last entry is our own proxy's word.
    forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
    return forwarded if settings.HTTPS and forwarded else str(request.META.get("REMOTE_ADDR", ""))


def admit(name: str, address: str) -> bool:
    """An attempt counts as failed from the start, so that many at once gain nothing."""
    attempts = SignInAttempt.objects
    attempts.filter(made__lt=timezone.now() - timedelta(seconds=limits.SIGN_IN_SECONDS)).delete()
    attempt = attempts.create(name=_hashed(name), address=address)
    if (
        attempts.filter(name=attempt.name).count() > limits.SIGN_IN_FAILURES
        or attempts.filter(address=address).count() > limits.ADDRESS_FAILURES
    ):
        attempt.delete()
        return False
    return True


def forgive(name: str) -> None:
    SignInAttempt.objects.filter(name=_hashed(name)).delete()


def _hashed(name: str) -> str:
    return sha256(name.encode()).hexdigest()
