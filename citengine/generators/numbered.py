"""The models of CASA and Medici, in which the values are numbered through the whole model."""

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate, chain

from citengine import limits
from citengine.errors import LimitError
from citengine.formats.foreign.formulas import Choice
from citengine.generators.choices import Choices, fold_condition
from citengine.model import Model

# Holds if any of its parameters has one of the values in its mask.
Clause = dict[int, int]


def write_casa(model: Model, strength: int) -> tuple[str, str]:
    """The model's file, and the file of its constraints as clauses."""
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
    return _heading(model, strength), _counted(lines)


def write_medici(model: Model, strength: int) -> str:
    """Constraints are in postfix form, with - for "not", * for "and" and + for "or"."""
    firsts = [0, *accumulate(model.sizes)]

    def joined(every: bool, parts: Sequence[str]) -> str:
        return " ".join([parts[0], *(f"{part} {'*' if every else '+'}" for part in parts[1:])])

    def leaf(choice: Choice) -> str:
        among = joined(False, [str(firsts[choice.parameter] + code) for code in choice.codes])
        return among if choice.wanted else f"{among} -"

    lines = [fold_condition(each, leaf, joined) for each in Choices(model).conditions()]
    return _heading(model, strength) + _counted(lines)


def _heading(model: Model, strength: int) -> str:
    return f"{strength}\n{len(model.sizes)}\n{' '.join(map(str, model.sizes))}\n"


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
