from citengine.formats.tables.cells import guard, needs_guard, unguard

__all__ = ["guard", "needs_guard", "unguard"]
