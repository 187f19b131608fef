"""Builds a complete suite, one parameter at a time."""
