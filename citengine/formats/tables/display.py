"""What a spreadsheet shows for a number or a date in a given format, and what else it may mean."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal

from citengine.formats.tables.cells import Shown, cell_text

_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|y+|m+|d+|h+|s+|.', re.IGNORECASE | re.DOTALL
)
# Conditions, exponents and fractions. Such a cell gives its plain number.
_UNSUPPORTED = re.compile(r"\[[<>=]|[0#]e[+-]|\?/", re.IGNORECASE)
_LONGEST_FORMAT = 255
_DIGITS = frozenset("0#?")
_WIDE = Context(prec=1_000, rounding=ROUND_HALF_UP)
# Excel shows these in the reader's own way, which the file does not hold.
_LOCAL_DATES = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd hh:mm"}
_DATES = ("m/d/yyyy", "mm/dd/yyyy", "d/m/yyyy", "dd/mm/yyyy", "dd.mm.yyyy", "d.m.yyyy", "yyyy/m/d")
_TIMES = ("h:mm", "hh:mm", "h:mm:ss", "h:mm AM/PM")
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"

Moment = date | time | timedelta


def shown(value: object, number_format: str) -> str:
    plain = cell_text(value)
    if len(number_format) > _LONGEST_FORMAT or isinstance(value, bool):
        return plain
    if isinstance(value, Moment):
        whole = isinstance(value, datetime) and value.time() == time()
        exact = isinstance(value, time) and not value.second
        others = [_moment(value, form) for form in (_DATES if whole else _TIMES if exact else ())]
        spellings = [_moment(value, _LOCAL_DATES.get(number_format, number_format)), plain, *others]
    elif isinstance(value, int | float) and not _UNSUPPORTED.search(number_format):
        # Digits that the format hides are kept, or 1.2 and 1.4 would both be the value 1.
        number = Decimal(plain)
        spellings = [_number(number, number_format, False), plain]
        spellings.append(_number(number, number_format, True))
        if "%" in number_format:
            spellings.append(_number(number, "0%", False))
        if re.fullmatch(r"-?[0-9,]+(\.[0-9]+)?", spellings[0]):
            spellings[0] = spellings[0].replace(",", "")
    else:
        return plain
    if not spellings[0] or set(spellings) == {plain}:
        return plain
    cell = Shown(spellings[0])
    cell.spellings = tuple(spellings)
    return cell


def _sections(number_format: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(number_format):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _literal(token: str) -> str:
    """Padding shows as a space, and of what is in brackets only a currency sign shows."""
    if len(token) == 1:
        return token
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    return {'"': token[1:-1], "\\": token[1:], "_": " ", "*": "", "[": ""}.get(token[0], token)


def _number(number: Decimal, number_format: str, rounded: bool) -> str:
    sections = _sections(number_format)
    # A zero that shows as a dash is still the value 0.
    own = number < 0 and len(sections) > 1 and "-" in "".join(sections[1])
    tokens, sign = sections[own], "-" * (number < 0 and not own)
    if not number.is_finite():
        return ""
    slots = [at for at, token in enumerate(tokens) if token in _DIGITS]
    if not slots:
        tokens = sections[2] if number == 0 and sections[2:] else tokens
        general = sign + f"{abs(number):f}"
        texts = (general if t.lower() in ("general", "@") else _literal(t) for t in tokens)
        return "".join(texts).strip()
    if tokens[slots[-1] + 1 : slots[-1] + 2] == [","]:  # It counts in thousands.
        return ""
    point = tokens.index(".") if "." in tokens[: slots[-1]] else slots[-1] + 1
    before, after = [at for at in slots if at < point], [at for at in slots if at > point]
    amount = _WIDE.multiply(abs(number), 100 ** tokens.count("%"))
    if rounded:
        amount = _WIDE.quantize(amount, Decimal(1).scaleb(-len(after)))
    whole, _, fraction = f"{amount:f}".partition(".")
    whole = whole.lstrip("0").zfill(max(1, sum(tokens[at] == "0" for at in before)))
    fraction = fraction.rstrip("0").ljust(sum(tokens[at] == "0" for at in after), "0")

    parts = [
        "" if at in slots or (at == point and after) else _literal(t) for at, t in enumerate(tokens)
    ]
    if "," in tokens[slots[0] : point]:
        parts[slots[0] : point] = [""] * (point - slots[0])
        whole = f"{int(whole):,}"
    # Digits fill their slots from the right, and the first slot takes all that are left.
    for at in reversed(before[1:]):
        whole, parts[at] = whole[:-1], whole[-1:]
    parts[slots[0]] = whole
    parts[slots[-1]] += f".{fraction}" if fraction else ""
    return sign + " ".join("".join(parts).split())


def _moment(value: Moment, number_format: str) -> str:
    elapsed = timedelta()
    if isinstance(value, timedelta):
        if value < elapsed:
            return ""
        elapsed, value = value, datetime.min + value % timedelta(days=1)
    elif isinstance(value, time):
        value = datetime.combine(date.min, value)
    elif not isinstance(value, datetime):
        value = datetime.combine(value, time())
    tokens = _sections(number_format)[0]
    codes = [token.lower() for token in tokens]
    hour = (value.hour - 1) % 12 + 1 if "am/pm" in codes else value.hour
    month, day = _MONTHS.split()[value.month - 1], _DAYS.split()[value.weekday()]
    seconds = int(elapsed.total_seconds())
    fixed = {"mmm": month[:3], "mmmm": month, "ddd": day[:3], "dddd": day}
    fixed |= {"yy": f"{value.year % 100:02}", "yyyy": str(value.year)}
    fixed["am/pm"] = "AM" if value.hour < 12 else "PM"
    numbers = {"d": value.day, "m": value.month, "h": hour, "s": value.second}
    numbers |= {"[h": seconds // 3600, "[m": seconds // 60, "[s": seconds}
    units = [
        code.strip("[]")[:1] if re.fullmatch(r"\[?[ymdhs]+\]?", code) else "" for code in codes
    ]
    order = [*filter(None, units)]
    parts, seen = [], 0
    for token, code, unit in zip(tokens, codes, units, strict=True):
        seen += bool(unit)
        number = numbers.get(code[:2] if code[0] == "[" else unit)
        # Beside hours or seconds, an m is minutes.
        if code in ("m", "mm") and (
            order[seen - 2 : seen - 1] == ["h"] or order[seen:][:1] == ["s"]
        ):
            number = value.minute
        if code in fixed:
            parts.append(fixed[code])
        elif unit and number is not None:
            parts.append(str(number).zfill(len(code.strip("[]"))))
        elif unit or code == "0":
            return ""
        else:
            parts.append(_literal(token))
    return "".join(parts).strip()
