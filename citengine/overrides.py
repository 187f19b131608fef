"""The limits that environment variables set."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from citengine.errors import OptionError, did_you_mean

PREFIX = "CITENGINE_MAX_"
_HIGHEST = 10**15
_NUMBER = re.compile(r"[0-9]{1,20}|[0-9]{1,3}(?:[,_][0-9]{3}){1,6}")


class Overrides(NamedTuple):
    numbers: dict[str, int]
    faults: list[str]

    def check(self) -> None:
        if self.faults:
            raise OptionError(*self.faults)


def read_overrides(
    environment: Mapping[str, str], names: Collection[str], ceilings: Mapping[str, int]
) -> Overrides:
    """An empty variable counts as one that is not set."""
    found = Overrides({}, [])
    for variable in sorted(environment):
        name, text = variable.removeprefix(PREFIX), environment[variable].strip()
        if not variable.startswith(PREFIX) or not text:
            continue
        number = int(text.replace(",", "")) if _NUMBER.fullmatch(text) else 0
        ceiling = ceilings.get(name, _HIGHEST)
        if name not in names:
            hint = did_you_mean(name, names)
            found.faults.append(f"{variable} is set, but there is no limit '{name}'.{hint}")
        elif 1 <= number <= ceiling:
            found.numbers[name] = number
        else:
            found.faults.append(
                f"{variable} must be a whole number from 1 to {ceiling:,}, not {text!r}."
            )
    return found
