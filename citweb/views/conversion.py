"""The model in each language: to look at, to download, or to go on editing."""

from functools import partial
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from citengine import LimitError
from citengine.languages import LANGUAGES, language_of
from citweb import workers
from citweb.access import get_project
from citweb.conversion import written_in
from citweb.forms import Form, RevisionForm
from citweb.history import versions
from citweb.models import Project
from citweb.refusals import RefusalError
from citweb.views.downloads import download

PREVIEW_CHARACTERS = 100_000


class LanguageForm(Form):
    language = forms.ChoiceField(choices=[(key, key) for key in LANGUAGES], required=False)


@require_safe
@never_cache
def preview(request: HttpRequest, project_id: UUID) -> HttpResponse:
    project = get_project(request, project_id)
    language = _language(request, project)
    try:
        text, notes = workers.current().ask(partial(written_in, language, project.model_text))
    except (RefusalError, LimitError) as error:
        return render(request, "editor/converted.html", {"refusal": error})
    context = {
        "project": project,
        "language": language,
        "title": LANGUAGES[language].title,
        "is_own": language == language_of(project.model_text),
        "text": text[:PREVIEW_CHARACTERS],
        "is_shortened": len(text) > PREVIEW_CHARACTERS,
        "notes": notes,
    }
    return render(request, "editor/converted.html", context)


@require_safe
@never_cache
def download_model(request: HttpRequest, project_id: UUID) -> HttpResponse:
    project = get_project(request, project_id)
    language, text = _language(request, project), project.model_text
    if language != language_of(text):
        text = workers.current().ask(partial(written_in, language, text)).text
    extension = LANGUAGES[language].extensions[0]
    return download(text.encode(), "text/plain; charset=utf-8", project.name, extension)


@require_POST
def convert(request: HttpRequest, project_id: UUID) -> HttpResponse:
    project = get_project(request, project_id)
    revision = RevisionForm(request.POST).checked()["revision"]
    versions.convert(project, revision, _language(request, project))
    return HttpResponseClientRefresh()


def _language(request: HttpRequest, project: Project) -> str:
    """The one that is asked for, or else the model's own."""
    return LanguageForm(request.GET).checked()["language"] or language_of(project.model_text)
