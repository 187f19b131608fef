"""The choices for a run, checked before it starts."""

import math
from dataclasses import dataclass
from typing import Literal, get_args

from citengine.errors import OptionError
from citengine.wording import listed

Effort = Literal["fast", "normal"]
OnConflict = Literal["repair", "drop", "error"]
NegativeTests = Literal["pairs", "once"]


@dataclass(frozen=True)
class Options:
    jobs: int
    effort: Effort = "normal"
    time_limit: float | None = None
    random_seed: int = 0
    on_conflict: OnConflict = "repair"
    generator: str = "default"
    dont_care: bool = False
    break_rules: bool = False
    max_tests: int | None = None
    costly: tuple[str, ...] = ()

    @property
    def shrinks(self) -> bool:
        return self.effort != "fast" or self.time_limit is not None

    def __post_init__(self) -> None:
        for name, kind in (("effort", Effort), ("on_conflict", OnConflict)):
            if (chosen := getattr(self, name)) not in get_args(kind):
                known = listed([repr(choice) for choice in get_args(kind)])
                raise OptionError(f"There is no {name} {chosen!r}. The choices are {known}.")
        limit = self.time_limit
        if limit is not None and not (isinstance(limit, int | float) and 0 <= limit < math.inf):
            raise OptionError(f"The time limit must be seconds from 0 up, not {limit!r}.")
        if not isinstance(self.random_seed, int):
            raise OptionError(f"The random seed must be a whole number, not {self.random_seed!r}.")
        most = self.max_tests
        if most is not None and (isinstance(most, bool) or not isinstance(most, int) or most < 1):
            raise OptionError(f"The most tests must be a whole number from 1 up, not {most!r}.")
