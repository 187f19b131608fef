"""`verify --fail-under`: the coverage that is enough to pass."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import Annotated

import typer

from citengine.analysis.coverage.curve import percent_of
from citengine.analysis.report import Report
from citengine.errors import OptionError
from citengine.wording import counted

_PERCENT = re.compile(r"([0-9]{1,3}(?:[.,][0-9]{1,20})?)\s*(%?)")


def _percent(text: str) -> Decimal:
    found = _PERCENT.fullmatch(text.strip())
    if not found or (percent := Decimal(found[1].replace(",", "."))) > 100:
        raise OptionError(f"--fail-under takes a percentage from 0 to 100, and not '{text}'.")
    # Taken as it stands, 0.9 would let almost any suite through.
    if 0 < percent < 1 and not found[2]:
        meant = f"{(percent * 100).normalize():f}"
        raise OptionError(f"--fail-under takes a percentage. Write {meant}, or else {percent}%.")
    return percent


FailUnder = Annotated[
    Decimal | None,
    typer.Option(
        metavar="PERCENT", parser=_percent, help="The coverage that is enough.", show_default="100"
    ),
]


def passes(report: Report, least: Decimal | None) -> bool:
    share = Fraction(100 if least is None else least) / 100
    return report.valid and report.covered >= share * report.feasible


def gate_line(report: Report, least: Decimal) -> str:
    if not report.valid:
        return f"Failed, whatever the coverage: {counted(report.invalid, 'invalid test')}."
    covered = percent_of(report.covered, report.feasible)
    verdict = "Passed" if passes(report, least) else "Failed"
    return f"{verdict}: the tests cover {covered:g}%, and need {least}%."
