"""CTWedge, the native model language."""
