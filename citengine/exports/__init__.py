"""A suite as a file. The table reader reads each but the report and the changes back unchanged."""

from citengine.exports.pages import ASSETS
from citengine.exports.registry import EXPORTS, FORMATS, Export, export
from citengine.exports.report import drawing_data
from citengine.exports.saving import save

__all__ = ["ASSETS", "EXPORTS", "FORMATS", "Export", "drawing_data", "export", "save"]
