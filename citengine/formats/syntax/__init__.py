"""What the languages' readers share."""
