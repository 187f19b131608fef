"""A suite as a file. The table reader reads each table, and the test plan, back unchanged."""

from citengine.exports.delimited import changes_csv
from citengine.exports.handout import PlannedTest, outdated_columns
from citengine.exports.pages import ASSETS
from citengine.exports.plan import plan_workbook
from citengine.exports.registry import EXPORTS, FORMATS, Export, export
from citengine.exports.report import drawing_data
from citengine.exports.saving import replace_file, save
from citengine.exports.suite_file import suite_csv

__all__ = [
    "ASSETS",
    "EXPORTS",
    "FORMATS",
    "Export",
    "PlannedTest",
    "changes_csv",
    "drawing_data",
    "export",
    "outdated_columns",
    "plan_workbook",
    "replace_file",
    "save",
    "suite_csv",
]
