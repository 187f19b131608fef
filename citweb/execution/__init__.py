"""The Execution tab: rounds, outcomes and diagnosis."""
