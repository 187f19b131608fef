from citengine.formats.tables.cells import escape, unescape

__all__ = ["escape", "unescape"]
