"""Runs: starting and ending them, performing them, and keeping their suites."""
