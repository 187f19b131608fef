"""Signing in, tokens, and sharing projects."""
