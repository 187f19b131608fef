"""HTML from templates, in which text stays text unless it is marked as markup."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from citengine.wording import counted

if TYPE_CHECKING:
    from jinja2 import Environment

# The scripts and styles that draw the curve and the pair matrix, in the report or on any page.
ASSETS = Path(__file__).with_name("assets")
TEMPLATES = Path(__file__).with_name("templates")


def render(template: Path, **context: object) -> str:
    """A template may use those in its own folder, and those in `TEMPLATES`."""
    return _environment(template.parent).get_template(template.name).render(context)


@cache
def _environment(folder: Path) -> "Environment":
    # Most commands write no page, and should not wait for this import.
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader([folder, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(counted=counted, number="{:,}".format, percent="{:g}%".format)
    environment.globals["zip"] = zip
    return environment
