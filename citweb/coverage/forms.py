"""What the coverage panel may ask for."""

from django import forms

from citengine.coverage import NegativeTests
from citweb import limits
from citweb.web.forms import Form, RevisionForm

SOURCES = [(kind, kind) for kind in ("suite", "seeds", "other")]
# By their words in an address, where a "p" stands for a full stop.
NEGATIVES: dict[str, NegativeTests] = {"combined": "pairs", "once": "once"}


class ReviewForm(Form):
    source = forms.ChoiceField(choices=SOURCES, required=False)
    other = forms.UUIDField(required=False)
    strength = forms.IntegerField(min_value=1, max_value=limits.STRENGTH, required=False)
    tests = forms.IntegerField(min_value=1, required=False)
    percent = forms.FloatField(required=False)
    negatives = forms.ChoiceField(choices=[(word, word) for word in NEGATIVES], required=False)


class KeyForm(ReviewForm):
    """A key leaves nothing to a default that could change."""

    source = forms.ChoiceField(choices=SOURCES)
    run = forms.IntegerField(min_value=1, max_value=2**31 - 1, required=False)
    strength = forms.IntegerField(min_value=1, max_value=limits.STRENGTH)


class OtherForm(Form):
    replaces = forms.UUIDField(required=False)


class RemoveForm(Form):
    other = forms.UUIDField()


class MatrixForm(Form):
    """With `values`, a `row` or `column` that is left out stands for every parameter."""

    after = forms.IntegerField(min_value=0, max_value=2**31, required=False)
    values = forms.BooleanField(required=False)
    row = forms.IntegerField(min_value=0, required=False)
    column = forms.IntegerField(min_value=0, required=False)


class PairForm(Form):
    row = forms.IntegerField()
    row_value = forms.IntegerField()
    column = forms.IntegerField()
    column_value = forms.IntegerField()


class MissingForm(Form):
    parameter = forms.CharField(required=False)
    value = forms.CharField(required=False)
    page = forms.IntegerField(min_value=1, max_value=10**12, required=False)


class CompleteForm(RevisionForm):
    seeds = forms.ChoiceField(choices=[("keep", "keep"), ("replace", "replace")], required=False)
