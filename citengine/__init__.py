"""Combinatorial test design: the smallest suite that keeps your tests and covers the rest."""

from citengine.analysis.report import Report
from citengine.api import check, generate, stats, verify, warm_up
from citengine.errors import CancelledError, CitError, LimitError, ModelError, TableError
from citengine.formats.models import load_model, parse_model
from citengine.generation.progress import Progress
from citengine.generation.suite import Suite
from citengine.model import Model

__all__ = [
    "CancelledError",
    "CitError",
    "LimitError",
    "Model",
    "ModelError",
    "Progress",
    "Report",
    "Suite",
    "TableError",
    "check",
    "generate",
    "load_model",
    "parse_model",
    "stats",
    "verify",
    "warm_up",
]
