"""Whether a run still speaks for the project's model and seeds."""

import hashlib
from contextlib import suppress
from functools import partial

from django.core.cache import caches
from django.db.models import F

import citengine
from citengine import CitError
from citengine.model import meaning_digest
from citweb import workers
from citweb.models import PARTS, Project, Run, Snapshot
from citweb.suites.services import model_text_of


def edited_since(run: Run) -> list[str]:
    """Which of "model" and "seeds" are no longer, letter for letter, what the run was given."""
    snapshot = Snapshot.objects.filter(run=run)
    return [
        word
        for part, word in PARTS.items()
        if not snapshot.filter(**{part: F(f"run__project__{part}")}).exists()
    ]


def changed_since(project: Project, run: Run) -> list[str]:
    """The same, but a change to the model's comments or layout is none."""
    edited = edited_since(run)
    if "model" in edited:
        with suppress(workers.NoAnswerError):
            if _meaning(project, project.model_text) == _meaning(project, model_text_of(run)):
                edited.remove("model")
    return edited


def remember_meaning(text: str, digest: str) -> None:
    """The editor's syntax check finds it anyway, which saves parsing each edit twice."""
    caches["meanings"].set(_key(text), digest)


def digest_of(text: str) -> str:
    """Empty for a text with errors. This parses, so it is for the workers."""
    try:
        return meaning_digest(citengine.parse_model(text))
    except CitError:
        return ""


def _meaning(project: Project, text: str) -> str:
    digest: str | None = caches["meanings"].get(_key(text))
    if digest is None:
        question = partial(digest_of, text)
        digest = workers.ask(question, project.topic("digest"), pool=workers.parsing_pool(text))
        remember_meaning(text, digest)
    return digest


def _key(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
