"""The load benchmark, and the throwaway installation that it and the tests run on loopback."""
