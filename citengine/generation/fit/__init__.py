"""Makes so many tests cover the most, by simulated annealing."""
