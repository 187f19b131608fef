"""The options of a run."""

from typing import Any

from django import forms

from citweb import limits
from citweb.models import Run
from citweb.web.errors import RequestError
from citweb.web.forms import Form


class RunForm(Form):
    # Those that a `Run` and the engine's functions both have, beside the strength.
    ENGINE_OPTIONS = (
        "on_conflict",
        "effort",
        "time_limit",
        "random_seed",
        "dont_care",
        "generator",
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
        min_value=0.1, max_value=limits.RUN_SECONDS, required=False, initial=30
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

    @classmethod
    def like(cls, run: Run | None) -> "RunForm":
        """A form that starts from an earlier run's options."""
        if run is None:
            return cls()
        initial = {name: getattr(run, name) for name in cls.base_fields}
        if run.time_limit:
            return cls(initial=initial | {"effort": "timed", "time_limit": f"{run.time_limit:g}"})
        del initial["time_limit"]
        return cls(initial=initial)

    def options(self) -> dict[str, Any]:
        """The fields of a `Run`."""
        options = self.checked()
        if options["effort"] != "timed":
            return options | {"time_limit": None}
        if options["time_limit"] is None:
            raise RequestError("Time limit: Enter a number of seconds.")
        return options | {"effort": "normal"}
