"""The model: parameters, values and constraints. It is immutable and knows no file format."""

from citengine.model.expressions import Constant, Expression, Operation, Operator, Reference, fold
from citengine.model.system import (
    FREE,
    Constraint,
    Language,
    Model,
    Parameter,
    Quote,
    Relation,
    Result,
    Rule,
)
from citengine.model.values import Value, label

__all__ = [
    "FREE",
    "Constant",
    "Constraint",
    "Expression",
    "Language",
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
    "fold",
    "label",
]
