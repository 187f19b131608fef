"""The one way in for a table: a preview of how it is read, and the user's corrections."""
