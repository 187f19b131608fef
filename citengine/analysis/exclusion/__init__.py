"""Tuples of which no two fit in one valid test. Each needs a test of its own."""
