"""How much a search for an array may do."""

from collections.abc import Callable

# Kernels return after about so much work, so that a run can be stopped.
SLICE = 1_000_000


class Budget:
    """Counts work, in units of roughly ten nanoseconds. It is true while there is some left."""

    def __init__(
        self, work: float, may_go_on: Callable[[], bool], whole: "Budget | None" = None
    ) -> None:
        self.left, self._may_go_on, self._whole = int(work), may_go_on, whole

    def __bool__(self) -> bool:
        return self.left > 0 and self._may_go_on()

    def spend(self, work: int) -> None:
        self.left -= work
        if self._whole is not None:
            self._whole.spend(work)

    def part(self, share: float) -> "Budget":
        """A share of what is left. What it does not use stays here."""
        return Budget(self.left * share, self._may_go_on, self)
