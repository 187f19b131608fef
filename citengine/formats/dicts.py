"""Models from Python's own dicts and lists."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from decimal import Decimal
from itertools import islice
from typing import TypeVar

from citengine import limits
from citengine.errors import LimitError, ModelError, Problem, Span
from citengine.formats.ctwedge.classes import check_apart
from citengine.formats.ctwedge.reader import with_constraints, with_whens
from citengine.formats.ctwedge.writer import write_ctwedge
from citengine.formats.syntax.literals import number
from citengine.formats.syntax.terms import Scope
from citengine.formats.syntax.tokens import StatementError, Token, TooLargeError
from citengine.model import Model, Parameter, Value, ValueClass, label

T = TypeVar("T")


def build_model(
    parameters: Mapping[str, Iterable[Value | float | Mapping[str, Iterable[Value | float]]]],
    constraints: Iterable[str] = (),
    *,
    when: Mapping[str, str] | None = None,
) -> Model:
    """A model from each parameter's values, and conditions such as `"os = Mac => !touch"`.

    Text, integers, Booleans and decimals keep their types, and a float becomes a decimal.
    A dict among the values holds classes, as in `{"young": range(17, 25)}`. `when` has the
    conditions of the parameters that do not always apply.
    """
    limits.check_variables()
    if not isinstance(parameters, Mapping) or not parameters:
        raise ModelError("The parameters must be a dict, such as {'browser': ['Chrome', 'Edge']}.")
    scope = Scope()
    try:
        for name, values in parameters.items():
            scope.declare(name, _parameter(name, values))
    except TooLargeError as error:
        raise LimitError(Problem(str(error), "parameters", error.span)) from None
    except StatementError as error:
        raise ModelError(str(error)) from None
    model = Model("", scope.parameters)
    if when is not None:
        if not isinstance(when, Mapping) or {*map(type, (*when, *when.values()))} - {str}:
            raise ModelError(
                "`when` must be a dict of conditions, such as {'fault': 'claims > 0'}."
            )
        model = with_whens(model, when, "when")
    model = constrained(model, constraints)
    return replace(model, text=write_ctwedge(model).text)


def constrained(model: Model, constraints: Iterable[str]) -> Model:
    """In messages, each constraint is a line of the source `constraints`."""
    is_list = isinstance(constraints, Iterable) and not isinstance(constraints, str)
    conditions = list(constraints) if is_list else []
    if not is_list or not all(isinstance(condition, str) for condition in conditions):
        raise ModelError("The constraints must be a list of strings, such as ['a => b'].")
    return with_constraints(model, conditions, "constraints") if conditions else model


def listed_values(name: str, values: Iterable[T]) -> list[T]:
    if isinstance(values, set | frozenset):
        raise ModelError(f"The values of '{name}' are a set, which has no order. Use a list.")
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise ModelError(f"The values of '{name}' must be a list, not {type(values).__name__}.")
    found = list(islice(values, limits.VALUES + 1))
    if not found:
        raise ModelError(f"'{name}' needs at least one value.")
    if len(found) > limits.VALUES:
        raise LimitError(f"'{name}' has more than the limit of {limits.VALUES:,} values.")
    return found


def as_value(given: object) -> Value | None:
    """The value that a model can hold for this object, if there is one."""
    if isinstance(given, float):
        return Decimal(str(given)) if _fits(Decimal(str(given))) else None
    if type(given) is str or type(given) is bool:
        return given
    if type(given) is int or type(given) is Decimal:
        return given if _fits(Decimal(given)) else None
    return None


def _fits(number: Decimal) -> bool:
    exponent = number.as_tuple().exponent
    return (
        isinstance(exponent, int) and max(number.adjusted() + 1, -exponent) <= limits.INTEGER_DIGITS
    )


def _parameter(name: str, given: Iterable[object]) -> Parameter:
    if not isinstance(name, str) or not name.strip():
        raise ModelError(f"A parameter's name must be text that is not blank, not {name!r}.")
    entries: list[tuple[Value, ValueClass | None]] = []
    for each in listed_values(name, given):
        if isinstance(each, Mapping) and each:
            entries += [(title, _class(name, title, members)) for title, members in each.items()]
        else:
            entries.append((_value(name, each), None))
    values, classes = zip(*entries, strict=True)
    if bool in map(type, values) and list(map(type, values)) != [bool, bool]:
        raise ModelError(
            f"'{name}' must have both True and False and nothing else, or neither. "
            "Write them as text instead."
        )
    seen: set[Value] = set()
    for value in values:
        if value in seen or label(value) in seen:
            raise ModelError(f"'{name}' has the value {label(value)} twice.")
        seen |= {value, label(value)}
    if not any(classes):
        return Parameter(name, values, Span.at(1))
    check_apart({v: (Token("WORD", label(v), Span.at(1)), found) for v, found in entries})
    return Parameter(name, values, Span.at(1), classes=classes)


def _class(name: str, title: object, given: Iterable[object]) -> ValueClass:
    if not isinstance(title, str) or not title.strip() or number(title) is not None:
        raise ModelError(f"A class of '{name}' needs a name that is text, not {title!r}.")
    if isinstance(given, range) and given and given.step == 1:
        return ValueClass((_value(name, given[0]), _value(name, given[-1])), is_range=True)
    members = tuple(_value(title, each) for each in listed_values(title, given))
    if bool in map(type, members) or len(set(map(label, set(members)))) < len(members):
        raise ModelError(f"The members of '{title}' must be different numbers or texts.")
    return ValueClass(members)


def _value(name: str, given: object) -> Value:
    if (value := as_value(given)) is None:
        raise ModelError(
            f"'{name}' has a value of type {type(given).__name__} that a model cannot hold. "
            f"Use text, Booleans, or finite numbers of up to {limits.INTEGER_DIGITS} digits."
        )
    return value
