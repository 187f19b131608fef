"""Covering arrays for equal parameters. Each has a row per test and a column per parameter."""
