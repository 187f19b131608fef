from citengine.formats.writing.formulas import Choice, Condition, Join

__all__ = ["Choice", "Condition", "Join"]
