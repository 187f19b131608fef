"""The `bench faults` command."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from citengine import parse_model
from citengine.cli.common import AsJson, Encoding, json_text, tell
from citengine.errors import CitError, OptionError, Problem

if TYPE_CHECKING:
    from citengine.bench.faults import Trial

_TITLES = ("Trials", "Exact", "F-score", "Tests a fault", "Less covering", "Rounds", "In 6 rounds")
_FORMATS = (",", ".1%", ".3f", ".1f", ".1f", ".1f", ".1%")


def faults(
    models: Annotated[
        list[Path], typer.Argument(metavar="MODELS...", exists=True, help="Models, or folders.")
    ],
    repetitions: Annotated[
        int, typer.Option("--repetitions", "-r", min=1, help="For each model and count of faults.")
    ] = 10,
    most_parameters: Annotated[int, typer.Option(metavar="N", help="Skip larger models.")] = 30,
    random_seed: Annotated[int, typer.Option(min=0, help="For the suites and the faults.")] = 0,
    as_json: AsJson = False,
    encoding: Encoding = None,
) -> None:
    """Measure diagnosis: plant faults, and execute its follow-up tests until it ends."""
    from citengine.bench.faults import MOST_FAULTS, scores, trials
    from citengine.bench.selection import read_sources

    sources, notes = read_sources(models, encoding)
    tell(notes)
    done: list[Trial] = []
    for source in sources:
        try:
            model = parse_model(source.text)
            if len(model.parameters) <= most_parameters:
                done += trials(source.name, model, repetitions, random_seed)
                tell([f"{source.name}: {len(done):,} trials so far"])
        except CitError as error:
            tell([Problem(f"skipped. {error.problems[0].message}", source.name, None, "warning")])
    if not done:
        raise OptionError(f"No model of up to {most_parameters} parameters has room for a fault.")
    groups = {str(n): [t for t in done if t.faults == n] for n in range(1, MOST_FAULTS + 1)}
    table = {name: scores(some) for name, some in {**groups, "all": done}.items() if some}
    if as_json:
        print(json_text({"scores": table, "trials": [asdict(each) for each in done]}))
    else:
        print("\n".join(_lines(table, done)))


def _lines(table: dict[str, dict[str, float]], done: Sequence["Trial"]) -> Iterator[str]:
    yield "  ".join(["Faults", *_TITLES])
    for name, figures in table.items():
        each = zip(_TITLES, _FORMATS, figures.values(), strict=False)
        yield "  ".join([f"{name:6}", *(f"{x:{form}}".rjust(len(t)) for t, form, x in each)])
    yield (
        f"Tests and rounds are medians. Over {len({each.model for each in done})} models, the most "
        f"rounds were {table['all']['most_rounds']}, and the slowest call took "
        f"{table['all']['slowest_call']:.2f} s of processor time."
    )
