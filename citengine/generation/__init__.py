"""From a model and seeds to a verified suite."""
