"""A run's suite as a file. Its steps are the project's as they are now, and not the run's."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

import citengine
from citengine.exports import EXPORTS, FORMATS, export
from citengine.suites.stored import StoredSuite
from citweb import workers
from citweb.access import get_run, needs
from citweb.models import Project, Role, Run, Status
from citweb.suites.services import model_text_of, steps_of, suite_of
from citweb.web.files import download
from citweb.web.problems import MODEL_SOURCE

_LONGEST_NAME = 60


@require_safe
@never_cache
@needs(Role.VIEW)
def download_suite(
    request: HttpRequest, project: Project, number: int, extension: str
) -> HttpResponse:
    if extension not in FORMATS:
        raise Http404
    return _download(request, project, number, extension)


@require_safe
@never_cache
@needs(Role.VIEW)
def download_export(request: HttpRequest, project: Project, number: int, name: str) -> HttpResponse:
    if name not in EXPORTS:
        raise Http404
    return _download(request, project, number, name)


def file_stem(project: Project, run: Run, content: str = "") -> str:
    """Such as "Shop - run 3 - Release 2 - Test plan"."""
    parts = project.name[:_LONGEST_NAME], f"run {run.number}", run.name[:_LONGEST_NAME], content
    return " - ".join(filter(None, parts))


def _download(request: HttpRequest, project: Project, number: int, name: str) -> HttpResponse:
    run = get_run(project, number, status=Status.DONE)
    return suite_download(project, run, name, request.GET.get("mark_invalid") == "1")


def suite_download(project: Project, run: Run, name: str, mark_invalid: bool) -> HttpResponse:
    chosen = EXPORTS[name]
    known = {
        "mark_invalid": mark_invalid,
        "steps": steps_of(project),
        "title": project.name,
        "run": str(run),
    }
    options = {option: value for option, value in known.items() if option in chosen.options}
    question = partial(suite_file, suite_of(run), model_text_of(run), name, **options)
    data = workers.ask(question, kernels=chosen.shows_coverage)
    stem = file_stem(project, run, "" if name in FORMATS else chosen.title)
    return download(data, chosen.media_type, stem, chosen.extension)


def suite_file(suite: StoredSuite, model_text: str, name: str, **options: object) -> bytes:
    model = citengine.parse_model(model_text, MODEL_SOURCE)
    return export(suite.with_model(model), name, **options)
