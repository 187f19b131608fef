"""Files on their way to and from the browser."""

import re

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header


def download(data: bytes, media_type: str, name: str, extension: str) -> HttpResponse:
    stem = re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*]+', " ", name).strip(" .") or "project"
    disposition = content_disposition_header(True, f"{stem}.{extension}")
    return HttpResponse(data, content_type=media_type, headers={"Content-Disposition": disposition})


def file_or_paste(request: HttpRequest) -> tuple[bytes | str, str]:
    """A table that was uploaded or pasted, and its name in messages."""
    if file := request.FILES.get("file"):
        return file.read(), file.name or "file"
    return request.POST.get("text", ""), "paste"
