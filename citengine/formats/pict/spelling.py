"""Names and values that PICT can read. It has no quotes, so some characters must go."""

import math
import re

from citengine.formats.foreign.report import Report
from citengine.formats.pict.values import Keys
from citengine.model import Parameter

_CONTROLS = r"\x00-\x1f\x7f\x85\u2028\u2029\ufeff"
_NOT_IN_NAMES = re.compile(rf"[:,}}{_CONTROLS}]|@(?=\s*(?:[-+.\d]|inf|nan))", re.IGNORECASE)
# What PICT, or the reader here, takes for the start of something other than a parameter.
_OTHER_LINES = re.compile(
    r"[#$({\[:]|(?:NOT|[\s(])*+(?:\[|IS(?:NEGA|POSI)TIVE\s*\()|IF.*(?:\[|IS(?:NEGA|POSI)TIVE)"
    r"|NOT[\s(]*+IF|MODEL\b[^:]*(?://|PARAMETERS\s*:)",
    re.IGNORECASE | re.DOTALL,
)


def legal_name(name: str, values: str = "") -> str:
    name = _NOT_IN_NAMES.sub("_", name.strip())
    return f"_{name}" if _OTHER_LINES.match(f"{name}: {values}") else name


def legal_alias(alias: str) -> str:
    return re.sub(rf"[,|{_CONTROLS}]", "_", alias.strip())


def spell_values(parameter: Parameter, compared: bool, report: Report) -> list[str]:
    """If a constraint compares the parameter, PICT must be able to tell its values apart."""
    labels, spans = parameter.labels, [parameter.span] * len(parameter.labels)
    if not compared:
        return report.respelled(labels, spans, _legal_value)
    plain = list(map(_legal_value, labels))
    keys = Keys(plain)
    distinct = keys.numeric and len(keys.codes) == len(labels)
    as_numbers = distinct and all(math.isfinite(float(key)) for key in keys.by_code)
    # PICT types a parameter once with its negative values and once without. One value that is no
    # number makes it text both times.
    valid = [text for code, text in enumerate(plain) if code not in parameter.negatives]
    marked = valid[-1] if Keys(valid).numeric and not as_numbers else None

    def legal(text: str) -> str:
        return _legal_value(text) + "_" * (_legal_value(text) == marked)

    return report.respelled(labels, spans, legal, str.upper)


def _legal_value(text: str) -> str:
    return re.sub("^~", "_", legal_alias(text))
