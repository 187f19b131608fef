"""Tables VI to VIII and Figures 10 and 11 of Bombarda, Crippa and Gargantini (2021)."""

from collections.abc import Iterator
from statistics import fmean

from citengine.bench.records import Outcome
from citengine.bench.reports.charts import box_plot, five_numbers
from citengine.bench.reports.scores import Score, Scores
from citengine.bench.reports.sections import Cell, Section, figure

_MEASURES = {"tests": "size", "seconds": "time"}
_FAILURES: dict[str, tuple[Outcome, ...]] = {
    "Time-outs": ("time-out",),
    "Errors": ("error", "unsupported", "invalid", "incomplete"),
}


def summary(scores: Scores) -> Section:
    rows: list[list[Cell]] = []
    for name in scores.names:
        row: list[Cell] = [name]
        for measure in _MEASURES:
            cases = [case for case in scores.values(measure) if name in case]
            row.append(sum(case[name] == min(case.values()) for case in cases))
        for measure in _MEASURES:
            found = differences(scores, measure, name)
            row.append(figure(fmean(found) if found else None, "+,.1f"))
        for outcomes in _FAILURES.values():
            count, tried = scores.count(name, *outcomes), len(scores.outcomes[name])
            row += [count, figure(100 * count / tried if tried else None)]
        rows.append(row)
    header = ["Generator", "Smallest", "Fastest", "Size ±%", "Time ±%"]
    header += [title for failure in _FAILURES for title in (failure, "%")]
    note = (
        "Table VI. How often each was best, ties included, and its mean difference from the mean "
        "of all who solved a case. Errors include unsupported models and wrong suites."
    )
    return Section("Summary", note, header, rows)


def verdicts(scores: Scores) -> Section:
    columns: dict[str, tuple[Outcome, ...]] = {
        "Valid": ("success", "incomplete"),
        "Complete": ("success",),
        "Invalid": ("invalid",),
        "Incomplete": ("incomplete",),
        "Time-outs": ("time-out",),
        "Errors": ("error",),
        "Unsupported": ("unsupported",),
    }
    rows: list[list[Cell]] = [
        [name, len(scores.outcomes[name]), *(scores.count(name, *o) for o in columns.values())]
        for name in scores.measured
    ]
    note = "Table VII. Our verifier judged every suite. Only a valid suite counts as complete."
    return Section("Validity and completeness", note, ["Generator", "Cases", *columns], rows)


def duels(scores: Scores) -> Section:
    rows: list[list[Cell]] = []
    for name in scores.names if len(scores.names) > 1 else ():
        beaten = [
            {rival: _beats(case[name], score) for rival, score in case.items() if rival != name}
            for case in scores.solved.values()
            if name in case
        ]
        wins = [
            None if rival == name else sum(case.get(rival, False) for case in beaten)
            for rival in scores.names
        ]
        rows.append([name, *wins, sum(bool(case) and all(case.values()) for case in beaten)])
    note = (
        "Table VIII. The cases that both solved, in which the row's generator was neither larger "
        "nor slower than the column's."
    )
    return Section("One against one", note, ["Generator", *scores.names, "All"], rows)


def spreads(scores: Scores) -> Iterator[Section]:
    for measure, noun in _MEASURES.items():
        found = {
            name: each for name in scores.names if (each := differences(scores, measure, name))
        }
        if len(found) > 1:
            yield Section(
                f"{noun.capitalize()} against the mean",
                f"The difference in percent from the mean {noun} of all who solved a case.",
                ["Generator", "Least", "Lower quartile", "Median", "Upper quartile", "Most"],
                [[n, *(figure(x, "+,.1f") for x in five_numbers(found[n]))] for n in found],
                box_plot(found, f"Box plot of {noun} against the mean"),
            )


def differences(scores: Scores, measure: str, name: str) -> list[float]:
    cases = (case for case in scores.values(measure) if name in case and len(case) > 1)
    return [100 * (c[name] / mean - 1) if (mean := fmean(c.values())) else 0 for c in cases]


def _beats(one: Score, other: Score) -> bool:
    if one.seconds is None or other.seconds is None:
        return False
    return one.tests <= other.tests and one.seconds <= other.seconds
