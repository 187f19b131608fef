"""The models: Table V and Figures 2 to 6 of Bombarda, Crippa and Gargantini (2021)."""

from collections.abc import Iterable, Sequence

from citengine.bench.facts import FEATURES, MEASURES
from citengine.bench.records import Facts
from citengine.bench.reports.charts import five_numbers, histograms
from citengine.bench.reports.sections import Cell, Section, figure
from citengine.wording import counted


def features(models: Sequence[Facts]) -> Section:
    rows: list[list[Cell]] = [
        [title, feature, sum(feature in model.features for model in models)]
        for feature, title in FEATURES.items()
    ]
    note = f"Table V, of {counted(len(models), 'model')}. A model may have several features."
    return Section("Features of the models", note, ["Feature", "Filter", "Models"], rows)


def distributions(models: Sequence[Facts]) -> Section:
    values = {
        title: found
        for measure, title in MEASURES.items()
        if (found := [model.measures[measure] for model in models if measure in model.measures])
    }
    return Section(
        "Measures of the models",
        "The ratios are at strength 2, for the models where they could be had quickly.",
        ["Measure", "Models", "Least", "Lower quartile", "Median", "Upper quartile", "Most"],
        [[title, len(v), *map(_measure, five_numbers(v))] for title, v in values.items()],
        histograms(values),
    )


def listing(models: Sequence[Facts]) -> Section:
    rows = [
        [
            model.model,
            *(_measure(model.measures.get(measure)) for measure in MEASURES),
            ", ".join(model.features),
        ]
        for model in models
    ]
    header = ["Model", *MEASURES.values(), "Features"]
    return Section("Models", "", header, rows, is_long=True)


def left_out(models: Iterable[Facts]) -> Section:
    rows = [[model.model, model.problem] for model in models if model.problem]
    return Section("Models left out", "", ["Model", "Reason"], rows)


def _measure(value: float | None) -> Cell:
    return None if value is None else figure(value, ",.0f" if value >= 100 else ".3g")
