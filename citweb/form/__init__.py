"""The form view of a model."""
