"""The seeds panel: the table, each row's status, and keeping it in step with the model."""

# Migration 0001 looks for it here.
from citweb.models import no_seeds

__all__ = ["no_seeds"]
