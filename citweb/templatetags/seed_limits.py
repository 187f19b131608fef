"""Lets the seed grid refuse a paste that the server would not store."""

from django import template

from citweb import limits

register = template.Library()


@register.simple_tag
def most_seed_cells() -> int:
    return limits.SEED_CELLS
