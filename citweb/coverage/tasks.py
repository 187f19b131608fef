"""Questions about coverage, for the workers.

What passes to and from the server holds no constraints, because an expression may be too deep to
pickle, so the model's text is parsed again. A review travels already pickled, which for 50,000
tests saves a second on each later question.
"""

import pickle
from dataclasses import dataclass, replace
from functools import lru_cache

import citengine
from citengine import coverage
from citengine.coverage import MissingPage, NegativeTests, PairDetail, Review
from citengine.exports import export
from citengine.model import Model, Quote
from citengine.suites.stored import StoredSuite
from citengine.tables import Table
from citweb.web.problems import MODEL_SOURCE


@dataclass(frozen=True)
class Subject:
    """What to review. `keep` and `percent` are the two ways to cut it."""

    model_text: str
    tests: StoredSuite | Table
    strength: int
    keep: int | None
    percent: float | None
    negative_tests: NegativeTests | None = None


def review(subject: Subject) -> bytes:
    model, own = _model(subject.model_text), subject.tests
    tests = own.with_model(model) if isinstance(own, StoredSuite) else own
    found = coverage.review(
        model,
        tests,
        subject.strength,
        tests=subject.keep,
        percent=subject.percent,
        negative_tests=subject.negative_tests,
    )
    invalid = tuple(replace(test, constraints=()) for test in found.report.invalid_tests)
    parameters = tuple(replace(parameter, when=None) for parameter in model.parameters)
    portable = replace(
        found,
        model=Model(model.name, parameters, text=subject.model_text, abstract=model.abstract),
        report=replace(found.report, invalid_tests=invalid),
    )
    return pickle.dumps(portable)


def explain(
    packed: bytes, one: tuple[int, int], other: tuple[int, int]
) -> tuple[PairDetail, list[Quote]]:
    detail = coverage.explain_pair(_opened(packed), one, other)
    quotes = [constraint.quote for constraint in detail.constraints]
    return replace(detail, constraints=()), quotes


def missing(packed: bytes, parameter: str, value: str, start: int, count: int) -> MissingPage:
    return coverage.missing_tuples(
        _opened(packed), parameter=parameter, value=value, start=start, count=count
    )


def export_review(packed: bytes, extension: str) -> bytes:
    return export(_opened(packed), extension)


@lru_cache(maxsize=1)
def _opened(packed: bytes) -> Review:
    found: Review = pickle.loads(packed)
    return replace(found, model=_model(found.model.text))


# The engine keeps the valid space of a model that it has just seen.
@lru_cache(maxsize=2)
def _model(text: str) -> Model:
    return citengine.parse_model(text, MODEL_SOURCE)
