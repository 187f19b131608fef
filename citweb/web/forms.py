"""Forms that answer a script, and so raise their errors in words."""

from typing import Any

from django import forms
from django.http import QueryDict

from citweb.web.errors import RequestError


class Form(forms.Form):
    def checked(self) -> dict[str, Any]:
        if not self.is_valid():
            raise RequestError(
                " ".join(f"{field.label}: {error}" for field in self for error in field.errors)
            )
        return self.cleaned_data


class RevisionForm(Form):
    revision = forms.IntegerField(min_value=1, max_value=2**31 - 2)


def revision_in(data: QueryDict) -> int:
    """The revision of the project that a page has, and wants to change."""
    return int(RevisionForm(data).checked()["revision"])
