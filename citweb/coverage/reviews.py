"""Reviews, each made once by a worker. Later requests name theirs by its key."""

import pickle
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from citengine import ModelError
from citengine.coverage import Review
from citweb import workers
from citweb.coverage import tasks
from citweb.coverage.recent import Recent
from citweb.coverage.sources import Source
from citweb.coverage.tasks import Subject
from citweb.models import Project
from citweb.web.errors import RequestError
from citweb.web.problems import first_of


class Reviewed(NamedTuple):
    key: str
    source: Source
    review: Review
    packed: bytes


class ForgottenError(RequestError):
    status = 410

    def __init__(self) -> None:
        super().__init__("These figures had to be counted again. Please try once more.")


_reviews: Recent[Reviewed] = Recent(6)


def review_of(
    project: Project, source: Source, strength: int, keep: int | None, percent: float | None
) -> Reviewed:
    asked = (source.kind, source.version, strength, keep, percent)
    key = sha256(repr(asked).encode()).hexdigest()[:24]
    if known := _reviews.get(project.id, key):
        return known
    subject = Subject(source.model_text, source.tests, strength, keep, percent)
    try:
        packed = workers.ask(
            partial(tasks.review, subject), project.topic("coverage"), kernels=True
        )
    except ModelError as error:
        raise RequestError(f"The model has an error. {first_of(error)}") from error
    reviewed = Reviewed(key, source, pickle.loads(packed), packed)
    _reviews.put(project.id, key, reviewed)
    return reviewed


def recall(project: Project, key: str) -> Reviewed:
    if known := _reviews.get(project.id, key):
        return known
    raise ForgottenError
