"""The `citengine` command."""

import gc
import io
import re
import signal
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from citengine import __version__, limits
from citengine.cli.bench import bench, experiment
from citengine.cli.coverage import coverage, verify
from citengine.cli.diagnose import diagnose
from citengine.cli.faults import faults
from citengine.cli.generate import generate
from citengine.cli.models import check, convert, draft, stats
from citengine.cli.prune import prune
from citengine.cli.update import update
from citengine.errors import CitError, OptionError

BAD_INPUT = 2
OUR_FAULT = 70

# What to write for each of PICT's options that has its like here.
_PICT_OPTIONS = {"o": "-t", "e": "--seeds", "r": "--random-seed"}


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        """Typer would end these two errors with status 1, which means an invalid suite."""
        try:
            return super().invoke(ctx)
        except EOFError as error:
            raise RuntimeError("A file or a pipe ended early.") from error
        except BrokenPipeError as error:
            raise OSError(None, error.strerror) from error


app = typer.Typer(
    cls=_Commands,
    help="Combinatorial test design: generate suites, and check models and suites.",
    epilog="To start, save the lines 'OS: Windows, Linux' and 'Browser: Chrome, Firefox' as "
    "model.txt, and run 'citengine generate model.txt'.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_COMMANDS = (generate, check, verify, coverage, diagnose, stats, convert, draft, update, prune)
for command in (*_COMMANDS, experiment):
    app.command()(command)
bench.command()(faults)
app.add_typer(bench, name="bench")


def _print_version(wanted: bool) -> None:
    if wanted:
        print("citengine", __version__)
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # Importing numba makes many objects and no garbage: collecting them only slows the start.
    gc.set_threshold(200_000)
    # A model's size can have more digits than Python prints by default.
    sys.set_int_max_str_digits(0)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(
                encoding="utf-8", errors="backslashreplace", newline="\n", line_buffering=True
            )
    # Like any filter, it ends quietly when its reader does, and not with the status of a verdict.
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    try:
        run(sys.argv[1:])
    finally:
        gc.freeze()


def _refuse_pict_options(arguments: list[str]) -> None:
    for argument in arguments:
        found = re.fullmatch(r"[/-]([oer]):(.+)", argument, re.IGNORECASE)
        if found and not Path(argument).exists():
            ours = f"{_PICT_OPTIONS[found[1].lower()]} {found[2]}"
            raise OptionError(f"'{argument}' is an option of PICT. Here, write '{ours}'.")


def run(arguments: list[str]) -> None:
    """Always ends in `SystemExit`, with the command's status."""
    try:
        limits.check_variables()
        _refuse_pict_options(arguments)
        app(arguments, prog_name="citengine")
    except CitError as error:
        message = str(error)
    except MemoryError:
        message = "Out of memory. Lower the strength, or use a smaller model."
    except OSError as error:
        message = f"{error.filename or 'Input or output failed'}: {error.strerror}."
        # What could not be written would fail once more at exit.
        with suppress(OSError):
            sys.stdout.close()
    except Exception:
        traceback.print_exc()
        print("This is a fault in citengine, not in your input. Please report it.", file=sys.stderr)
        sys.exit(OUR_FAULT)
    print(message, file=sys.stderr)
    sys.exit(BAD_INPUT)
