"""What a request brings: JSON or, at some addresses, a file."""

import json
from io import BytesIO
from typing import Any, ClassVar

from django.http import HttpRequest
from django.http.multipartparser import MultiPartParserError
from ninja.parser import Parser
from pydantic import BaseModel, ConfigDict, Field, model_validator

from citweb.api.errors import ApiError, NotJsonError
from citweb.web.text import is_storable, storable

_BINARY = {"type": "string", "format": "binary"}
_FORM = {"type": "object", "properties": {"file": _BINARY}, "required": ["file"]}
# For the schema of an operation that takes a file in place of JSON. Its body is then None.
OR_A_FILE = {
    "requestBody": {
        "required": True,
        "content": {
            "application/octet-stream": {"schema": _BINARY},
            "multipart/form-data": {"schema": _FORM},
        },
    },
}


class Sent(BaseModel):
    """JSON from a script. A misspelt field is an error, and not a default."""

    model_config = ConfigDict(extra="forbid", strict=True)
    # The field that a body stands for if it is just a list.
    LIST: ClassVar[str] = ""

    @model_validator(mode="before")
    @classmethod
    def _wrap_a_list(cls, data: object) -> object:
        return {cls.LIST: data} if cls.LIST and isinstance(data, list) else data


class Options(BaseModel):
    """Those in an address, after its "?"."""


class TableChoices(Options):
    """Corrections to how a file is read."""

    sheet: str | None = None
    header_row: int | None = Field(None, ge=1, lt=2**31)
    delimiter: str | None = None
    encoding: str | None = None
    layout: str | None = None

    def choices(self) -> dict[str, Any]:
        return {name: said for name in TableChoices.model_fields if (said := getattr(self, name))}


class BodyParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        """None for any other type, since a form on another site can send any text but not this."""
        if request.content_type != "application/json":
            return None
        try:
            data = json.loads(request.body, parse_constant=_no_constant)
        except json.JSONDecodeError as error:
            raise ApiError(400, f"The body is not JSON: {error}.") from error
        except UnicodeError as error:
            raise ApiError(400, "The body is not JSON: its text is not in UTF-8.") from error
        except (ValueError, RecursionError) as error:
            raise ApiError(400, "The JSON is nested too deeply, or a number is huge.") from error
        if data is None:
            raise ApiError(422, "The body is null. Give an object.")
        require_storable(data, "The JSON")
        return data


def _no_constant(name: str) -> None:
    raise ApiError(400, f"The body is not JSON, which has no {name}.")


def require_storable(data: object, what: str) -> None:
    pending = [data]
    while pending:
        match pending.pop():
            case str(text) if not is_storable(text):
                raise ApiError(400, f"{what} holds a NUL or a lone surrogate, which is no text.")
            case dict() as fields:
                pending += [*fields, *fields.values()]
            case list(items) | tuple(items):
                pending += items


def file_in(request: HttpRequest) -> tuple[bytes, str]:
    """The body itself, or the one file of a form, and its name."""
    data, name = request.body, "upload"
    if request.content_type == "multipart/form-data":
        data, name = _form_file(request)
    elif data.lstrip().startswith((b'{"', b"{\n", b"{ ", b"{\r")):
        raise NotJsonError
    if not data:
        raise ApiError(422, "The request has no body, or its file is empty.")
    return data, storable(name)


def lines_in(request: HttpRequest) -> tuple[bytes, str]:
    """A file that must have several lines. One line of curl's usual type is a slip."""
    data, name = file_in(request)
    if request.content_type == "application/x-www-form-urlencoded" and not data.splitlines()[1:]:
        raise ApiError(
            422,
            "The body is a single line, so nothing was saved. With curl, send a file as "
            "--data-binary @FILE: -d drops its line ends, and without the @ only its name is sent.",
        )
    return data, name


def _form_file(request: HttpRequest) -> tuple[bytes, str]:
    # Django parses a form by itself only for a POST that says its length.
    headers = request.META | {"CONTENT_LENGTH": len(request.body)}
    try:
        fields, files = request.parse_file_upload(headers, BytesIO(request.body))
    except MultiPartParserError as error:
        raise ApiError(400, "The form could not be read.") from error
    every = [file for _, each in files.lists() for file in each]
    if fields or len(every) != 1:
        raise ApiError(422, "Send one file in a form, and nothing else. Options go in the address.")
    return every[0].read(), every[0].name or "upload"
