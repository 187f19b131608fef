"""The `citengine` command."""

import gc
import io
import signal
import sys
from contextlib import suppress
from typing import Annotated

import typer

from citengine import __version__, limits
from citengine.cli.bench import bench
from citengine.cli.check import check
from citengine.cli.convert import convert
from citengine.cli.coverage import coverage
from citengine.cli.draft import draft
from citengine.cli.experiment import experiment
from citengine.cli.generate import generate
from citengine.cli.stats import stats
from citengine.cli.update import update
from citengine.cli.verify import verify
from citengine.errors import CitError
from citengine.space.compiler import load_without_graphs

BAD_INPUT = 2

app = typer.Typer(
    help="Combinatorial test design: generate suites, and check models and suites.",
    epilog="To start, save the lines 'OS: Windows, Linux' and 'Browser: Chrome, Firefox' as "
    "model.txt, and run 'citengine generate model.txt'.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (generate, check, verify, coverage, stats, convert, draft, update):
    app.command()(command)
app.command()(experiment)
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
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    # Like any filter, it ends quietly when its reader does, and not with the status of a verdict.
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    load_without_graphs()
    try:
        run(sys.argv[1:])
    finally:
        gc.freeze()


def run(arguments: list[str]) -> None:
    """Always ends in `SystemExit`, with the command's status."""
    try:
        limits.check_variables()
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
    print(message, file=sys.stderr)
    sys.exit(BAD_INPUT)
