"""What testers write when they have executed a test, and the column where they write it."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from citengine.formats.tables.spelling import BOOLEANS, fold
from citengine.formats.tables.words import plain, says

Status = Literal["passed", "failed", "blocked"]
# A word may also say that there is no outcome yet.
Reading = Status | Literal["untested"]

_WORDS: dict[Reading, re.Pattern[str]] = {
    "passed": re.compile(
        r"(test )?pass(ed|es)?|p|ok(ay)?|success(ful)?|succeeded|good|green|[✓✔✅☑√○◯]"
        r"|bestanden|erfolgreich|i ?o|r[ée]ussi|succ[eè]s|aprobado|correcto|superato"
        r"|пройдено?|успе(х|шно)|合格|成功|通过"  # noqa: RUF001
    ),
    "failed": re.compile(
        r"(test )?fail(ed|s|ure)?|f|ko|nok|ng|not (ok|passed)|error|unsuccessful|red|[✗✘✖❌☒]"
        r"|fehlgeschlagen|fehler|nicht bestanden|n ?i ?o|[ée]chec|[ée]chou[ée]|fallido|fallito"
        r"|не пройдено?|провал(ено?)?|不合格|失敗|失败"
    ),
    "blocked": re.compile(
        r"block(ed|er)?|b|(cannot|can['’]t|could not) (be )?(test(ed)?|run|executed?)|[⛔🚫]"
        r"|blockiert|bloqu[ée]|bloqueado|bloccato|заблокировано?|ブロック|阻塞"
    ),
    "untested": re.compile(
        r"not (yet )?(run|tested|executed|started|completed|applicable)( yet)?|no ?run|notrun"
        r"|un(tested|executed)|skip(ped)?|to ?do|tbd|open|pending|planned|deferred|re ?test"
        r"|in progress|wip|executing|n/?a|offen|未実施|[–—]"
    ),
}
_TITLE = re.compile(
    r"((test|execution|run|actual|last) ?)?(status|outcome|result|verdict)s?"
    r"|p(ass(ed)?)? ?(or|/)? ?f(ail(ed)?)?\??|ergebnis|statut|r[ée]sultat|estado"
    r"|статус|результат|結果"
)
_EXPECTED = re.compile(r"(expect|erwartet|ожидаем|期待).*|.*\((seed|given|old|removed)\)")
_ANSWERS = BOOLEANS | {"1": True, "0": False}
_ORNAMENTS = " .!*\ufe0f"
_BEFORE_A_REMARK = re.compile(r"\s*[(\[,;:]|\s+[-–—]\s|\s+(?=with |see |by |on |due to |#)")


def status_of(text: str, title: str = "") -> Reading | None:
    """What a cell says, or None if that is unclear. Under "Passed?", a yes is a pass."""
    folded = fold(text).replace("\ufe0f", "")
    if (asked := _word(fold(title).rstrip("?"))) in ("passed", "failed") and folded in _ANSWERS:
        return "passed" if _ANSWERS[folded] == (asked == "passed") else "failed"
    if not plain(folded):
        return "untested"
    if reading := _word(folded):
        return reading
    # "Failed (see BUG-7)" is clear, and "Failed, then passed" is not.
    head, *remark = _BEFORE_A_REMARK.split(folded[:500], maxsplit=1)
    reading = _word(head) or _word(head[1:] if _word(head[0:1]) and not head[0].isalpha() else "")
    others = re.findall(r"\b(?:pass(?:ed)?|fail(?:ed)?|blocked|ok)\b", "".join(remark))
    return reading if all(_word(other) == reading for other in others) else None


def has_remark(text: str) -> bool:
    """Whether a cell says more than its status, as "Failed (see BUG-7)" does."""
    return any(map(plain, _BEFORE_A_REMARK.split(fold(text)[:500], maxsplit=1)[1:]))


def _word(folded: str) -> Reading | None:
    word = plain(folded.strip(_ORNAMENTS)) if len(folded) < 100 else ""
    return next((reading for reading, words in _WORDS.items() if words.fullmatch(word)), None)


def status_columns(columns: Mapping[str, Sequence[str]]) -> list[str]:
    """The titles of the columns that most look like statuses. Give no parameter's or result's.

    One that holds outcomes goes before one that only has the right title.
    """
    ranks = {}
    for title, cells in columns.items():
        readings = [status_of(cell, title) for cell in dict.fromkeys(cells)]
        outcomes = len(readings) - readings.count(None) - readings.count("untested")
        named = says(_TITLE, title) or _word(fold(title).rstrip("?")) in ("passed", "failed")
        # A lone letter may be anything, such as a priority.
        spelt = any(_is_outcome(cell) for cell in set(cells) if cell[1:] or not cell.isascii())
        if not says(_EXPECTED, title) and (named or (spelt and outcomes > readings.count(None))):
            ranks[title] = (_is_ours(title, columns), outcomes > 0, named)
    return [title for title, rank in ranks.items() if rank == max(ranks.values())]


def _is_ours(title: str, titles: Collection[str]) -> bool:
    """A test plan's own column counts even when empty: another may be stale, from the seeds."""
    in_plan = {"Defect", "Comment"} <= {each.rstrip("_") for each in titles}
    return title.rstrip("_") == "Status" and f"{title}_" not in titles and in_plan


def _is_outcome(cell: str) -> bool:
    return status_of(cell) not in (None, "untested")
