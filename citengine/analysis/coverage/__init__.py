"""A suite's coverage in detail. `citengine.coverage` is its public face."""
