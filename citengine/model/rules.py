"""The conditions that a result's rules imply."""

from collections import defaultdict
from collections.abc import Sequence

from citengine.errors import Span
from citengine.model.expressions import Expression, Operator, joined
from citengine.model.system import Rule
from citengine.model.values import label


def disagreement(rules: Sequence[Rule], span: Span) -> Expression:
    """When rules that expect different values apply. Halving keeps it near the rules' own size."""
    by_value = defaultdict(list)
    for rule in rules:
        if rule.condition:
            by_value[label(rule.value)].append(rule.condition.expression)
    level, clashes = [joined(Operator.OR, each, span) for each in by_value.values()], []
    while len(level) > 1:
        pairs = [level[start : start + 2] for start in range(0, len(level), 2)]
        clashes += [joined(Operator.AND, pair, span) for pair in pairs if len(pair) == 2]
        level = [joined(Operator.OR, pair, span) for pair in pairs]
    return joined(Operator.OR, clashes, span)
