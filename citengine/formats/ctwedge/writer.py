"""Any model as CTWedge text. It uses an addition to the language only where the model needs it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from citengine.errors import Span
from citengine.formats.ctwedge.printer import Printer
from citengine.formats.ctwedge.quoting import typed, typed_value, writable
from citengine.formats.interface import Conversion
from citengine.formats.syntax.builder import entries_of
from citengine.formats.syntax.literals import WEIGHTS, value_named
from citengine.formats.writing.notes import Notes
from citengine.model import Model, Parameter, Value, label
from citengine.wording import counted


def write_ctwedge(model: Model) -> Conversion:
    notes = Notes(model, "CTWedge")
    names: set[Value] = set()
    written = [
        _sayable(parameter, _new_name(parameter.name, parameter.span, names, notes), notes)
        for parameter in model.parameters
    ]
    printer = Printer(model.parameters, written, quotes_keywords=bool(model.results))
    sections = {
        "Parameters": [f"{typed(each.name)} : {_domain(each)}" for each in written],
        "Constraints": [f"# {printer.text(each.expression)} #" for each in model.constraints],
        "Relations": [
            f"{_braced([typed(written[member].name) for member in each.parameters])} "
            f"strength {min(each.strength, len(each.parameters))}"
            for each in model.relations
        ],
        "Results": list(_results(model, printer, names, notes)),
    }
    if model.seeds and model.seeds.rows:
        seeds = counted(len(model.seeds.rows), "seed")
        notes.warn(f"CTWedge has no place for the model's {seeds}. Keep seeds in a table.", None)
    blocks = ([f"{title}:", *(f"  {x}" for x in body)] for title, body in sections.items() if body)
    return notes.with_text([[f"Model {_title(model.name)}"], *blocks])


def _title(name: str) -> str:
    word = re.sub(r"\W+", "_", name.strip()) or "Untitled"
    return f"_{word}" if word[0].isdigit() or typed(word) != word else word


def _new_name(name: str, span: Span, taken: set[Value], notes: Notes) -> str:
    text = writable(name) if name.strip() else "_"
    while text in taken:
        text += "_"
    taken.add(text)
    return _noted(name, text, span, notes)


def _noted(old: str, new: str, span: Span, notes: Notes) -> str:
    if new != old:
        notes.warn(f"CTWedge cannot say {old!r} here, so it is written as {new!r}.", span)
    return new


def _sayable(parameter: Parameter, name: str, notes: Notes) -> Parameter:
    """The parameter as it will read back."""
    span = parameter.span
    values = list(parameter.values)
    if parameter.is_numeric and "." not in "".join(parameter.labels):
        # Without a point, a decimal would read back as an integer, and divide like one.
        values = [Decimal(f"{v:f}.0") if isinstance(v, Decimal) else v for v in values]
    taken = {form for v in values if not isinstance(v, str) for form in (v, label(v))}
    for code, value in enumerate(values):
        if isinstance(value, str):
            text = writable(value)
            while text in taken or value_named(text, quoted=True) in taken:
                text += "_"
            values[code] = value_named(_noted(value, text, span, notes), quoted=True)
            taken.add(text)
    aliases = []
    for given in parameter.aliases:
        aliases.append(kept := list[str]())
        for alias in given:
            if (text := writable(alias)) in taken:
                notes.warn(f"The alias {alias!r} is left out: it already names a value.", span)
            else:
                taken.add(text)
                kept.append(_noted(alias, text, span, notes))
    weights = tuple(min(max(weight, WEIGHTS[0]), WEIGHTS[-1]) for weight in parameter.weights)
    if weights != parameter.weights:
        notes.warn(f"The weights of '{name}' are brought within 1 to {WEIGHTS[-1]:,}.", span)
    changes = {"values": tuple(values), "weights": weights, "aliases": tuple(map(tuple, aliases))}
    return replace(parameter, name=name, **changes)  # type: ignore[arg-type]


def _domain(parameter: Parameter) -> str:
    values = parameter.values
    entries = [
        "~" * entry.negative
        + " | ".join([typed_value(value), *map(typed, entry.aliases)])
        + (f" ({entry.weight})" if entry.weight > 1 else "")
        for value, entry in zip(values, entries_of(parameter), strict=True)
    ]
    if entries == list(map(typed_value, values)):
        if parameter.is_boolean and not values[0]:
            return "Boolean"
        integers = [value for value in values if type(value) is int]
        steps = {b - a for a, b in pairwise(integers)}
        if len(integers) == len(values) > 2 and len(steps) == 1 and (step := min(steps)) > 0:
            return f"[{values[0]} .. {values[-1]}]" + (f" step {step}" if step > 1 else "")
    return _braced(entries)


def _braced(entries: list[str]) -> str:
    return f"{{ {', '.join(entries)} }}"


def _results(model: Model, printer: Printer, names: set[Value], notes: Notes) -> Iterator[str]:
    for result in model.results:
        if not result.rules:
            notes.warn(f"The result '{result.name}' is left out: it has no rules.", result.span)
            continue
        yield f"{printer.word(_new_name(result.name, result.span, names, notes))}:"
        for rule in result.rules:
            value = printer.value(
                _noted(rule.value, writable(rule.value), rule.span, notes)
                if isinstance(rule.value, str)
                else rule.value
            )
            if rule.condition:
                yield f"  if {printer.text(rule.condition.expression)} then {value}"
            else:
                yield f"  otherwise {value}"
