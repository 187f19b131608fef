"""The top of the report: the verdict and the main figures."""

from collections.abc import Iterator

from citengine.analysis.coverage.curve import percent_of
from citengine.exports.listing import Listing
from citengine.exports.report.markup import Html, and_more, joined, remark, tag
from citengine.exports.wording import MASKING, relations
from citengine.wording import counted

_MOST_NOTES = 10


def section(listing: Listing) -> Html:
    bound, notes = listing.lower_bound, listing.notes
    figures = (
        tag("div", tag("dt", name), tag("dd.figure", figure), tag("dd", detail))
        for name, figure, detail in _figures(listing)
    )
    kept = " that keeps the seeds" if listing.suite and listing.suite.seeds else ""
    higher = relations(listing.model, listing.report.strength)
    least = counted(bound.size, "test")
    return joined(
        [
            _verdicts(listing),
            tag("dl.figures", figures),
            remark(f"A complete suite{kept} needs {least} or more: {bound.reason}."),
            remark(f"The relations add {'; '.join(higher)}." if higher else ""),
            remark(MASKING if listing.model.negative_cells else ""),
            (remark(note.message[:1].upper() + note.message[1:]) for note in notes[:_MOST_NOTES]),
            and_more(len(notes) - _MOST_NOTES),
        ]
    )


def _verdicts(listing: Listing) -> Iterator[Html]:
    report = listing.report
    if listing.caveat:
        verdict, detail = listing.caveat.split(":", 1)
        yield tag("p.verdict.warning", tag("strong", verdict, ":"), detail)
    else:
        verdict = "Complete and valid:" if report.valid else "Complete:"
        detail = f" the tests cover every {report.noun} that the constraints allow."
        yield tag("p.verdict.good", tag("strong", verdict), detail)
    if report.invalid:
        verdict = f"{counted(report.invalid, 'invalid test')}."
        yield tag("p.verdict.bad", tag("strong", verdict), " An invalid test covers nothing.")


def _figures(listing: Listing) -> Iterator[tuple[str, str, str]]:
    report, review = listing.report, listing.review
    noun, seeds = report.noun, review.curve.seeds
    origin = f"{counted(seeds, 'seed')}, {report.tests - seeds:,} generated" if seeds else ""
    validity = f"{report.invalid:,} invalid" if report.invalid else "all valid"
    yield "Tests", f"{report.tests:,}", origin or validity
    share = percent_of(report.covered, report.feasible)
    yield "Coverage", f"{share:g}%", f"{report.covered:,} of {counted(report.feasible, noun)}"
    yield "Missing", f"{report.missing:,}", f"not counting {report.infeasible:,} infeasible"
    if higher := review.next_curve:
        detail = f"{higher.covered[-1]:,} of {higher.feasible:,}"
        yield f"At strength {higher.strength}", f"{higher.percent(higher.tests):g}%", detail
    proof = "this suite is minimal" if listing.minimal else "tests, for a complete suite"
    yield "Lower bound", f"{listing.lower_bound.size:,}", proof
