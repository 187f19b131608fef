"""The words that testers put on their tables. Each pattern is for the whole of `plain(text)`."""

import re
from collections.abc import Sequence
from itertools import pairwise

from citengine.formats.tables.spelling import fold

# Headers of columns that tell about a test, and are no part of it.
ABOUT_A_TEST = re.compile(
    r"#|no|# ?(tc|test|case|id)|(test ?|tc ?)?(case ?)?id|test ?cases?|s(l|r|erial)? ?no"
    r"|(test ?case|test|tc|case) ?(#|no|nr|number|name|title|description)|pairings"
    r"|description|notes?|comments?|remarks?|(test )?steps to \w+|test steps|(executed|tested) by"
    r"|(expected|actual)( (results?|outcomes?|outputs?|behaviou?r|values?))?"
    r"|(test )?(results?|outcomes?|verdict)|pass(ed)? ?(or|/) ?fail(ed)?"
    r"|no п/п|((ожидаемый|фактический) )?результат|комментари[ий]|примечани[ея]"
    r"|(erwartetes )?ergebnis|bemerkung(en)?|期待(結果|値)|結果|備考"
)
# These may as well name a parameter, so the cells decide.
MAYBE_ABOUT_A_TEST = re.compile(r"title|name|summary|scenario|test|case|tc|nr|key|row|steps")
VERDICT = re.compile(r"pass(ed)?|fail(ed)?|blocked|skipped|not run|ok")
TOTAL = re.compile(r"(grand |sub ?)?totals?|sum|summe|gesamt|итого|всего|合計")

# The headers of a table that lists parameters down the side.
NAMES = re.compile(
    r"((input|test) )?(param(eter|ètre)?|fa[ck]tor|variable|field|attribute|characteristic)s?"
    r"( name)?|параметры?|因子|パラメータ"
)
VALUES = re.compile(
    r"((possible|test|valid) )?(value|level|option|choice)s?( ?\d+)?"
    r"|(werte?|valeurs?|значени[ея]|水準|値)( ?\d+)?"
)
GROUP = re.compile(r"group|category|area|section|screen")

# The two halves of a decision table.
CONDITIONS = re.compile(r"(input )?conditions?|inputs?|causes?|bedingungen|услови[ея]|条件")
ACTIONS = re.compile(
    r"(expected )?(actions?|outputs?|effects?|results?|outcomes?)( ?/ ?\w+)?"
    r"|aktionen|действи[ея]|(ожидаемый )?результаты?|動作|期待(結果|値)"
)
TEST_PREFIX = re.compile(
    r"(t|tc|test ?case|test|case|r|rule|scenario|regel|тест|тест кейс|правило|ケース)? ?(#|no)?"
)
MARKS = frozenset("xXхХ×✓✔☑●○◯〇•*+yY1")  # noqa: RUF001
DASHES = frozenset("-–—−")

COVER_SHEET = re.compile(r"cover( page| sheet)?|read ?me|(revision |change )?(history|log)|表紙")
ABOUT_A_DOCUMENT = re.compile(
    r"project( name)?|document|title|author|owner|date|version|revision|stat(e|us)|changes?"
    r"|(created|prepared|reviewed|approved)( by| on)?|sheet|contents?"
)
TABLE_SHEET = re.compile(r"tests?( ?cases?)?|seeds|values|parameters|factors|pairwise")

_NUMBERED = re.compile(r"(\D*)([0-9]{1,9})\.?")


def plain(text: str) -> str:
    return " ".join(re.split(r"[\s_.:-]+", fold(text))).strip()


def says(pattern: re.Pattern[str], text: str) -> bool:
    return len(text) < 100 and bool(pattern.fullmatch(plain(text)))


def numbered(text: str) -> tuple[str, int] | None:
    """`TC-7` is the prefix `TC-` and 7."""
    match = _NUMBERED.fullmatch(text)
    return (match[1], int(match[2])) if match else None


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells run like TC-1, TC-2, TC-3."""
    return len(cells) > 1 and all(
        a and b and b == (a[0], a[1] + 1) for a, b in pairwise(map(numbered, cells))
    )
