"""Joins two people's changes to one base: a model by its lines, and seeds by their rows."""
