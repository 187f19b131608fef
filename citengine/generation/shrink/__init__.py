"""Makes a complete suite smaller, by local search."""
