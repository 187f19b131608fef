from citengine.formats.writing.formulas import Dialect

__all__ = ["Dialect"]
