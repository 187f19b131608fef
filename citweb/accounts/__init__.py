"""Signing in, and sharing projects."""
