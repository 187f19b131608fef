"""The tests that a user brings: their status, their repair, and taking them to a new model."""
