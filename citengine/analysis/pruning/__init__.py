"""The fewest of a suite's tests that cover as much as all of them."""
