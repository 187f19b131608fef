"""Reviews are made by a worker. The last few are remembered, and any other is made again."""

import pickle
from collections import OrderedDict
from functools import partial
from threading import Lock
from typing import NamedTuple
from uuid import UUID

from django.http import Http404

from citengine import ModelError
from citengine.coverage import Review
from citweb import workers
from citweb.coverage import others, sources, tasks
from citweb.coverage.forms import NEGATIVES
from citweb.coverage.keys import Choice
from citweb.models import Project
from citweb.web.errors import RequestError
from citweb.web.problems import first_of

REMEMBERED = 6


class Reviewed(NamedTuple):
    """`revision` is the project's, or 0 for a run's suite, which no edit changes."""

    revision: int
    source: sources.Source
    review: Review
    packed: bytes


# Django's caches would unpickle 50,000 tests for every request.
_recent: OrderedDict[tuple[UUID, Choice], Reviewed] = OrderedDict()
_lock = Lock()


def review_of(project: Project, choice: Choice, topic: str | None = None) -> Reviewed:
    if choice.source == "other" and not (choice.other and others.find(project, choice.other)):
        raise Http404
    reviewed = _recent.get((project.id, choice))
    if reviewed is None or reviewed.revision != _revision(project, choice):
        reviewed = _make(project, choice, topic)
    with _lock:
        _recent[project.id, choice] = reviewed
        _recent.move_to_end((project.id, choice))
        if len(_recent) > REMEMBERED:
            _recent.popitem(last=False)
    return reviewed


def _make(project: Project, choice: Choice, topic: str | None) -> Reviewed:
    source = sources.load(project, choice)
    subject = tasks.Subject(
        source.model_text,
        source.tests,
        choice.strength,
        choice.tests,
        choice.percent,
        NEGATIVES.get(choice.negatives),
    )
    try:
        packed = workers.ask(partial(tasks.review, subject), topic, kernels=True)
    except ModelError as error:
        raise RequestError(f"The model has an error. {first_of(error)}") from error
    return Reviewed(_revision(project, choice), source, pickle.loads(packed), packed)


def _revision(project: Project, choice: Choice) -> int:
    return 0 if choice.source == "suite" else project.revision
