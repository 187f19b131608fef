"""Tags and filters that every template may use."""

from collections.abc import Mapping

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from citengine import Problem
from citengine.model import Value, label
from citweb import limits
from citweb.web.problems import MODEL_SOURCE, SEEDS_SOURCE

register = template.Library()
register.simple_tag(static)
register.filter("number", intcomma)
register.filter("value_label", label)


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name
    )


@register.simple_tag
def limit(name: str) -> int:
    """So that a page can refuse what the server would."""
    return int(getattr(limits, name))


@register.filter
def percent_of(part: int, whole: int) -> str:
    """Rounded down, so that 100% always means all."""
    return f"{(part * 1000 // whole if whole else 1000) / 10:g}%"


@register.filter
def duration(seconds: float) -> str:
    if seconds < 60:
        return f"{max(seconds, 0.1):.1f} s"
    return f"{seconds // 60:.0f} min {int(seconds % 60)} s"


@register.filter
def combination(cells: Mapping[str, Value]) -> str:
    return ", ".join(f"{name} = {label(value)}" for name, value in cells.items())


@register.filter
def place(problem: Problem) -> str:
    """Where a problem is, in the words of the page."""
    if problem.source == SEEDS_SOURCE:
        return f"Seed row {problem.span.line}" if problem.span else "Seeds"
    if problem.source == MODEL_SOURCE:
        return f"Line {problem.span.line}" if problem.span else "Model"
    return ""
