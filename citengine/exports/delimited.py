"""CSV and TSV: downloads for spreadsheets, and raw rows for programs."""

import re
from collections.abc import Callable, Iterator

from citengine.formats.tables.formulas import guard, unguard
from citengine.generation.suite import Suite


def write_csv(suite: Suite) -> bytes:
    return _download(suite, ",")


def write_tsv(suite: Suite) -> bytes:
    return _download(suite, "\t")


def raw_csv(suite: Suite) -> str:
    """For standard output: every name and value is exactly the model's."""
    return "".join(line + "\n" for line in _lines(suite, ",", str, _keep_apostrophe))


def _download(suite: Suite, delimiter: str) -> bytes:
    text = "".join(line + "\r\n" for line in _lines(suite, delimiter, guard, guard))
    # Without a byte-order mark, Excel reads the file in the local code page.
    return text.encode("utf-8-sig", errors="backslashreplace")


def _keep_apostrophe(text: str) -> str:
    """The reader would take the apostrophe of a note such as `'=1` for a guard."""
    return text if unguard(text) == text else guard(text)


def _lines(
    suite: Suite,
    delimiter: str,
    model_text: Callable[[str], str],
    extra_text: Callable[[str], str],
) -> Iterator[str]:
    # csv.writer cannot be told to quote the spaces around a value, which readers would skip.
    needs_quotes = re.compile(rf'[{delimiter}"\r\n]|\A[\s\ufeff]|\s\Z')

    def quote(text: str) -> str:
        return '"' + text.replace('"', '""') + '"' if needs_quotes.search(text) else text

    def line(cells: list[str], extras: tuple[str, ...]) -> str:
        return delimiter.join(cells + [quote(extra_text(text)) for text in extras]) or '""'

    parameters = suite.model.parameters
    yield line([quote(model_text(p.name)) for p in parameters], suite.extra_columns)
    labels = [[quote(model_text(text)) for text in p.labels] for p in parameters]
    no_extras = ("",) * len(suite.extra_columns)
    for index, codes in enumerate(suite.rows):
        extras = suite.seeds[index].extras if index < len(suite.seeds) else no_extras
        yield line([texts[code] for texts, code in zip(labels, codes, strict=True)], extras)
