"""A project's past: its runs and edits, how they differ, and going back to one."""
