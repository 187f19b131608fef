"""A suite as a file. The table reader reads each but the HTML report back unchanged."""

from citengine.exports.delimited import raw_csv
from citengine.exports.registry import FORMATS, Format, export, format_of
from citengine.exports.saving import save

__all__ = ["FORMATS", "Format", "export", "format_of", "raw_csv", "save"]
