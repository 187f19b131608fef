"""Outcomes from JUnit XML."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from citengine.errors import ModelError, Problem, TableError
from citengine.formats.syntax.markup import Element, read_xml
from citengine.formats.tables.columns import quoted
from citengine.formats.tables.statuses import Status
from citengine.formats.tables.words import says
from citengine.outcomes.records import Outcome, Outcomes
from citengine.suites.ids import tidy_id
from citengine.wording import counted, listed

ROOTS = ("testsuites", "testsuite")

# After "=" it is a value, as in "tariff=T1".
_ID_IN_NAME = re.compile(r"(?:(?<![^\W_]|=)[Tt]|(?<=[Tt]est)T)[_-]?([0-9]{1,18})(?![^\W_])")
_FOLLOW_UP = re.compile(r"[\[-]F[0-9]+[\]-]")
_ID_PROPERTY = re.compile(r"(test ?)?(case ?)?id")
_DEFECT_PROPERTY = re.compile(r"defects?|bugs?|issues?")
_FAILURES = ("failure", "error")
# Maven's word for a failure that a second attempt did not repeat.
_FLAKES = ("flakyFailure", "flakyError")
_LONGEST_COMMENT = 500
_MOST_PARTS = 8


def junit_outcomes(text: str, source: str, known: Iterable[str] = ()) -> Outcomes:
    """Different cases with one ID are parts of one test. A case that comes again is a repeat.

    The `known` IDs may be of any scheme.
    """
    # pytest escapes what is not ASCII.
    spelled = {
        text: name for name in known for text in (name.encode("unicode_escape").decode(), name)
    }
    executions: dict[tuple[str, int], list[Element]] = defaultdict(list)
    seen: Counter[tuple[str, ...]] = Counter()
    nameless, follow_ups, notes = list[str](), list[str](), []
    for case in _cases(text, source):
        name, ids = case.attributes.get("name", ""), _ids(case, spelled)
        if reason := _uncollected(case):
            message = f"pytest could not collect {quoted(name)}, so its tests did not run. {reason}"
            notes.append(Problem(message, source, None, "warning"))
        elif len(ids) == 1:
            key = (ids[0], case.attributes.get("classname", ""), name)
            executions[ids[0], seen[key]].append(case)
            seen[key] += 1
        elif ids:
            message = f"{quoted(name)} names {listed(ids)}, and is left out. Give it one test_id."
            notes.append(Problem(message, source, case.span, "warning"))
        else:
            (follow_ups if _FOLLOW_UP.search(name) else nameless).append(quoted(name))
    if follow_ups:
        message = (
            f"the values of {counted(len(follow_ups), 'follow-up test')} are not known: "
            f"{listed(follow_ups, 3)}. Give their file to 'citengine diagnose', with --follow-ups."
        )
        notes.append(Problem(message, source, None, "warning"))
    if nameless:
        message = (
            f"no test ID is in {counted(len(nameless), 'case')}: {listed(nameless, 3)}. "
            "Put an ID such as T7 in a case's name, or in its property test_id."
        )
        notes.append(Problem(message, source, None, "warning"))
    if not executions:
        messages = [note.message for note in notes] or ["this report holds no <testcase>."]
        raise TableError(*(Problem(message, source) for message in messages))
    outcomes = (o for (name, _), cases in executions.items() for o in _outcomes(name, cases))
    return Outcomes(tuple(outcomes), tuple(notes), source)


def _cases(text: str, source: str) -> Iterator[Element]:
    try:
        pending = [read_xml(text, source)]
    except ModelError as error:
        said = error.problems[0]
        message = said.message.replace("A model", "A report")
        raise TableError(Problem(message, source, said.span)) from None
    while pending:
        element = pending.pop()
        if element.tag == "testcase":
            yield element
        else:
            pending += reversed(element.children)


def _uncollected(case: Element) -> str:
    """The gist of the error: a traceback's last marked line, or else the first line."""
    for child in case.children:
        if child.tag == "error" and child.attributes.get("message") == "collection failure":
            lines = "".join(child.pieces).strip().splitlines() or ["It gave no reason."]
            marked = [line[1:].strip() for line in lines if line.startswith("E   ")]
            return (marked[-1] if marked else lines[0])[:_LONGEST_COMMENT]
    return ""


def _properties(case: Element, names: re.Pattern[str]) -> list[str]:
    named = (p for p in case.within("properties") if says(names, p.attributes.get("name", "")))
    values = (each.attributes.get("value", "".join(each.pieces)).strip() for each in named)
    return list(filter(None, values))


def _ids(case: Element, known: Mapping[str, str]) -> list[str]:
    ids = _properties(case, _ID_PROPERTY) or _in_brackets(case.attributes.get("name", ""), known)
    for attribute in ("name", "classname"):
        ids = ids or _ID_IN_NAME.findall(case.attributes.get(attribute, ""))
    return list(dict.fromkeys(map(tidy_id, ids)))


def _in_brackets(name: str, known: Mapping[str, str]) -> list[str]:
    """pytest joins a case's parameters with dashes, as in `test_pay[chrome-TC-7]`."""
    parts = name.partition("[")[2].removesuffix("]").split("-") if name.endswith("]") else []
    for length in range(min(len(parts), _MOST_PARTS), 0, -1):
        runs = ("-".join(parts[at : at + length]) for at in range(len(parts) - length + 1))
        if found := [known[run] for run in runs if run and run in known]:
            return found
    return []


def _outcomes(test_id: str, cases: list[Element]) -> Iterator[Outcome]:
    def said(*tags: str) -> list[Element]:
        return [child for case in cases for child in case.children if child.tag in tags]

    def outcome(status: Status | None, reasons: list[Element]) -> Outcome:
        texts = (each.attributes.get("message") or "".join(each.pieces) for each in reasons)
        comment = "\n".join(dict.fromkeys(text.strip() for text in texts))
        if len(comment) > _LONGEST_COMMENT:
            comment = comment[: _LONGEST_COMMENT - 1] + "…"
        defects = dict.fromkeys(d for case in cases for d in _properties(case, _DEFECT_PROPERTY))
        return Outcome(test_id, status, comment, ", ".join(defects), cases[0].span.line)

    if failures := said(*_FAILURES):
        yield outcome("failed", failures)
        return
    if flakes := said(*_FLAKES):
        yield outcome("failed", flakes)
    # GoogleTest and CTest mark a case that did not run by an attribute.
    idle = any(case.attributes.get("status") in ("notrun", "disabled") for case in cases)
    yield outcome(None if idle or said("skipped") else "passed", said("skipped"))
