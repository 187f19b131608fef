"""Checks of a model's meaning. They need no kernel, so they start quickly."""

from citengine.analysis.division import zero_divisors
from citengine.errors import Problem
from citengine.model import Model
from citengine.space import valid_space


def check_model(model: Model) -> tuple[Problem, ...]:
    """The model's warnings. Raises `ModelError` if its constraints contradict each other."""
    valid_space(model)
    return (*model.warnings, *zero_divisors(model))
