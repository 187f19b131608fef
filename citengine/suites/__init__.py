"""A suite, its tests' IDs and their changes. `citengine.suites.stored` has its stored form."""

from citengine.analysis.breaking import BREAKS
from citengine.suites.changes import Tally, every_change, replaced_results, tally
from citengine.suites.files import SuiteFile, load_suite_file, read_suite_file
from citengine.suites.ids import ID_COLUMN, assign_ids, extras_with_ids, id_label
from citengine.suites.numbering import Scheme, labels_of, numbered
from citengine.suites.planning import Planning, costly_changes, crowding
from citengine.suites.suite import Change, Difference, DroppedSeed, Origin, Repair, Seed, Suite

__all__ = [
    "BREAKS",
    "ID_COLUMN",
    "Change",
    "Difference",
    "DroppedSeed",
    "Origin",
    "Planning",
    "Repair",
    "Scheme",
    "Seed",
    "Suite",
    "SuiteFile",
    "Tally",
    "assign_ids",
    "costly_changes",
    "crowding",
    "every_change",
    "extras_with_ids",
    "id_label",
    "labels_of",
    "load_suite_file",
    "numbered",
    "read_suite_file",
    "replaced_results",
    "tally",
]
