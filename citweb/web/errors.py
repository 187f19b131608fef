"""Turns what cannot be done into a message for the user."""

import errno
import logging

from django.core.exceptions import ObjectDoesNotExist
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from citengine import CitError
from citengine.wording import file_size
from citweb import limits

logger = logging.getLogger(__name__)


class RequestError(Exception):
    """Its text is shown to the user."""

    status = 422


class StaleRevisionError(RequestError):
    status = 409

    def __init__(self) -> None:
        super().__init__("This project was just changed elsewhere, so nothing was done. Try again.")


class SignedOutError(RequestError):
    status = 401

    def __init__(self) -> None:
        super().__init__("You are signed out. Sign in again, in another tab if you like.")


class TooLargeError(RequestError):
    status = 413

    def __init__(self) -> None:
        super().__init__(f"That is larger than the limit of {file_size(limits.UPLOAD_BYTES)}.")


def check_size(request: HttpRequest) -> None:
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and (len(length) > 20 or int(length) > limits.UPLOAD_BYTES):
        raise TooLargeError


class ErrorMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            check_size(request)
        except TooLargeError as error:
            return response_to(request, error)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return response_to(request, error)


def response_to(request: HttpRequest, error: Exception) -> HttpResponse | None:
    return _explain(request, *known) if (known := explained(error)) else None


def explained(error: Exception) -> tuple[str, int] | None:
    """A message and an HTTP status, or None if the error is a fault of citweb's own."""
    match error:
        case RequestError():
            return str(error), error.status
        case CitError():
            return str(error), 422
        case Http404() | ObjectDoesNotExist():  # The latter if it is deleted in mid-request.
            return "That does not exist, or it has been deleted.", 404
        case OperationalError() | OSError(errno=errno.ENOSPC | errno.EDQUOT):
            logger.error("Storage failed: %s", error)
            return storage_failure(error), 503
    return None


def is_full_disk(error: Exception) -> bool:
    # SQLite's words, and then the system's, which PostgreSQL quotes.
    return any(words in str(error) for words in ("disk is full", "No space left", "quota exceeded"))


def storage_failure(error: Exception) -> str:
    if is_full_disk(error):
        return "The disk is full. All that was saved before is safe. Free some space to go on."
    return "The database failed. All that was saved before is safe. The server's log has the cause."


def is_navigating(request: HttpRequest) -> bool:
    return "text/html" in request.headers.get("Accept", "")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = (
        "This request could not be told from another site's. "
        "Allow cookies for citweb, and reload the page."
    )
    return _explain(request, message, 403)


def _explain(request: HttpRequest, message: str, status: int) -> HttpResponse:
    """A page for a browser that is navigating, and plain text for a script."""
    if is_navigating(request):
        return render(request, "web/error.html", {"message": message}, status=status)
    return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)
