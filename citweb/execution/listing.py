"""One page of a round's tests, as JSON for the tab."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from citengine.suites.stored import StoredSuite
from citengine.tables import fold
from citweb.execution.outcomes import link_of
from citweb.execution.plan import RoundTest, plan_of
from citweb.execution.standing import Standing, standings_of, tally
from citweb.models import Outcome, Purpose, Round
from citweb.suites.services import suite_of

TESTS_PER_PAGE = 100
CELLS_PER_PAGE = 5_000

FILTERS: dict[str, Callable[[RoundTest, Standing], bool]] = {
    "open": lambda _, standing: not standing.status,
    "passed": lambda _, standing: standing.status == "passed",
    "failed": lambda _, standing: standing.status == "failed",
    "blocked": lambda _, standing: standing.status == "blocked",
    "flaky": lambda _, standing: standing.is_flaky,
    "added": lambda test, _: bool(test.purpose),
}


def page_of(
    round_: Round, show: str, find: str, page: int | None, chosen: int | None
) -> dict[str, Any]:
    """The page that has the `chosen` test, if any. That test passes every filter, so that it does
    not vanish from under someone who is working on it. With no `page` either, it is that of
    the first test that is not executed.
    """
    plan, suite = plan_of(round_), suite_of(round_.run)
    standings = standings_of(round_, plan)
    passes, words, blank = FILTERS.get(show), fold(find).split()[:20], Standing()

    def is_shown(test: RoundTest) -> bool:
        standing = standings.get(test.id, blank)
        return (not passes or passes(test, standing)) and _has_words(test, standing, words)

    ids = [test.id for test in plan.values() if test.id == chosen or is_shown(test)]
    size = min(TESTS_PER_PAGE, max(10, CELLS_PER_PAGE // len(suite.parameters)))
    pages = max(1, -(-len(ids) // size))
    if chosen and chosen in plan:
        page = ids.index(chosen) // size + 1
    elif page is None:
        waiting = (at for at, n in enumerate(ids) if not standings.get(n, blank).status)
        page = next(waiting, 0) // size + 1
    page = min(page, pages)
    start, end = (page - 1) * size, page * size
    on_page = ids[start:end]
    history = defaultdict(list)
    for outcome in round_.outcomes.filter(test_id__in=on_page):
        history[outcome.test_id].append(outcome)
    return {
        "tally": tally(plan, standings)._asdict(),
        "page": page,
        "pages": pages,
        "first": start + 1,
        "before": ids[start - 1] if start else None,
        "after": ids[end] if end < len(ids) else None,
        "matches": len(ids),
        "tests": [_test(suite, plan[n], standings[n], history[n]) for n in on_page],
    }


def _has_words(test: RoundTest, standing: Standing, words: list[str]) -> bool:
    """T1 finds that test, and not T10."""
    if not words:
        return True
    cells = (*test.values.values(), *test.expected.values(), *test.extras.values())
    text = fold(" ".join([*cells, standing.comment, standing.defect]))
    return all(word == f"t{test.id}" or word in text for word in words)


def _test(
    suite: StoredSuite, test: RoundTest, standing: Standing, history: list[Outcome]
) -> dict[str, Any]:
    codes = [(p, p.code_of(test.values[p.name])) for p in suite.parameters]
    return {
        "id": test.id,
        "digest": test.digest,
        "values": list(test.values.items()),
        "invalid": [p.name for p, code in codes if code in p.negatives],
        "absent": [p.name for p, code in codes if code == p.absent],
        "expected": list(test.expected.items()),
        "extras": [(title, text) for title, text in test.extras.items() if text],
        "brokenRule": test.broken_rule,
        "purpose": Purpose(test.purpose).label if test.purpose else "",
        "reason": test.reason,
        "status": standing.status,
        "comment": standing.comment,
        "defect": standing.defect,
        "link": link_of(standing.defect),
        "flaky": standing.is_flaky,
        "changed": standing.has_changed and not standing.status,
        "history": [_outcome(outcome, test) for outcome in reversed(history)],
    }


def _outcome(outcome: Outcome, test: RoundTest) -> dict[str, Any]:
    is_outdated = outcome.digest != test.digest
    now = {*test.values.items(), *test.expected.items()}
    then = (*outcome.values, *outcome.expected) if is_outdated else ()
    return {
        "id": outcome.id,
        "status": outcome.status,
        "comment": outcome.comment,
        "defect": outcome.defect,
        "author": outcome.author,
        "created": outcome.created,
        "source": outcome.source,
        "withdrawn": bool(outcome.withdrawn),
        "withdrawnBy": outcome.withdrawn_by,
        "outdated": is_outdated,
        "was": [cell for cell in then if tuple(cell) not in now],
    }
