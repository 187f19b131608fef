"""What the languages' writers share."""
