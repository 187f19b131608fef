"""A CTWedge model as a form shows it, and edits that change its text in place.

Both work on a text that has errors. docs/form.md lists the operations.
"""

from citengine.editing.conditions import Clause, Condition
from citengine.editing.constraints import (
    Forbid,
    RemoveConstraint,
    RemoveGroup,
    SetConstraint,
    SetGroup,
)
from citengine.editing.description import Description, describe, read_condition, write_condition
from citengine.editing.operations import Change, Edit, Operation, edit, operation_from
from citengine.editing.parameters import (
    AddParameters,
    MoveParameter,
    NewParameter,
    RenameParameter,
    SetWhen,
)
from citengine.editing.removal import (
    ClearValues,
    InUseError,
    RemoveParameter,
    RemoveResult,
    RemoveValue,
)
from citengine.editing.results import (
    AddResult,
    MoveRule,
    OrderRules,
    RemoveRule,
    RenameResult,
    SetRule,
)
from citengine.editing.spelling import EditError
from citengine.editing.values import AddValues, SetBoolean, SetRange, SetValue, StandsFor

__all__ = [
    "AddParameters",
    "AddResult",
    "AddValues",
    "Change",
    "Clause",
    "ClearValues",
    "Condition",
    "Description",
    "Edit",
    "EditError",
    "Forbid",
    "InUseError",
    "MoveParameter",
    "MoveRule",
    "NewParameter",
    "Operation",
    "OrderRules",
    "RemoveConstraint",
    "RemoveGroup",
    "RemoveParameter",
    "RemoveResult",
    "RemoveRule",
    "RemoveValue",
    "RenameParameter",
    "RenameResult",
    "SetBoolean",
    "SetConstraint",
    "SetGroup",
    "SetRange",
    "SetRule",
    "SetValue",
    "SetWhen",
    "StandsFor",
    "describe",
    "edit",
    "operation_from",
    "read_condition",
    "write_condition",
]
