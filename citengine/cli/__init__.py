"""The `citengine` command."""

import gc
import sys

import typer

from citengine.cli.check import check
from citengine.cli.convert import convert
from citengine.cli.draft import draft
from citengine.cli.generate import generate
from citengine.cli.stats import stats
from citengine.cli.update import update
from citengine.cli.verify import verify
from citengine.errors import CitError

BAD_INPUT = 2

app = typer.Typer(
    help="Combinatorial test design: generate suites, and check models and suites.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (generate, check, verify, stats, convert, draft, update):
    app.command()(command)


def main() -> None:
    # Importing numba makes many objects and no garbage: collecting them only slows the start.
    gc.set_threshold(200_000)
    # A model's size can have more digits than Python prints by default.
    sys.set_int_max_str_digits(0)
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        app()
    except CitError as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_INPUT)
    except MemoryError:
        print("Out of memory. Lower the strength, or use a smaller model.", file=sys.stderr)
        sys.exit(BAD_INPUT)
    finally:
        gc.freeze()
