"""What the readers and writers of PICT and ACTS share."""
