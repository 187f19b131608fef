"""Runs: starting them, performing them, and following their status."""
