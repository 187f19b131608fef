"""A suite as a file. The table reader reads each but the HTML report back unchanged."""

from citengine.exports.delimited import changes_csv
from citengine.exports.pages import ASSETS
from citengine.exports.registry import EXPORTS, FORMATS, Export, export
from citengine.exports.report import drawing_data
from citengine.exports.saving import save

__all__ = [
    "ASSETS",
    "EXPORTS",
    "FORMATS",
    "Export",
    "changes_csv",
    "drawing_data",
    "export",
    "save",
]
