"""The model language of ACTS."""
