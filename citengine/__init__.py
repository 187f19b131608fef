"""Combinatorial test design: the smallest suite that keeps your tests and covers the rest."""

from citengine.analysis.renames import Rename, Renames, find_renames
from citengine.analysis.report import Report
from citengine.api import check, generate, shrink, stats, verify, warm_up
from citengine.authoring import draft, review_seeds, seed_coverage
from citengine.diagnosing import diagnose
from citengine.diagnosis.findings import Diagnosis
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
from citengine.evolving import as_seeds, deleted_seeds, regenerate, update, update_file, with_afresh
from citengine.formats.dicts import build_model
from citengine.formats.models import convert, load_model, outline, parse_model
from citengine.model import Model
from citengine.planning import cover_rest
from citengine.progress import Progress
from citengine.pruning import Pruning, prune
from citengine.suites.suite import Suite

__version__ = "0.1.0"

__all__ = [
    "CancelledError",
    "CitError",
    "Diagnosis",
    "LimitError",
    "Model",
    "ModelError",
    "OptionError",
    "Problem",
    "Progress",
    "Pruning",
    "Rename",
    "Renames",
    "Report",
    "Span",
    "Suite",
    "TableError",
    "as_seeds",
    "build_model",
    "check",
    "convert",
    "cover_rest",
    "deleted_seeds",
    "diagnose",
    "draft",
    "find_renames",
    "generate",
    "load_model",
    "outline",
    "parse_model",
    "prune",
    "regenerate",
    "review_seeds",
    "seed_coverage",
    "shrink",
    "stats",
    "update",
    "update_file",
    "verify",
    "warm_up",
    "with_afresh",
]
