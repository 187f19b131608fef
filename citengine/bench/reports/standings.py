"""Who is ahead: against published sizes, against the first generator, in cost, and by points."""

from collections.abc import Sequence
from statistics import geometric_mean

from citengine.bench.records import Case
from citengine.bench.reports.charts import stacked_bars
from citengine.bench.reports.scores import Score, Scores
from citengine.bench.reports.sections import Cell, Section, figure, seconds
from citengine.wording import counted

SIZES = ("Cases", "Size ratio", "Smaller", "Equal", "Larger")
_MOST_NAMED = 40


def size_ratios(pairs: Sequence[tuple[float, float]]) -> list[Cell]:
    """The cells for `SIZES`, from pairs of our size and theirs."""
    ratios = [ours / theirs for ours, theirs in pairs]
    mean = figure(geometric_mean(ratios) if ratios else None, ".3f")
    return [
        len(ratios),
        mean,
        sum(r < 1 for r in ratios),
        ratios.count(1),
        sum(r > 1 for r in ratios),
    ]


def against_published(scores: Scores) -> Section:
    best: dict[Case, Score] = {}
    for case, solved in scores.solved.items():
        if theirs := [solved[name] for name in scores.published if name in solved]:
            best[case] = min(theirs, key=lambda score: (score.tests, score.seconds or 0))
    rows, losses = list[list[Cell]](), ""
    for name in scores.measured if best else ():
        pairs = {case: (own, best[case]) for case, own in scores.of(name).items() if case in best}
        sizes = size_ratios([(own.tests, theirs.tests) for own, theirs in pairs.values()])
        times = (
            seconds(sum(pair[side].seconds or 0 for pair in pairs.values())) for side in (0, 1)
        )
        unsolved = sum(case in best and case not in pairs for case in scores.outcomes[name])
        rows.append([name, *sizes, unsolved, *times])
        larger = [
            f"{case.model} t={case.strength} ({own.tests:g} against {theirs.tests:g})"
            for case, (own, theirs) in pairs.items()
            if own.tests > theirs.tests
        ]
        if 0 < len(larger) <= _MOST_NAMED:
            losses += f" {name} is larger on {', '.join(larger)}."
        if larger:
            worst = max(own.tests / theirs.tests for own, theirs in pairs.values())
            losses += f" The worst ratio of {name} is {worst:.3f}."
    note = f"Geometric means of the ratio to each case's smallest published size.{losses}"
    header = ["Generator", *SIZES, "Unsolved", "Seconds", "Published s"]
    return Section("Against the best published", note, header, rows)


def against_first(scores: Scores) -> Section:
    first, *others = scores.measured
    rows: list[list[Cell]] = []
    for name in others:
        pairs = [(c[first], c[name]) for c in scores.solved.values() if first in c and name in c]
        ours, theirs = (sum(pair[side].seconds or 0 for pair in pairs) for side in (0, 1))
        sizes = size_ratios([(own.tests, other.tests) for own, other in pairs])
        faster = figure(theirs / ours if ours else None, ",.2f")
        rows.append([name, *sizes, seconds(ours), seconds(theirs), faster])
    note = f"How {first} compares with each other generator, on the cases that both solved."
    header = ["Against", *SIZES, "Seconds", "Their seconds", "Times faster"]
    return Section("The first against the others", note, header, rows)


def cost(scores: Scores, test_seconds: float) -> Section:
    timed = [
        {
            name: (s.seconds, s.tests * test_seconds)
            for name, s in c.items()
            if s.seconds is not None
        }
        for c in scores.solved.values()
    ]
    solvers = {name for name in scores.measured if scores.of(name)}
    common = [case for case in timed if solvers and solvers.issubset(case)]
    parts = {
        name: (sum(case[name][0] for case in common), sum(case[name][1] for case in common))
        for name in scores.names
        if common and all(name in case for case in common)
    }
    order = sorted(parts, key=lambda name: sum(parts[name]))
    rows: list[list[Cell]] = [
        [
            name,
            sum(name in c and sum(c[name]) == min(map(sum, c.values())) for c in timed),
            *(map(seconds, (*parts[name], sum(parts[name]))) if name in parts else [None] * 3),
        ]
        for name in dict.fromkeys([*order, *scores.names])
    ]
    note = f"Cost is generation time + size × {test_seconds:g} s a test."
    header = ["Generator", "Cheapest on", "Generating s", "Testing s", "Cost s"]
    if not order:
        return Section("Cost", f"{note} No case was solved by all.", header, rows)
    note += f" On the {counted(len(common), 'case')} that all solved, {order[0]} is the cheapest."
    chart = stacked_bars({name: parts[name] for name in order}, ("Generating", "Testing"))
    return Section("Cost", note, header, rows, chart)


def ranking(scores: Scores) -> Section:
    points = {
        name: [
            sum(
                sum(value >= case[name] for value in case.values())
                for case in scores.values(measure)
                if name in case
            )
            for measure in ("tests", "seconds")
        ]
        for name in scores.names
    }
    totals = {name: sum(each) / 2 for name, each in points.items()}
    rows: list[list[Cell]] = [
        [
            name,
            1 + sum(t > totals[name] for t in totals.values()),
            *points[name],
            figure(totals[name]),
        ]
        for name in sorted(totals, key=lambda name: -totals[name])
    ]
    note = (
        "The CT-Competition's rule. The k generators that solve a case score k down to 1, once by "
        "size and once by time. A tie shares the higher score. The total is the mean of the two."
    )
    return Section("Ranking", note, ["Generator", "Rank", "By size", "By time", "Total"], rows)
