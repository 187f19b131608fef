"""A suite, and its tests' IDs. `citengine.suites.stored` has the form in which it is kept."""

from citengine.suites.ids import ID_COLUMN, assign_ids, extras_with_ids, id_label
from citengine.suites.suite import DroppedSeed, Origin, Repair, Seed, Suite

__all__ = [
    "ID_COLUMN",
    "DroppedSeed",
    "Origin",
    "Repair",
    "Seed",
    "Suite",
    "assign_ids",
    "extras_with_ids",
    "id_label",
]
