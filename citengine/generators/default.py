"""The engine's own generator."""

from citengine.generators.interface import Generator, Request, from_codes
from citengine.suites.suite import Suite


class Default(Generator):
    summary = "Builds parameter by parameter, then shrinks by local search."
    takes = ("constraints", "seeds", "mixed strength", "negative values")

    def generate(self, request: Request) -> Suite:
        from citengine.analysis.goal import Goal
        from citengine.generation.pipeline import generate_suite

        goal = Goal(request.model, request.strength)
        seeds = from_codes(request.model, request.seed_codes)
        return generate_suite(goal, seeds, request.options, request.monitor)
