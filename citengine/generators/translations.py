"""A request, as the files that a program reads."""

import csv
import io
import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from itertools import accumulate, chain
from typing import ClassVar, Literal, NamedTuple

from citengine import limits
from citengine.errors import LimitError
from citengine.formats.acts.writer import write_acts
from citengine.formats.ctwedge.writer import write_ctwedge
from citengine.formats.pict.writer import write_pict
from citengine.formats.writing.formulas import Choice
from citengine.generators.choices import Choices, enumerated, fold_condition
from citengine.generators.interface import Request, UnsupportedError
from citengine.model import FREE, Constant, Expression, Model, Operator, Reference, Value, fold

ModelFormat = Literal["ctwedge", "pict", "acts", "cagen", "casa", "medici", "coverwise"]
# Holds if any of its parameters has one of the values in its mask.
Clause = dict[int, int]


class Translation(NamedTuple):
    """The text of each file. `spelling` is the model under the names that the files use."""

    spelling: Model
    model: str
    constraints: str = ""
    seeds: str = ""


def translate(request: Request, to: ModelFormat) -> Translation:
    return _TRANSLATORS[to](request)


def _ctwedge(request: Request) -> Translation:
    """A model in this language goes as its author wrote it, as in the competition.

    No other program knows the word `abstract`, so there such parameters are ordinary ones.
    """
    model = request.model
    is_ours = model.abstract or _is_lowered(model) or any(c.name for c in model.constraints)
    if model.language == "ctwedge" and model.text and not is_ours:
        return Translation(model, model.text, seeds=_seeds(request, model))
    plain = _plain(model)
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


def _is_lowered(model: Model) -> bool:
    """Whether its parameters or constraints mean more than another program would take them to."""
    return any(p.classes or p.when or p.holds_numbers != p.is_numeric for p in model.parameters)


def _plain(model: Model) -> Model:
    """The same tests to cover, under names that any program reads and writes unchanged."""
    if _is_lowered(model):
        return enumerated(model)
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
            name="",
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


def _casa(request: Request) -> Translation:
    """The model's file, and that of its clauses. Values are numbered through the whole model."""
    model = request.model
    firsts, sizes = [0, *accumulate(model.sizes)], model.sizes
    lines = []
    for clause in _clauses(model):
        literals = []
        for parameter, mask in clause.items():
            codes = range(sizes[parameter])
            refused = [f"- {firsts[parameter] + c}" for c in codes if not mask >> c & 1]
            allowed = [f"+ {firsts[parameter] + c}" for c in codes if mask >> c & 1]
            literals += refused if len(refused) == 1 else allowed
        lines.append(f"{len(literals)}\n{' '.join(literals)}")
    return _numbered(request, "", _counted(lines))


def _medici(request: Request) -> Translation:
    """Constraints are in postfix form, with - for "not", * for "and" and + for "or"."""
    firsts = [0, *accumulate(request.model.sizes)]

    def joined(every: bool, parts: Sequence[str]) -> str:
        return " ".join([parts[0], *(f"{part} {'*' if every else '+'}" for part in parts[1:])])

    def leaf(choice: Choice) -> str:
        among = joined(False, [str(firsts[choice.parameter] + code) for code in choice.codes])
        return among if choice.wanted else f"{among} -"

    lines = [fold_condition(each, leaf, joined) for each in Choices(request.model).conditions()]
    return _numbered(request, _counted(lines), "")


def _numbered(request: Request, ending: str, constraints: str) -> Translation:
    sizes, spelling = request.model.sizes, Choices(request.model).spelling
    heading = f"{request.strength}\n{len(sizes)}\n{' '.join(map(str, sizes))}\n"
    return Translation(spelling, heading + ending, constraints, _seeds(request, spelling))


def _counted(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in (len(lines), *lines))


def _clauses(model: Model) -> list[Clause]:
    """Multiplied out, since a helper variable would be one more parameter to cover."""
    whole = [(1 << size) - 1 for size in model.sizes]

    def leaf(choice: Choice) -> list[Clause]:
        mask = sum(1 << code for code in choice.codes)
        mask = mask if choice.wanted else whole[choice.parameter] ^ mask
        return [] if mask == whole[choice.parameter] else [{choice.parameter: mask}]

    def either(left: list[Clause], right: list[Clause]) -> list[Clause]:
        if len(left) * sum(map(len, right)) + len(right) * sum(map(len, left)) > (
            limit := limits.REWRITTEN_COMPARISONS
        ):
            raise LimitError(f"As clauses, a constraint takes more than {limit:,} comparisons.")
        merged = (a | {p: mask | a.get(p, 0) for p, mask in b.items()} for a in left for b in right)
        open_ = (c for c in merged if all(mask != whole[p] for p, mask in c.items()))
        return list({frozenset(clause.items()): clause for clause in open_}.values())

    def combine(every: bool, parts: list[list[Clause]]) -> list[Clause]:
        return list(chain(*parts)) if every else reduce(either, parts)

    conditions = Choices(model).conditions()
    return [clause for each in conditions for clause in fold_condition(each, leaf, combine)]


_TRANSLATORS: dict[ModelFormat, Callable[[Request], Translation]] = {
    "ctwedge": _ctwedge,
    "pict": _pict,
    "acts": _acts,
    "cagen": _cagen,
    "casa": _casa,
    "medici": _medici,
    "coverwise": _coverwise,
}
