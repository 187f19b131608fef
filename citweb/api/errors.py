"""The one shape of the API's errors."""

import json
from collections.abc import Iterable, Mapping, Sequence
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from ninja.errors import HttpError, ValidationError
from ninja.renderers import JSONRenderer
from pydantic import BaseModel, Field

from citengine import CitError, Problem
from citweb import limits
from citweb.runs.services import BusyError, QueueFullError
from citweb.web.errors import RequestError, TooLargeError, explained

MOST_DETAILS = 50
_RETRY_SECONDS = 10
_CODES = {
    400: "malformed",
    401: "unauthorized",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    409: "conflict",
    413: "too_large",
    415: "unsupported_type",
    422: "invalid",
    429: "too_many_requests",
    503: "unavailable",
}
_UNEXPLAINED = {
    404: "The API has no such address. /api/openapi.json lists them all. A project goes by its ID, "
    "a run by its number, and a suite as in suites/latest/csv.",
    405: "This address does not take that method. The Allow header names those that it takes.",
    500: "citweb itself failed. The server's log has the details.",
}


class Detail(BaseModel):
    place: str = Field(description="A field, a line, a row or a test. It may be empty.")
    message: str


class Remark(Detail):
    severity: str = Field(description="error, warning or note.")


class Error(BaseModel):
    code: str = Field(description="A word for scripts, such as not_found or conflict.")
    message: str
    details: list[Detail] = Field(description=f"The first {MOST_DETAILS}.")


class Failure(BaseModel):
    error: Error


class ApiError(RequestError):
    def __init__(
        self, status: int, message: str, details: Iterable[Detail] = (), code: str = ""
    ) -> None:
        super().__init__(message)
        self.status, self.details, self.code = status, list(details), code


class NotJsonError(ApiError):
    def __init__(self) -> None:
        super().__init__(415, "Send JSON with the header “Content-Type: application/json”.")


class Renderer(JSONRenderer):
    def render(self, request: HttpRequest | None, data: Any, *, response_status: int) -> bytes:
        """For a terminal too, so letters stay letters and the line ends."""
        text = json.dumps(data, cls=self.encoder_class, ensure_ascii=False)
        return f"{text}\n".encode(errors="backslashreplace")


class ErrorResponse(HttpResponse):
    def __init__(self, error: ApiError) -> None:
        code = error.code or _CODES.get(error.status, "server_error")
        said = Error(code=code, message=str(error), details=error.details[:MOST_DETAILS])
        content = Renderer().render(None, Failure(error=said), response_status=error.status)
        super().__init__(content, "application/json; charset=utf-8", error.status)
        if error.status == 401:
            self["WWW-Authenticate"] = "Bearer"
        if error.status == 429:
            self["Retry-After"] = _RETRY_SECONDS if code == "queue_full" else limits.SIGN_IN_SECONDS


def remarks(problems: Iterable[Problem]) -> list[Remark]:
    def place(problem: Problem) -> str:
        span = (problem.span.line, problem.span.column) if problem.span else ()
        return ":".join(str(part) for part in (problem.source, *span) if part)

    return [Remark(place=place(p), message=p.message, severity=p.severity) for p in problems]


def respond(request: HttpRequest, error: Any) -> ErrorResponse:
    """A fault of citweb's own is raised again, for Django to log."""
    is_json = request.content_type == "application/json"
    if isinstance(error, ValidationError) and error.errors[0]["loc"][0] == "body" and not is_json:
        error = NotJsonError()
    return ErrorResponse(_translated(error))


def unexplained(status: int) -> ErrorResponse:
    """In place of an error that Django answered by itself."""
    return ErrorResponse(ApiError(status, _UNEXPLAINED.get(status, HTTPStatus(status).description)))


def _translated(error: BaseException) -> ApiError:
    match error:
        case ApiError():
            return error
        case HttpError() if error.__cause__:  # What the parser raised.
            return _translated(error.__cause__)
        case ValidationError():
            return _invalid(error.errors)
        case CitError():
            return ApiError(422, error.problems[0].message, remarks(error.problems))
        case BusyError():
            return ApiError(409, str(error), code="busy")
        case QueueFullError():
            return ApiError(429, str(error), code="queue_full")
        case RequestDataTooBig():  # A request that did not say its length.
            return _translated(TooLargeError())
        case DisallowedHost():
            hint = "" if settings.ACCOUNTS else " Use localhost."
            return ApiError(400, f"This server does not answer to that host name.{hint}")
        case Exception() if known := explained(error):
            return ApiError(known[1], known[0])
    raise error


def _invalid(faults: Sequence[Mapping[str, Any]]) -> ApiError:
    def detail(fault: Mapping[str, Any]) -> Detail:
        # A place starts with the part of the request and, in a body, the view's name for it.
        part, *path = fault["loc"]
        place = ".".join(map(str, path[1:] if part == "body" else path[-1:])) or part
        wording = {"extra_forbidden": "There is no such field", "model_type": "Give an object"}
        return Detail(place=place, message=f"{wording.get(fault['type'], fault['msg'])}.")

    details = [detail(fault) for fault in faults[:MOST_DETAILS]]
    return ApiError(422, f"{details[0].place}: {details[0].message}", details)
