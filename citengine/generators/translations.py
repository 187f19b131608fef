"""A request, as the files that a program reads."""

import csv
import io
import json
from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar, Literal, NamedTuple

from citengine.formats.acts.writer import write_acts
from citengine.formats.ctwedge.writer import write_ctwedge
from citengine.formats.pict.writer import write_pict
from citengine.generators.choices import Choices
from citengine.generators.interface import Request, UnsupportedError
from citengine.generators.numbered import write_casa, write_medici
from citengine.model import FREE, Constant, Expression, Model, Operator, Reference, Value, fold

ModelFormat = Literal["ctwedge", "pict", "acts", "cagen", "casa", "medici", "coverwise"]


class Translation(NamedTuple):
    """The text of each file. `spelling` is the model under the names that the files use."""

    spelling: Model
    model: str
    constraints: str = ""
    seeds: str = ""


def translate(request: Request, to: ModelFormat) -> Translation:
    return _TRANSLATORS[to](request)


def _ctwedge(request: Request) -> Translation:
    """A model in this language goes as its author wrote it, as in the competition."""
    if request.model.language == "ctwedge" and request.model.text:
        return Translation(request.model, request.model.text, seeds=_seeds(request, request.model))
    plain = _plain(request.model)
    return Translation(plain, write_ctwedge(plain)[0], seeds=_seeds(request, plain))


def _pict(request: Request) -> Translation:
    plain = _plain(request.model)
    return Translation(plain, write_pict(plain)[0], seeds=_seeds(request, plain, "\t", "", "~"))


def _acts(request: Request) -> Translation:
    plain = _plain(request.model)
    seeds = _seeds(request, plain)
    test_set = f"\n[Test Set]\n{seeds}" if request.seed_codes else ""
    return Translation(plain, write_acts(plain)[0] + test_set, seeds=seeds)


def _cagen(request: Request) -> Translation:
    """ACTS's format, with enumerations alone and no arithmetic."""
    dialect = Choices(request.model, quote='"')
    lines = ["[System]", "Name: Plain", "", "[Parameter]"]
    lines += [f"{p.name}(enum): {', '.join(p.labels)}" for p in dialect.spelling.parameters]
    lines += ["", "[Constraint]", *map(dialect.text, dialect.conditions()), ""]
    return Translation(dialect.spelling, "\n".join(lines), seeds=_seeds(request, dialect.spelling))


def _casa(request: Request) -> Translation:
    spelling = Choices(request.model).spelling
    files = write_casa(request.model, request.strength)
    return Translation(spelling, *files, seeds=_seeds(request, spelling))


def _medici(request: Request) -> Translation:
    spelling = Choices(request.model).spelling
    text = write_medici(request.model, request.strength)
    return Translation(spelling, text, seeds=_seeds(request, spelling))


class _Words(Choices):
    signs: ClassVar = {Operator.AND: "AND", Operator.OR: "OR"}


def _coverwise(request: Request) -> Translation:
    if any(FREE in seed for seed in request.seed_codes):
        raise UnsupportedError("coverwise does not support seeds with empty cells.")
    dialect = _Words(request.model)
    document = {
        "parameters": [{"name": p.name, "values": p.labels} for p in dialect.spelling.parameters],
        "constraints": list(map(dialect.text, dialect.conditions())),
        "strength": request.strength,
        "seed": request.options.random_seed % 2**31,
        "seeds": replace(request, model=dialect.spelling).seeds,
    }
    return Translation(dialect.spelling, json.dumps(document))


_TRANSLATORS: dict[ModelFormat, Callable[[Request], Translation]] = {
    "ctwedge": _ctwedge,
    "pict": _pict,
    "acts": _acts,
    "cagen": _cagen,
    "casa": _casa,
    "medici": _medici,
    "coverwise": _coverwise,
}


def _plain(model: Model) -> Model:
    """The same tests to cover, under names that any program reads and writes unchanged."""
    words: dict[str, str] = {}

    def plain(value: Value) -> Value:
        return words.setdefault(value, f"v{len(words)}") if isinstance(value, str) else value

    def leaf(node: Constant | Reference) -> Expression:
        return replace(node, value=plain(node.value)) if isinstance(node, Constant) else node

    parameters = tuple(
        replace(parameter, name=f"p{index}", values=tuple(map(plain, parameter.values)), aliases=())
        for index, parameter in enumerate(model.parameters)
    )
    constraints = tuple(
        replace(
            constraint,
            expression=fold(
                constraint.expression, leaf, lambda node, new: replace(node, operands=tuple(new))
            ),
        )
        for constraint in model.constraints
    )
    return Model("Plain", parameters, constraints, source=model.source, relations=model.relations)


def _seeds(
    request: Request, spelling: Model, between: str = ",", free: str = "*", negative: str = ""
) -> str:
    # FREE indexes the last entry.
    cells = [
        [*(negative * (code in p.negatives) + text for code, text in enumerate(p.labels)), free]
        for p in spelling.parameters
    ]
    rows = ([cells[p][code] for p, code in enumerate(seed)] for seed in request.seed_codes)
    text = io.StringIO()
    csv.writer(text, delimiter=between, lineterminator="\n").writerows([spelling.names, *rows])
    return text.getvalue()
