"""What an open tab asks, many times a minute. It comes over the tab's socket, or else as a POST."""

import json
from typing import Any

from django.template.loader import render_to_string

from citengine.coverage import NegativeTests
from citweb.access import require_role
from citweb.editor import checks
from citweb.files import status as files
from citweb.form import services as form
from citweb.models import PARTS, Part, Project, Role, Seeds
from citweb.projects import saving
from citweb.runs.status import status_context
from citweb.seeds import checks as seed_checks
from citweb.seeds.table import seeds_from_json
from citweb.web.errors import RequestError
from citweb.web.text import storable

_NOT_UNDERSTOOD = "This message is not understood. Reload the page."
_CHECKS = {"syntax": checks.syntax, "meaning": checks.meaning}


def parse(data: str | bytes) -> dict[str, Any]:
    try:
        message = json.loads(data)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise RequestError("A message must be a JSON object.")
    return message


def answer(project: Project, message: dict[str, Any]) -> Any:
    project.visitor_tab = str(message.get("tab"))[:20]
    match message:
        case {"ask": str(check), "text": str(text)} if check in _CHECKS:
            return _CHECKS[check](project, storable(text))
        case {"ask": "measures", "text": str(text)}:
            return checks.measures(project, storable(text), _negative_tests(message))
        case {"ask": "describe", "text": str(text)}:
            return form.describe(storable(text))
        case {"ask": "edit", "text": str(text), "operation": dict(operation)}:
            require_role(project, Role.EDIT)
            return form.edit(storable(text), operation)
        case {"ask": "renamed", "renames": list(renames)}:
            require_role(project, Role.EDIT)
            return form.note_renames(project, renames)
        case {"ask": "seed-status", "grid": dict(grid)}:
            return seed_checks.status(project, json.dumps(grid).encode())
        case {"ask": "seed-coverage", "grid": dict(grid), "strength": int(strength)}:
            sent = json.dumps(grid).encode()
            return seed_checks.coverage(project, sent, strength, _negative_tests(message))
        case {"ask": "save"}:
            require_role(project, Role.EDIT)
            return saving.save(project, *_save(message))
        case {"ask": "rename", "name": str(name)}:
            require_role(project, Role.EDIT)
            saving.rename(project, name)
            return project.name
        case {"ask": "file", "part": str(part), "question": int(question), "choice": str(choice)}:
            require_role(project, Role.EDIT)
            return files.choose(project, part, question, choice)
        case {"ask": "changes", "seen": dict(seen)}:
            known = {part: seen[part] for part in PARTS if isinstance(seen.get(part), int)}
            return saving.changes(project, known)
        case {"ask": "status", "run": str(run)}:
            html = render_to_string("runs/status.html", status_context(project, run))
            facts = {"revision": project.revision, "name": project.name, "role": project.role}
            return {"html": html, "project": facts | {"files": files.files_html(project)}}
    raise RequestError(_NOT_UNDERSTOOD)


def _negative_tests(message: dict[str, Any]) -> NegativeTests:
    return "once" if message.get("negative_tests") == "once" else "pairs"


def _content(part: Part, sent: object) -> str | Seeds:
    if part == "seeds":
        return seeds_from_json(sent)
    if not isinstance(sent, str):
        raise RequestError("A model must be text.")
    return storable(sent)


def _save(message: dict[str, Any]) -> tuple[saving.Edit, int]:
    match message, message.get("winner"):
        case (
            {"part": "model_text" | "seeds" as part, "seen": int(seen), "number": int(number)},
            "mine" | "theirs" | "both" | None as winner,
        ):
            base = _content(part, message["base"]) if "base" in message else None
            content = _content(part, message.get("content"))
            return saving.Edit(part, content, seen, base, winner), number
    raise RequestError(_NOT_UNDERSTOOD)
