"""Reviewing coverage: which tests, the questions for the workers, and their answers."""
