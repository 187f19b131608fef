"""What a script asks of a run. The options are the page's own form, turned into JSON fields."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from django import forms
from pydantic import Field, create_model

from citengine import Rename
from citweb.api.bodies import Sent
from citweb.models import Project, Run, RunKind
from citweb.runs import services
from citweb.runs.answers import Answers
from citweb.runs.forms import RunForm
from citweb.web.errors import RequestError

TestId = Annotated[str, Field(pattern="^T[1-9][0-9]{0,14}$")]


def _json_field(field: forms.Field) -> tuple[Any, Any]:
    """Only the options that were sent are used, so none has a default here."""
    kind: Any = str
    bounds: dict[str, Any] = {}
    match field:
        case forms.MultipleChoiceField():
            kind, bounds = list[str], {"fail_fast": True}
        case forms.TypedChoiceField():
            numbers = [number for number, _ in field.choices]  # type: ignore[misc, union-attr]
            kind, bounds = int, {"ge": min(numbers), "le": max(numbers)}
        case forms.ChoiceField():
            kind = Literal[tuple(word for word, _ in field.choices)]  # type: ignore[misc, union-attr]
        case forms.IntegerField():
            kind = float if isinstance(field, forms.FloatField) else int
            bounds = {"ge": field.min_value, "le": field.max_value}
            kind = kind if field.required else kind | None
        case forms.BooleanField():
            kind = bool
    return kind, Field(None, **bounds)


if TYPE_CHECKING:
    RunOptions = Sent
else:
    _fields = {name: _json_field(field) for name, field in RunForm.base_fields.items()}
    RunOptions = create_model("RunOptions", __base__=Sent, **_fields)


class NewName(Sent):
    old: str
    new: str
    parameter: str = Field("", description="For a value: its parameter, by the new name.")


class NewRun(RunOptions):
    kind: Literal["generate", "update", "raise"] = "generate"
    parent: int | None = Field(None, ge=1, description="The run to start from, if not the latest.")
    revision: int | None = Field(
        None, ge=1, lt=2**31, description="Start only if the project is still at this revision."
    )
    renames: list[NewName] = Field([], fail_fast=True)
    remove: list[TestId] = Field([], fail_fast=True, description="Tests of deleted seeds.")


def options_in(asked: NewRun, project: Project, parent: Run | None) -> dict[str, Any]:
    """An update starts from the options that the page would show, and Generate from defaults."""
    sent = asked.model_dump(include=set(RunForm.base_fields), exclude_unset=True)
    if sent.get("time_limit") and sent.setdefault("effort", "timed") != "timed":
        raise RequestError("A time_limit is for the effort “timed”. Leave one of them out.")
    usual = {name: field.initial for name, field in RunForm.base_fields.items()}
    if parent is None:
        return RunForm(usual | sent).options()
    usual |= RunForm.shown(project, parent).initial
    options = services.carrying(parent, RunKind(asked.kind), RunForm(usual | sent).options())
    if sent.get("strength", options["strength"]) != options["strength"]:
        raise RequestError(
            f"An update keeps the strength of run {parent.number}, which is {parent.strength}, "
            "and the kind “raise” adds one. Leave the strength out."
        )
    return options


def answers_in(asked: NewRun, project: Project) -> Answers:
    renames = [Rename(each.old, each.new, each.parameter) for each in asked.renames]
    removals = [int(label[1:]) for label in asked.remove]
    return Answers.given(project, renames, removals, "renames" in asked.model_fields_set)
