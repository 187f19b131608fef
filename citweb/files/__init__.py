"""Projects that are kept in the files which were named on the command line."""
