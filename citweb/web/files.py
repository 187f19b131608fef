"""Files on their way to the browser."""

import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def download(data: bytes, media_type: str, name: str, extension: str) -> HttpResponse:
    stem = re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*]+', " ", name).strip(" .") or "project"
    disposition = content_disposition_header(True, f"{stem}.{extension}")
    return HttpResponse(data, content_type=media_type, headers={"Content-Disposition": disposition})
