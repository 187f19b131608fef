"""A table in a request: a `file` or a pasted `text`, with the user's `choices` as JSON."""

from django import forms
from django.http import HttpRequest

from citweb.importing.reading import Brought
from citweb.importing.tasks import Window
from citweb.web.forms import Form


class ChoicesForm(Form):
    choices = forms.JSONField(required=False)


class WindowForm(Form):
    row = forms.IntegerField(required=False, min_value=1)
    column = forms.IntegerField(required=False, min_value=1)


def brought_in(request: HttpRequest) -> Brought:
    """The engine checks the choices."""
    choices = ChoicesForm(request.POST).checked()["choices"] or {}
    if file := request.FILES.get("file"):
        return Brought(file.read(), file.name or "file", choices)
    return Brought(request.POST.get("text", ""), "paste", choices)


def window_in(request: HttpRequest) -> Window:
    asked = WindowForm(request.POST).checked()
    return Window(asked["row"] or 1, asked["column"] or 1)
