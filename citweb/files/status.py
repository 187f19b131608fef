"""What the workspace says of a project's files, and the user's answers."""

from pathlib import PurePath
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string

from citweb.files.keeper import Keeper
from citweb.files.opening import SOURCE
from citweb.files.watching import keepers_of
from citweb.models import KeptFile, Project

_TITLES = {"model_text": "Model", "seeds": "Seeds", "suite": "Suite", SOURCE: "Imported from"}


def files_html(project: Project) -> dict[str, str]:
    """For the top bar, and for below it. With accounts, nobody learns of the server's paths."""
    stored = KeptFile.objects.filter(project=project).values_list("part", "path")
    if settings.ACCOUNTS or not (paths := dict(stored)):
        return {"summary": "", "notices": ""}
    keepers = {keeper.PART: keeper for keeper in keepers_of(project.id)}
    files = [_file(part, paths[part], keepers.get(part)) for part in _TITLES if part in paths]
    troubled = [file for file in files if file["trouble"]]
    context = {
        "files": files,
        "troubled": troubled,
        "stuck": next((file for file in troubled if not file["trouble"].is_progress), None),
        "is_import": SOURCE in paths,
    }
    return {
        part: render_to_string(f"files/{part}.html", context) for part in ("summary", "notices")
    }


def _file(part: str, stored_path: str, keeper: Keeper | None) -> dict[str, Any]:
    question, trouble = keeper.shown if keeper else (0, None)
    return {
        "part": part,
        "title": _TITLES[part],
        "name": keeper.file.name if keeper else PurePath(stored_path).name,
        "path": keeper.file.place if keeper else stored_path,
        "is_kept": bool(keeper),
        "remarks": keeper.remarks() if keeper else [],
        "question": question,
        "trouble": trouble,
    }


def choose(project: Project, part: str, question: int, choice: str) -> None:
    for keeper in keepers_of(project.id):
        if part == keeper.PART:
            keeper.choose(question, choice)
