"""An external program as a generator."""

import re
import shutil
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from citengine.errors import LimitError
from citengine.generators.execution import execute
from citengine.generators.interface import Feature, Generator, Request, UnsupportedError
from citengine.generators.outputs import OutputFormat, read_output
from citengine.generators.translations import ModelFormat, translate
from citengine.model.tests import GivenTests

PLACEHOLDER = re.compile(r"\{(\w+)\}")
PLACEHOLDERS = ("strength", "model", "constraints", "seeds", "output", "random_seed", "mode")


@dataclass(frozen=True)
class Program(Generator):
    """The defaults are the CT-Competition's convention.

    Its command line is the command's first word, `options`, the rest of the command, `arguments`
    and, if there are seeds, `seed_arguments`. It runs in `folder`, with no shell. To exit with
    any but one of `statuses` is to fail.
    """

    command: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    arguments: tuple[str, ...] = ("{strength}", "{model}")
    seed_arguments: tuple[str, ...] = ()
    model: ModelFormat = "ctwedge"
    output: OutputFormat = "table"
    takes: tuple[Feature, ...] = ("constraints",)
    statuses: Collection[int] = (0,)
    summary: str = "An external program."
    advice: str = ""
    folder: Path | None = None

    def missing(self) -> str | None:
        if self._executable():
            return None
        if self.folder:
            return f"Its declared program, '{self.command[0]}', is not an executable file."
        return self.advice

    def generate(self, request: Request) -> GivenTests:
        try:
            translation = translate(request, self.model)
        except LimitError as error:
            raise UnsupportedError(*error.problems) from error
        with TemporaryDirectory(prefix="citengine-") as name:
            scratch = Path(name)
            files = {
                "model": scratch / ("model.ctw" if self.model == "ctwedge" else "model.txt"),
                **{kind: scratch / f"{kind}.txt" for kind in ("constraints", "seeds", "output")},
            }
            for kind in ("model", "constraints", "seeds"):
                files[kind].write_text(getattr(translation, kind), "utf-8")
            fillings = files | {
                "strength": request.strength,
                # Programs read it as a C int.
                "random_seed": request.options.random_seed % 2**31,
                "mode": "extend" if request.seed_codes else "scratch",
            }
            words = [*self.options, *self.command[1:], *self.arguments]
            words += self.seed_arguments if request.seed_codes else ()
            line = [PLACEHOLDER.sub(lambda match: str(fillings[match[1]]), w) for w in words]
            line.insert(0, str(self._executable()))
            printed = execute(line, self.folder, scratch, request, self.statuses)
            source = files["output"] if any("{output}" in word for word in words) else printed
            return read_output(source, self.output, translation.spelling)

    def _executable(self) -> str | None:
        if not self.command:
            return None
        path = Path(self.command[0]).expanduser()
        is_bare = path.name == self.command[0]
        return shutil.which(path if is_bare else (self.folder or Path()) / path)
