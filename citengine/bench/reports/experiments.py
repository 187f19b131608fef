"""Table II and the four research questions of Bombarda and Gargantini (2023)."""

from collections import defaultdict
from collections.abc import Sequence
from importlib.util import find_spec
from typing import NamedTuple

from citengine.bench.records import Case, Outcome, Plan, Published, Result
from citengine.bench.reports.scores import Score, averaged, marked
from citengine.bench.reports.sections import Cell, Section, figure, seconds, size
from citengine.bench.reports.standings import SIZES, size_ratios
from citengine.errors import OptionError

_ALPHA = 0.05
_QUESTIONS = {
    "tscp": {"RQ1: size": "tests", "RQ2: time": "seconds"},
    "sinc": {"RQ3: size": "tests", "RQ4: time": "seconds"},
}
_ROLES = ("scratch", "incremental")

Column = dict[Case, Score | Outcome]


class _Pair(NamedTuple):
    scratch: Column
    incremental: Column


def check_statistics() -> None:
    if not find_spec("scipy"):
        raise OptionError("Experiments need scipy. Run: pip install scipy")


def sections(
    plan: Plan, cases: Sequence[Case], results: Sequence[Result], published: Sequence[Published]
) -> list[Section]:
    assert plan.experiment
    scenario = plan.experiment.scenario
    repetitions: dict[tuple[str, str], dict[Case, list[Result]]] = defaultdict(dict)
    for result in results:
        key = result.key
        repetitions[key.generator, key.role].setdefault(Case(*key[:2]), []).append(result)
    ours = {
        name: _Pair(
            *({c: averaged(each) for c, each in repetitions[name, role].items()} for role in _ROLES)
        )
        for name in plan.generators
    }
    theirs = _published(cases, [row for row in published if row.scenario.casefold() == scenario])
    return [
        _table(scenario, cases, ours, theirs),
        _tests(scenario, ours | theirs),
        _against(ours, theirs),
    ]


def _published(cases: Sequence[Case], rows: Sequence[Published]) -> dict[str, _Pair]:
    """A tool's name with a + stands for its incremental runs."""
    by_model = {case.model: case for case in cases}
    pairs: dict[str, _Pair] = defaultdict(lambda: _Pair({}, {}))
    for row in rows:
        if case := by_model.get(row.model):
            column = pairs[marked(row.tool.removesuffix("+"))][row.tool.endswith("+")]
            column[case] = Score(row.tests, row.seconds) if row.tests else "time-out"
    return dict(pairs)


def _table(
    scenario: str, cases: Sequence[Case], ours: dict[str, _Pair], theirs: dict[str, _Pair]
) -> Section:
    rows: list[list[Cell]] = []
    for name, pair in (ours | theirs).items():
        for case in cases:
            rows.append([case.model, name])
            for score in (column.get(case) for column in pair):
                rows[-1] += (
                    [size(score.tests), seconds(score.seconds)]
                    if isinstance(score, Score)
                    else [score, None]
                )
    order = {case.model: index for index, case in enumerate(cases)}
    rows.sort(key=lambda row: order[str(row[0])])
    note = "Table II: the means of the repetitions."
    if scenario == "tscp":
        note += " The size from scratch counts the new suite and the seeds, less duplicates."
    header = ["Model", "Generator", "Scratch: tests", "Scratch: s"]
    return Section(scenario.upper(), note, [*header, "Incremental: tests", "Incremental: s"], rows)


def _tests(scenario: str, pairs: dict[str, _Pair]) -> Section:
    rows: list[list[Cell]] = []
    for name, pair in pairs.items():
        for question, measure in _QUESTIONS[scenario].items():
            both = [(getattr(a, measure), getattr(b, measure)) for a, b in _solved(*pair)]
            # Rounded, so that floating-point error neither makes nor breaks a tie.
            gains = [
                round(before - after, 9) for before, after in both if None not in (before, after)
            ]
            lower, higher = (p_value(gains, side) for side in ("greater", "less"))
            finding = "no difference shown"
            if lower is not None and higher is not None and min(lower, higher) < _ALPHA:
                finding = f"incremental is {'lower' if lower < higher else 'higher'}"
            counts = (sum(g > 0 for g in gains), gains.count(0), sum(g < 0 for g in gains))
            rows.append(
                [name, question, *counts, figure(lower, ".3g"), figure(higher, ".3g"), finding]
            )
    note = (
        "The models on which the incremental run is lower, equal and higher, and one-tailed "
        f"Wilcoxon signed-rank tests in both directions, at a significance level of {_ALPHA}."
    )
    header = ["Generator", "Question", "Lower", "Equal", "Higher", "p (lower)", "p (higher)"]
    return Section("Research questions", note, [*header, "Finding"], rows)


def p_value(differences: Sequence[float], alternative: str) -> float | None:
    check_statistics()
    from scipy.stats import wilcoxon

    return (
        float(wilcoxon(differences, alternative=alternative).pvalue) if any(differences) else None
    )


def _against(ours: dict[str, _Pair], theirs: dict[str, _Pair]) -> Section:
    rows: list[list[Cell]] = []
    for name, pair in ours.items():
        for tool, their_pair in theirs.items():
            for role, own, other in zip(_ROLES, pair, their_pair, strict=True):
                sizes = size_ratios([(a.tests, b.tests) for a, b in _solved(own, other)])
                times = [score.seconds or 0 for score in own.values() if isinstance(score, Score)]
                longest = seconds(max(times, default=None))
                rows.append([name, role, tool, *sizes, len(own) - len(times), longest])
    note = "Geometric means of the ratio to the published size, on the models that both solved."
    header = ["Generator", "Run", "Against", *SIZES, "Unsolved", "Longest s"]
    return Section("Against the published", note, header, rows)


def _solved(one: Column, other: Column) -> list[tuple[Score, Score]]:
    pairs = ((score, other.get(case)) for case, score in one.items())
    return [(a, b) for a, b in pairs if isinstance(a, Score) and isinstance(b, Score)]
