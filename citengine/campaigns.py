"""Benchmark campaigns: planning one, running it, and reporting on it. Only running loads numba."""

from citengine.bench.facts import FEATURES
from citengine.bench.published import read_published
from citengine.bench.records import Experiment, Plan, Published, Selection, Source
from citengine.bench.reports import TEST_SECONDS, report
from citengine.bench.reports.experiments import check_statistics
from citengine.bench.reports.writing import EXTENSIONS, markup, stylesheet, write
from citengine.bench.running import Step, run
from citengine.bench.store import Campaign
from citengine.bench.synthetic import CATEGORIES, synthesize

__all__ = [
    "CATEGORIES",
    "EXTENSIONS",
    "FEATURES",
    "TEST_SECONDS",
    "Campaign",
    "Experiment",
    "Plan",
    "Published",
    "Selection",
    "Source",
    "Step",
    "check_statistics",
    "markup",
    "read_published",
    "report",
    "run",
    "stylesheet",
    "synthesize",
    "write",
]
