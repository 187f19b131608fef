"""An external program as a generator: it is run and measured, and its output is read."""

import json
import re
import shutil
import signal
import subprocess
import time
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from citengine import limits
from citengine.errors import CitError, LimitError
from citengine.formats.files import read_bytes
from citengine.formats.tables import match_tests, read_table
from citengine.generators.interface import (
    Feature,
    Generator,
    GeneratorError,
    Request,
    UnsupportedError,
    from_codes,
)
from citengine.generators.translations import ModelFormat, translate
from citengine.model import FREE, Model
from citengine.model.tests import GivenTests
from citengine.processes import kill_family, megabytes
from citengine.wording import file_size

PLACEHOLDER = re.compile(r"\{(\w+)\}")
PLACEHOLDERS = ("strength", "model", "constraints", "seeds", "output", "random_seed", "mode")

_FIRST_LOOK, _LONGEST_WAIT = 0.001, 0.05
_QUOTED_BYTES = 400

OutputFormat = Literal["table", "numbers", "json"]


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
        # On Windows, a killed program holds its files for a moment longer.
        with TemporaryDirectory(prefix="citengine-", ignore_cleanup_errors=True) as name:
            scratch = Path(name)
            files = {
                "model": scratch / ("model.ctw" if self.model == "ctwedge" else "model.txt"),
                **{kind: scratch / f"{kind}.txt" for kind in ("constraints", "seeds", "output")},
            }
            for kind in ("model", "constraints", "seeds"):
                files[kind].write_text(getattr(translation, kind), "utf-8", newline="")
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
            printed = _execute(line, self.folder, scratch, request, self.statuses)
            source = files["output"] if any("{output}" in word for word in words) else printed
            return _read_output(source, self.output, translation.spelling)

    def _executable(self) -> str | None:
        if not self.command:
            return None
        path = Path(self.command[0]).expanduser()
        is_bare = path.name == self.command[0]
        # On Windows, `which` takes no `Path` before Python 3.12.
        return shutil.which(str(path if is_bare else (self.folder or Path()) / path))


def _execute(
    line: list[str], folder: Path | None, scratch: Path, request: Request, statuses: Collection[int]
) -> Path:
    """Leaves nothing running. Returns the file, in `scratch`, that holds its standard output."""
    printed, complaints = scratch / "stdout.txt", scratch / "stderr.txt"
    with printed.open("wb") as out, complaints.open("wb") as err, ThreadPoolExecutor(1) as waiter:
        started = time.perf_counter()
        try:
            process = subprocess.Popen(
                line, stdin=subprocess.DEVNULL, stdout=out, stderr=err, cwd=folder or scratch
            )
        except OSError as error:
            raise GeneratorError(f"{line[0]} cannot be started: {error.strerror}.") from error
        ended = waiter.submit(lambda: (process.wait(), time.perf_counter()))
        try:
            pause = _FIRST_LOOK
            while not wait([ended], pause).done:
                pause = min(2 * pause, _LONGEST_WAIT)
                resident = megabytes(process.pid, with_children=pause == _LONGEST_WAIT)
                request.usage.megabytes = max(request.usage.megabytes or 0, resident)
                request.monitor.tick()
                _check_output(scratch)
        finally:
            if not ended.done():
                kill_family(process.pid)
    status, finished = ended.result()
    request.usage.seconds = finished - started
    request.usage.is_external = True
    if status not in statuses:
        said = _tail(complaints) or _tail(printed)
        raise GeneratorError(f"{Path(line[0]).name} {ending(status)}. {said}".strip())
    return printed


def ending(status: int) -> str:
    if status < 0:
        return f"was ended by a signal ({signal.strsignal(-status)})"
    return f"exited with status {status}"


def _check_output(scratch: Path) -> None:
    with suppress(FileNotFoundError):
        if sum(file.stat().st_size for file in scratch.iterdir()) > limits.TABLE_BYTES:
            limit = file_size(limits.TABLE_BYTES)
            raise GeneratorError(f"It wrote more than the limit of {limit}.")


def _tail(path: Path) -> str:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _QUOTED_BYTES))
        words = file.read(_QUOTED_BYTES).decode(errors="replace").split()
    return "".join(filter(str.isprintable, " ".join(words)))


def _read_output(path: Path, form: OutputFormat, spelling: Model) -> GivenTests:
    """`spelling` has the model's parameters and values, named as the program saw them."""
    if not path.is_file() or not path.stat().st_size:
        raise GeneratorError("It wrote no tests.")
    try:
        data = read_bytes(path, limits.TABLE_BYTES, GeneratorError)
        if form == "numbers":
            return _numbered(data, spelling)
        if form == "json":
            return match_tests(spelling, list(json.loads(data)["tests"]))
        return match_tests(spelling, read_table(data, spelling))
    except CitError as error:
        raise GeneratorError(f"Its output cannot be read: {error.problems[0].message}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise GeneratorError(f"Its output cannot be read as {form}: {error!s:.200}.") from error


def _numbered(data: bytes, model: Model) -> GivenTests:
    """A count, then a line for each test. The values are numbered through the whole model."""
    count, *lines = filter(bytes.strip, data.splitlines())
    if int(count) != len(lines):
        raise ValueError(f"it announces {int(count)} tests, and has {len(lines)}")
    owners = [parameter for parameter, size in enumerate(model.sizes) for _ in range(size)]
    firsts = [0, *accumulate(model.sizes)]
    rows = [[FREE] * len(model.sizes) for _ in lines]
    for row, line in zip(rows, lines, strict=True):
        for number in map(int, line.split()):
            if not 0 <= number < len(owners) or row[owners[number]] != FREE:
                raise ValueError(f"{number} is no value, or a second one for its parameter")
            row[owners[number]] = number - firsts[owners[number]]
    return from_codes(model, rows)
