"""Two generators from PyPI, which the `peers` extra installs."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from citengine.errors import LimitError
from citengine.formats.tables import match_tests
from citengine.formats.writing.formulas import Choice
from citengine.generators.choices import Choices, fold_condition
from citengine.generators.interface import Generator, Request, UnsupportedError
from citengine.generators.programs import Program
from citengine.model import FREE
from citengine.model.tests import GivenTests


class _Peer(Generator):
    package: str
    takes = ("constraints", "seeds")

    def missing(self) -> str | None:
        return None if find_spec(self.package) else f"Run: pip install {self.package}"

    def warm_up(self) -> None:
        import_module(self.package)


class Coverwise(_Peer):
    package = "coverwise"
    summary = "A greedy generator in C++, from PyPI."

    def generate(self, request: Request) -> GivenTests:
        from coverwise.cli import native_binary

        # Status 2 comes with a suite that is incomplete, which is for the verifier to find.
        command, arguments = (str(native_binary()),), ("generate", "{model}")
        program = Program(command, (), arguments, model="coverwise", output="json", statuses=(0, 2))
        return program.generate(request)


class Covertable(_Peer):
    package = "covertable"
    summary = "A greedy generator in pure Python, from PyPI."

    def generate(self, request: Request) -> GivenTests:
        from covertable import make

        dialect = Choices(request.model)
        names, values = dialect.names, dialect.values

        def leaf(choice: Choice) -> dict[str, Any]:
            chosen = [values[choice.parameter][code] for code in choice.codes]
            among = {"operator": "in", "left": names[choice.parameter], "values": chosen}
            return among if choice.wanted else {"operator": "not", "condition": among}

        def combine(every: bool, parts: list[dict[str, Any]]) -> dict[str, Any]:
            return {"operator": "and" if every else "or", "conditions": parts}

        try:
            constraints = [fold_condition(each, leaf, combine) for each in dialect.conditions()]
        except LimitError as error:
            raise UnsupportedError(*error.problems) from error
        presets = [
            {names[p]: values[p][code] for p, code in enumerate(seed) if code != FREE}
            for seed in request.seed_codes
        ]
        with request.timed():
            tests = make(
                dict(zip(names, values, strict=True)),
                strength=request.strength,
                salt=str(request.options.random_seed),
                presets=presets,
                constraints=constraints,
            )
        return match_tests(dialect.spelling, tests)
