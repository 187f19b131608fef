"""A suite as a file. The table reader reads each but the HTML report back unchanged."""

from citengine.exports.registry import FORMATS, export
from citengine.exports.saving import save

__all__ = ["FORMATS", "export", "save"]
