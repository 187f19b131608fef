"""The model: parameters, values and constraints. It is immutable and knows no file format."""

from citengine.model.classes import ValueClass
from citengine.model.digest import meaning_digest
from citengine.model.expressions import (
    Constant,
    Expression,
    Operation,
    Operator,
    Reference,
    Value,
    fold,
    label,
)
from citengine.model.system import (
    FREE,
    NOT_APPLICABLE,
    Constraint,
    Model,
    Parameter,
    Quote,
    Relation,
    Result,
    Rule,
)

__all__ = [
    "FREE",
    "NOT_APPLICABLE",
    "Constant",
    "Constraint",
    "Expression",
    "Model",
    "Operation",
    "Operator",
    "Parameter",
    "Quote",
    "Reference",
    "Relation",
    "Result",
    "Rule",
    "Value",
    "ValueClass",
    "fold",
    "label",
    "meaning_digest",
]
