"""Combinatorial test design: the smallest suite that keeps your tests and covers the rest."""

from citengine.analysis.renames import find_renames
from citengine.analysis.report import Report
from citengine.api import check, generate, shrink, stats, verify, warm_up
from citengine.authoring import as_seeds, draft, review_seeds, seed_coverage, update
from citengine.errors import (
    CancelledError,
    CitError,
    LimitError,
    ModelError,
    OptionError,
    Problem,
    Span,
    TableError,
)
from citengine.formats.dicts import build_model
from citengine.formats.models import convert, load_model, outline, parse_model
from citengine.model import Model
from citengine.progress import Progress
from citengine.suites.suite import Suite

__version__ = "0.1.0"

__all__ = [
    "CancelledError",
    "CitError",
    "LimitError",
    "Model",
    "ModelError",
    "OptionError",
    "Problem",
    "Progress",
    "Report",
    "Span",
    "Suite",
    "TableError",
    "as_seeds",
    "build_model",
    "check",
    "convert",
    "draft",
    "find_renames",
    "generate",
    "load_model",
    "outline",
    "parse_model",
    "review_seeds",
    "seed_coverage",
    "shrink",
    "stats",
    "update",
    "verify",
    "warm_up",
]
