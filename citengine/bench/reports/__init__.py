"""A campaign's report: a list of sections, which `writing` turns into files."""

from collections.abc import Sequence

from citengine.bench.published import check_relevant
from citengine.bench.records import Published
from citengine.bench.reports import comparisons, experiments, models, overview, standings
from citengine.bench.reports.scores import Scores
from citengine.bench.reports.sections import Section
from citengine.bench.store import Campaign
from citengine.errors import OptionError

TEST_SECONDS = 1.0
_LONGEST_TEST = 10**7


def report(
    campaign: Campaign,
    published: Sequence[Published] | None = None,
    test_seconds: float = TEST_SECONDS,
) -> list[Section]:
    """On the results so far. `test_seconds` is the time that one test takes, for the cost model."""
    if not 0 <= test_seconds <= _LONGEST_TEST:
        raise OptionError(f"The test time must be from 0 to {_LONGEST_TEST:,} seconds.")
    published = campaign.published() if published is None else published
    check_relevant(published, campaign.models)
    plan, cases, facts = campaign.plan, campaign.cases(), campaign.facts()
    results = list(campaign.results().values())
    described = [facts[name] for name in dict.fromkeys(case.model for case in cases)]
    if plan.experiment:
        findings = experiments.sections(plan, cases, results, published)
    else:
        scores = Scores(plan, cases, results, published)
        findings = [
            overview.totals(scores),
            standings.against_published(scores),
            standings.against_first(scores),
            comparisons.summary(scores),
            comparisons.verdicts(scores),
            comparisons.duels(scores),
            *comparisons.spreads(scores),
            standings.cost(scores, test_seconds),
            standings.ranking(scores),
            models.features(described),
            models.distributions(described),
            overview.by_case(scores),
            models.listing(described),
        ]
    closing = [
        overview.failures(results),
        models.left_out(facts.values()),
        overview.runs(results),
        overview.method(plan, cases, results),
    ]
    return [section for section in (*findings, *closing) if section.rows]
