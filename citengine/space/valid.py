"""The set of a model's valid tests."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from math import prod

from citengine.errors import ModelError, Problem
from citengine.model import FREE, Constraint, Model
from citengine.space.component import Component
from citengine.space.diagram import Diagram
from citengine.space.pieces import independent_pieces
from citengine.wording import listed


class ValidSpace:
    """Answers questions about partial tests, given as codes. It is never empty."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.components = [Component(model, pieces) for pieces in independent_pieces(model)]
        # Solvers keep state, and one space may serve several threads.
        self._lock = threading.Lock()
        nothing = [FREE] * len(model.parameters)
        if not self.allows(nothing):
            raise _contradiction(model, self.why_not(nothing))

    def allows(self, codes: Sequence[int]) -> bool:
        """Whether the partial test can be completed to a valid one."""
        with self._lock:
            return all(part.completion(codes) is not None for part in self.components)

    def why_not(self, codes: Sequence[int]) -> tuple[Constraint, ...]:
        """Constraints that together rule the partial test out, none of them spare."""
        with self._lock:
            broken = (part.blame for part in self.components if part.completion(codes) is None)
            found = first.forbidding(codes) if (first := next(broken, None)) else []
            # The operands of an "and" may lie in several components, and need less help in one.
            for blame in broken if len(found) > 1 else ():
                found = blame.narrowed(codes, found)
        return tuple(self.model.all_constraints[index] for index in found)

    def least_release(self, codes: Sequence[int]) -> list[int]:
        """The fewest parameters to free for the test to be valid. Ties keep earlier ones."""
        with self._lock:
            broken = [part for part in self.components if part.completion(codes) is None]
            return sorted(p for component in broken for p in component.least_release(codes))

    def indifferent(self, codes: Sequence[int], candidates: Sequence[int]) -> frozenset[int]:
        """Candidates that can take any values but negative ones, with the test staying valid.

        A cell that is N/A is never among them.
        """
        options: list[Sequence[int]] = [(code,) for code in codes]
        found = []
        for parameter in candidates:
            declared = self.model.parameters[parameter]
            options[parameter] = [code for code in declared.positives if code != declared.absent]
            if all(diagram.accepts_all(options) for diagram in self._diagrams_over[parameter]):
                found.append(parameter)
            else:
                options[parameter] = (codes[parameter],)
        return frozenset(found)

    @cached_property
    def positive(self) -> "ValidSpace | None":
        """The valid tests that hold no negative value, if there are any."""
        if not self.model.negative_cells:
            return self
        try:
            return ValidSpace(self.model.without_negatives())
        except ModelError:
            return None

    @cached_property
    def _diagrams_over(self) -> dict[int, list[Diagram]]:
        diagrams = defaultdict(list)
        for component in self.components:
            for diagram in component.diagrams:
                for parameter in diagram.parameters:
                    diagrams[parameter].append(diagram)
        return diagrams

    def count(self) -> int | None:
        """How many tests are valid, or None where a component is too large for a diagram."""
        diagrams = [component.whole for component in self.components if component.whole]
        if len(diagrams) < len(self.components):
            return None
        tied = {parameter for diagram in diagrams for parameter in diagram.parameters}
        untied = prod(size for p, size in enumerate(self.model.sizes) if p not in tied)
        return untied * prod(diagram.count() for diagram in diagrams)


class VariantSpace(ValidSpace):
    """For a model that has a valid test, and differs from the original's only in one parameter's
    values. `varied` has that parameter for each variant to be made. They share what they can.
    """

    def __init__(
        self, model: Model, original: ValidSpace, parameter: int, varied: Sequence[int]
    ) -> None:
        self.model, self._lock = model, original._lock
        self.components = [part.variant(model, parameter, varied) for part in original.components]


class Completer:
    """Completes partial tests. It has solvers of its own, so earlier runs cannot sway it."""

    def __init__(self, space: ValidSpace) -> None:
        self._components, self._solver = space.components, cache(Component.new_solver)

    def complete(self, codes: Sequence[int]) -> list[int]:
        """A valid test that agrees with `codes`, which the space must allow."""
        test = [max(code, 0) for code in codes]
        if FREE in codes:
            for component in self._components:
                values = component.guess(codes)
                if values is None:
                    values = component.completion(codes, self._solver(component))
                assert values is not None
                for parameter, code in values.items():
                    test[parameter] = code
        return test


@lru_cache(maxsize=2)
def valid_space(model: Model) -> ValidSpace:
    """The model's valid space. Raises `ModelError` if its constraints contradict each other."""
    return ValidSpace(model)


def _contradiction(model: Model, clash: Sequence[Constraint]) -> ModelError:
    if len(clash) == 1:
        message = f"No test is valid: {clash[0]} can never be true."
    else:
        message = f"No test is valid: {listed(clash)} cannot all be true."
    return ModelError(Problem(message, model.source, clash[-1].span))
