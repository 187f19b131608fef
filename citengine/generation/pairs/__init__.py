"""Building and shrinking a pairwise suite for a reduced goal, with tests as sets of values."""
