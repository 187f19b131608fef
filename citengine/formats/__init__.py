"""Model languages and tables."""
