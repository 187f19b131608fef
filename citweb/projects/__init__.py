"""Making, opening, naming and deleting projects."""
