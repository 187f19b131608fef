"""The model language of PICT."""
