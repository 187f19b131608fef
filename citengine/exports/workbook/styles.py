"""How cells look. Each origin has its own font style, so that colour is never the only sign."""

from dataclasses import dataclass, replace
from typing import Any

from openpyxl.styles import Alignment, Border, Font, PatternFill, Side

from citengine.analysis.coverage.matrix import PairState
from citengine.suites.suite import Origin

_SHORT = Alignment(horizontal="left", vertical="top")
_LONG = Alignment(horizontal="left", vertical="top", wrap_text=True)


def _font(name: str = "Calibri", size: int = 11, **traits: Any) -> Font:
    return Font(name=name, size=size, **traits)


def _fill(colour: str) -> PatternFill:
    return PatternFill("solid", fgColor=colour)


@dataclass(frozen=True, eq=False)
class Style:
    font: Font
    fill: PatternFill | None = None
    alignment: Alignment | None = None
    border: Border | None = None
    number_format: str = "General"


PLAIN = Style(_font(), alignment=_SHORT)
HEADER = Style(_font(bold=True, color="FFFFFFFF"), _fill("FF27364B"), _SHORT)
SECTION = Style(_font(bold=True), alignment=_SHORT, border=Border(bottom=Side("thin")))
PROSE = Style(_font(), alignment=_LONG)
FIGURE = Style(_font(), alignment=_SHORT, number_format="#,##0")
CODE = Style(_font(name="Consolas", size=10))
TITLE = Style(_font(size=13, bold=True))
REMARK = Style(_font(color="FF606979"))
WARNING = Style(_font(bold=True, color="FF935600"))
COUNT = Style(_font(), number_format="#,##0")
SHARE = Style(_font(), number_format="0.0%")
FIGURE_HEADER = replace(HEADER, alignment=Alignment(horizontal="right"))
UPRIGHT_HEADER = replace(HEADER, alignment=Alignment(horizontal="center", text_rotation=90))

_GAP = Side("thin", color="FFFFFFFF")


def _tile(colour: str, **traits: Any) -> Style:
    border = Border(_GAP, _GAP, _GAP, _GAP)
    return Style(_font(**traits), _fill(colour), Alignment(horizontal="center"), border)


PAIRS = {
    PairState.SEED: _tile("FFDCE9F9", bold=True),
    PairState.COVERED: _tile("FFE4F3E1"),
    PairState.MISSING: _tile("FFFBD5D7", bold=True, color="FFA81E25"),
    PairState.INFEASIBLE: _tile("FFF1F2F4", color="FF606979"),
}
ALL_COVERED = replace(PAIRS[PairState.COVERED], number_format="0%")
SOME_MISSING = replace(_tile("FFFFE3B3", bold=True), number_format="0.0%")

ORIGINS = {
    Origin.SEED: Style(_font(bold=True), _fill("FFDCE9F9"), _SHORT),
    Origin.FILLED: Style(_font(italic=True), _fill("FFE4F3E1"), _SHORT),
    Origin.REPAIRED: Style(_font(bold=True, underline="single"), _fill("FFFFE3B3"), _SHORT),
    Origin.GENERATED: PLAIN,
}
_RED = Side("thin", color="FFA81E25")
_BOX = Border(_RED, _RED, _RED, _RED)
NEGATIVES = {origin: replace(style, border=_BOX) for origin, style in ORIGINS.items()}
