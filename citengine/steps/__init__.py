"""Step templates: what a person does to execute a test. A template is text, and runs no code."""

from citengine.steps.filling import check_steps, fill_steps, parameters_left_out, suggest_steps
from citengine.steps.placeholders import placeholder
from citengine.steps.template import Step, Template, find_steps, load_steps, parse_steps

__all__ = [
    "Step",
    "Template",
    "check_steps",
    "fill_steps",
    "find_steps",
    "load_steps",
    "parameters_left_out",
    "parse_steps",
    "placeholder",
    "suggest_steps",
]
