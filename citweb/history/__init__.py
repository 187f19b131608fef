"""A project's past: its runs and replaced versions, how they differ, and going back to one."""
