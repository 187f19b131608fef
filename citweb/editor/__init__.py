"""The model panel: saving, checks, drafts and conversion."""
