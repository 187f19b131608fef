"""Whether a suite's file is up to date for its model, and the command that makes it so."""

import os
import shlex
import shutil
import sys
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from citengine.api import given_tests, verify
from citengine.errors import TableError
from citengine.evolving import update_file
from citengine.model import FREE, Model
from citengine.suites import Suite, SuiteFile, load_suite_file
from citengine.suites.numbering import labels_of
from citengine.wording import listed

if TYPE_CHECKING:
    from citengine.seeds.updating import Update

_SHOWN = 5


def current_suite(
    model: Model, path: Path, strength: int, seeds: Path | None, options: Mapping[str, Any]
) -> Suite:
    """The file's tests. If an update would change any, the error has the command that does so.

    The model was read from a file. `options` are those that both the commands and Python have.
    """
    flags: list[str | Path] = [] if strength == 2 else ["--strength", str(strength)]
    flags += ["--seeds", seeds] if seeds else []
    for name, value in options.items():
        if value and value != "pairs":
            flags += [f"--{name.replace('_', '-')}", *([] if value is True else [str(value)])]
    if not path.exists():
        making = _command("generate", Path(model.source), *flags, "--ids", "-o", path)
        raise TableError(f"{shown(path)} does not exist. To make it, run:\n\n    {making}\n")
    file = load_suite_file(path, model)
    update = update_file(model, file, strength, ids=True, seeds=seeds, effort="fast", **options)
    if not (faults := list(_faults(file, update))):
        return update.suite
    flags += [] if file.has_ids else ["--ids"]
    target = path if file.form else path.with_name(f"{path.stem}-updated.csv")
    updating = _command("update", Path(model.source), path, *flags, "-o", target)
    lines = [f"{shown(path)} is out of date for {shown(Path(model.source))}."]
    lines += [f"  {fault}" for fault in faults]
    lines += ["To bring it up to date, run:", "", f"    {updating}", ""]
    if target != path:
        lines.append(f"Then use {shown(target)}: only a plain CSV file can be updated in place.")
    lines += (
        f"If '{guess.old}' was only renamed to '{guess.new}', add: --rename {_quoted(str(guess))}"
        for guess in update.renames.guesses
    )
    may_be_once = update.added and model.negative_cells and "negative_tests" not in options
    if may_be_once and verify(model, file.table, strength, negative_tests="once").complete:
        lines.append("If it was made to test each invalid input once, give negative_tests='once'.")
    raise TableError("\n".join(lines))


def _faults(file: SuiteFile, update: "Update") -> Iterator[str]:
    """What the update of this file changes in its tests. There is nothing if it is up to date."""
    suite, labels = update.suite, labels_of(update.suite)
    ids = file.ids_by_row
    tests = {test.row: test for test in given_tests(suite.model, file.table).tests}
    now = {seed.row: index for index, seed in enumerate(suite.seeds) if seed.carried}
    unfit = {change.row for change in suite.changes if change.cells or change.index is None}
    unfit |= {row for row, at in now.items() if tests[row].breaks != (suite.broken_rule(at) or "")}
    # To an update a renamed value is no change, but other commands cannot read its old name.
    unfit |= {row for row, test in tests.items() if test.unknown}
    rows: dict[str, Collection[int | None]] = {
        "No longer as the model or the seeds have it": unfit,
        "Without a value for each parameter": {
            row for row, test in tests.items() if FREE in test.codes and not test.unknown
        },
        "With an expected result that is out of date": {c.row for c in suite.changes if c.results},
        "Without an ID of its own": {
            row
            for row in tests
            if (labels[now[row]] != ids.get(row) if row in now else row not in unfit)
        },
    }
    if update.added:
        yield "It no longer covers the model, and needs more tests."
    for fault, some in rows.items():
        if names := [ids.get(row) or f"row {row}" for row in tests if row in some]:
            yield f"{fault}: {listed(names, _SHOWN)}."


def _command(*words: str | Path) -> str:
    """One of citengine's, to be pasted into a shell in the working folder."""
    program = ["citengine"] if shutil.which("citengine") else [sys.executable, "-m", "citengine"]
    texts = [*program, *(shown(word) if isinstance(word, Path) else word for word in words)]
    return " ".join(map(_quoted, texts))


def _quoted(text: str) -> str:
    quoted = shlex.quote(text)
    # Double quotes are the only ones that both of Windows' shells know.
    return f'"{text}"' if os.name == "nt" and quoted != text else quoted


def shown(path: Path) -> str:
    """From the working folder, if it is in there. Every shell takes forward slashes."""
    whole, here = path.resolve(), Path.cwd().resolve()
    text = (whole.relative_to(here) if whole.is_relative_to(here) else whole).as_posix()
    return "./" * text.startswith("-") + text
