"""Measures the engine against published results, other programs and itself."""
