"""A generator with its options, as in `default:effort=fast,jobs=2`."""

from dataclasses import replace
from typing import Any, NamedTuple

from citengine.errors import OptionError
from citengine.generators import Generator
from citengine.generators.registry import find
from citengine.options import Options
from citengine.threads import job_count
from citengine.wording import listed

_OPTIONS = {"effort": str, "time-limit": float, "jobs": int}


class Entrant(NamedTuple):
    generator: Generator
    options: Options

    def seeded(self, random_seed: int) -> Options:
        return replace(self.options, random_seed=random_seed)


def entrant(text: str, jobs: int, timeout: float) -> Entrant:
    name, _, settings = text.partition(":")
    chosen: dict[str, Any] = {"jobs": jobs}
    for setting in filter(None, settings.split(",")):
        option, _, value = map(str.strip, setting.partition("="))
        if option not in _OPTIONS:
            known = listed([*_OPTIONS])
            raise OptionError(f"In '{text}', there is no option '{option}'. There are {known}.")
        try:
            chosen[option.replace("-", "_")] = _OPTIONS[option](value)
        except ValueError as error:
            raise OptionError(f"In '{text}', {option} cannot be '{value}'.") from error
    options = Options(job_count(chosen.pop("jobs")), generator=name, **chosen)
    if (options.time_limit or 0) >= timeout:
        raise OptionError(f"'{text}' would always pass the time-out of {timeout:g} s.")
    return Entrant(find(name), options)
