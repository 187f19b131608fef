"""The options of a run."""

from typing import Any

from django import forms

from citweb import limits
from citweb.models import Project, Run
from citweb.models.runs import PLAN_OPTIONS
from citweb.web.errors import RequestError
from citweb.web.forms import Form


class NamesField(forms.MultipleChoiceField):
    """Any names: only a worker reads the model."""

    def valid_value(self, value: str) -> bool:
        return "\0" not in value


class RunForm(Form):
    # Those that a `Run` and the engine's functions both have, beside the strength.
    ENGINE_OPTIONS = (
        "on_conflict",
        "effort",
        "time_limit",
        "random_seed",
        "dont_care",
        "generator",
        *PLAN_OPTIONS,
    )

    strength = forms.TypedChoiceField(
        coerce=int,
        choices=[(1, "1 · values"), (2, "2 · pairs"), (3, "3 · triples")]
        + [(n, f"{n} · {n}-way") for n in range(4, limits.STRENGTH + 1)],
        initial=2,
    )
    effort = forms.ChoiceField(
        choices=[("fast", "Fast"), ("normal", "Normal"), ("timed", "Time limit")], initial="normal"
    )
    time_limit = forms.FloatField(
        min_value=0.1,
        max_value=limits.RUN_SECONDS,
        required=False,
        initial=min(30, limits.RUN_SECONDS),
    )
    on_conflict = forms.ChoiceField(
        label="When a seed conflicts with the model",
        choices=[
            ("repair", "Repair it, changing as few cells as possible"),
            ("drop", "Leave it out of the suite"),
            ("error", "Stop, and tell me"),
        ],
        initial="repair",
        widget=forms.RadioSelect,
    )
    random_seed = forms.IntegerField(min_value=0, max_value=limits.RANDOM_SEEDS - 1, initial=0)
    generator = forms.CharField(
        max_length=limits.NAME_LENGTH, required=False, empty_value="default"
    )
    dont_care = forms.BooleanField(required=False)
    negative_tests = forms.ChoiceField(
        label="Error tests",
        choices=[
            ("pairs", "Combine each invalid input with every other value"),
            ("once", "Test each invalid input once"),
        ],
        initial="pairs",
        required=False,
        widget=forms.RadioSelect,
    )
    break_rules = forms.BooleanField(required=False)
    # As text, because a browser sends nothing for a number that is mistyped.
    max_tests = forms.IntegerField(
        label="The most tests",
        min_value=1,
        max_value=10**9,
        required=False,
        widget=forms.TextInput({"inputmode": "numeric", "placeholder": "no limit"}),
    )
    costly = NamesField(required=False)

    @classmethod
    def options_of(cls, run: Run) -> dict[str, Any]:
        """As they would be asked for."""
        options = {name: getattr(run, name) for name in cls.base_fields}
        return options | ({"effort": "timed"} if run.time_limit else {})

    @classmethod
    def shown(cls, project: Project, run: Run | None) -> "RunForm":
        """The options of the last Generate, with the strength and the plan of this run."""
        last = project.runs.filter(parent=None).first()
        initial = cls.options_of(last) if last else {}
        if seconds := initial.pop("time_limit", None):
            initial["time_limit"] = f"{seconds:g}"
        return cls(initial=initial | ({"strength": run.strength, **run.plan} if run else {}))

    def options(self) -> dict[str, Any]:
        """The fields of a `Run`. Those of its plan are left out unless any was sent."""
        options = self.checked()
        options["negative_tests"] = options["negative_tests"] or "pairs"
        if not any(name in self.data for name in PLAN_OPTIONS):
            options = {name: value for name, value in options.items() if name not in PLAN_OPTIONS}
        if options["effort"] != "timed":
            return options | {"time_limit": None}
        if options["time_limit"] is None:
            raise RequestError("Time limit: Enter a number of seconds.")
        return options | {"effort": "normal"}
