"""The model in each language: to look at, to download, or to go on editing."""

from functools import partial

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from citengine import LimitError
from citengine.languages import LANGUAGES, language_of
from citweb import workers
from citweb.access import needs
from citweb.editor.tasks import converted, written_in
from citweb.history.services import project_at, replace
from citweb.models import Cause, Project, Role
from citweb.projects.converting import NATIVE, change_from
from citweb.seeds.services import with_renames
from citweb.web.errors import RequestError
from citweb.web.files import download
from citweb.web.forms import Form, revision_in

PREVIEW_CHARACTERS = 100_000
WRITABLE = {name: language for name, language in LANGUAGES.items() if language.write}


class LanguageForm(Form):
    language = forms.ChoiceField(choices=[(key, key) for key in WRITABLE], required=False)


@require_safe
@never_cache
@needs(Role.VIEW)
def preview(request: HttpRequest, project: Project) -> HttpResponse:
    language = _language(request, project)
    try:
        text, notes = workers.ask(partial(written_in, language, project.model_text))
    except (RequestError, LimitError) as error:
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
@needs(Role.VIEW)
def download_model(request: HttpRequest, project: Project) -> HttpResponse:
    language, text = _language(request, project), project.model_text
    if language != language_of(text):
        text = workers.ask(partial(written_in, language, text)).text
    extension = LANGUAGES[language].extensions[0]
    return download(text.encode(), "text/plain; charset=utf-8", project.name, extension)


@require_POST
@needs(Role.EDIT)
def convert(request: HttpRequest, project: Project) -> HttpResponse:
    revision, language = revision_in(request.POST), _language(request, project)
    project = project_at(project, revision)
    own, _ = with_renames(project)
    text, seeds = workers.ask(partial(converted, language, project.model_text, own))
    change = f"The model is now written in {LANGUAGES[language].title}."
    if language == NATIVE and (old := language_of(project.model_text)) not in WRITABLE:
        change = change_from(old)
    if len(seeds["rows"]) > len(own["rows"]):
        change += " The tests that it held are now among the seeds."
    replace(project, revision, Cause.CONVERT, change, model_text=text, seeds=seeds)
    return HttpResponseClientRefresh()


def _language(request: HttpRequest, project: Project) -> str:
    """The one that is asked for, or else the model's own."""
    return LanguageForm(request.GET).checked()["language"] or language_of(project.model_text)
