"""What a campaign's page may ask for. It names generators, and never a program or a path."""

from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet

from citengine.campaigns import (
    CATEGORIES,
    FEATURES,
    TEST_SECONDS,
    Experiment,
    Plan,
    Selection,
    Source,
    check_statistics,
    synthesize,
)
from citengine.generators import Entry
from citengine.languages import model_text
from citweb import limits
from citweb.examples import EXAMPLES
from citweb.models import Project
from citweb.web.errors import RequestError
from citweb.web.forms import Form

FAST = "default:effort=fast"
_MOST_MB = limits.RUN_MEMORY_BYTES // 10**6


def _several(choices: Iterable[tuple[Any, str]] = (), **options: Any) -> forms.MultipleChoiceField:
    options.setdefault("required", False)
    widget = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(choices=list(choices), widget=widget, **options)


def offered(catalogue: Sequence[Entry]) -> list[Entry]:
    default, *others = catalogue
    return [default, default._replace(name=FAST, summary="Only builds."), *others]


class CampaignForm(Form):
    name = forms.CharField(max_length=limits.NAME_LENGTH, required=False)
    kind = forms.ChoiceField(
        choices=[
            ("compare", "Compare generators"),
            ("tscp", "Complete a suite (TSCP)"),
            ("sinc", "Raise the strength (SINC)"),
        ],
        initial="compare",
        widget=forms.RadioSelect,
    )
    generators = _several(required=True, error_messages={"required": "Choose at least one."})
    projects = _several()
    examples = _several(((slug, each.title) for slug, each in EXAMPLES.items()))
    categories = _several((name, name) for name in CATEGORIES)
    count = forms.IntegerField(label="Models of each", min_value=1, max_value=100, initial=3)
    random_seed = forms.IntegerField(min_value=0, max_value=limits.RANDOM_SEEDS - 1, initial=0)
    features = _several(FEATURES.items())
    where = forms.CharField(label="Measures", max_length=500, required=False)
    strengths = _several(((n, str(n)) for n in range(1, 7)), initial=[2])
    repetitions = forms.IntegerField(min_value=1, max_value=100, initial=1)
    timeout = forms.FloatField(
        label="Time limit", min_value=0.1, max_value=limits.RUN_SECONDS, initial=30
    )
    memory = forms.IntegerField(
        label="Memory limit", min_value=200, max_value=_MOST_MB, initial=min(4000, _MOST_MB)
    )
    share = forms.IntegerField(label="Share as seeds", min_value=1, max_value=100, initial=50)
    seeds_from = forms.ChoiceField(initial=FAST)

    def __init__(self, catalogue: Sequence[Entry], projects: QuerySet[Project], *data: Any) -> None:
        super().__init__(*data)
        self._projects, self._catalogue = projects, offered(catalogue)
        installed = [(entry.name, entry.name) for entry in self._catalogue if not entry.missing]
        fields: dict[str, Any] = self.fields
        fields["generators"].choices = fields["seeds_from"].choices = installed
        fields["projects"].choices = list(projects.values_list("id", "name"))
        fields["where"].widget.attrs["placeholder"] = "parameters >= 10, constraints > 0"

    def plan(self) -> Plan:
        chosen, experiment = self.checked(), None
        generators, strengths = (dict.fromkeys(chosen[n]) for n in ("generators", "strengths"))
        if (kind := chosen["kind"]) != "compare":
            check_statistics()
            share, strengths = chosen["share"] / 100, {2 if kind == "tscp" else 3: None}
            experiment = Experiment(scenario=kind, share=share, seeds_from=chosen["seeds_from"])
            for entry in self._catalogue:
                if entry.name in generators and "seeds" not in entry.takes:
                    raise RequestError(f"The generator '{entry.name}' does not support seeds.")
        if not strengths:
            raise RequestError("Strengths: Choose at least one.")
        conditions = tuple(filter(str.strip, chosen["where"].split(",")))
        return Plan(
            generators=tuple(generators),
            strengths=tuple(map(int, strengths)),
            selection=Selection(features=chosen["features"], where=conditions),
            experiment=experiment,
            **{name: chosen[name] for name in ("repetitions", "timeout", "memory")},
        )

    def sources(self, files: "Sequence[UploadedFile[bytes]]") -> list[Source]:
        chosen = self.checked()
        projects = self._projects.filter(id__in=chosen["projects"])
        found = [
            *projects.values_list("name", "model_text"),
            *((EXAMPLES[slug].title, EXAMPLES[slug].model_text) for slug in chosen["examples"]),
            *((PurePath(str(f.name)).stem, model_text(f.read(), str(f.name))) for f in files),
            *synthesize(chosen["categories"], chosen["count"], chosen["random_seed"]),
        ]
        if not found:
            raise RequestError("Models: Choose at least one.")
        texts: dict[str, str] = {}
        for name, text in found:
            unused = (f"{name} ({n})" if n > 1 else name for n in range(1, len(found) + 1))
            texts[next(each for each in unused if each not in texts)] = text
        return [Source(*item) for item in texts.items()]


class ReportForm(Form):
    test_time = forms.FloatField(min_value=0, max_value=limits.RUN_SECONDS, required=False)

    def seconds(self) -> float:
        seconds: float | None = self.checked()["test_time"]
        return TEST_SECONDS if seconds is None else seconds
