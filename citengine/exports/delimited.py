"""CSV and TSV: downloads for spreadsheets, and raw rows for programs."""

import csv
import io
import re
from collections.abc import Callable, Iterator

from citengine.analysis.coverage.review import Review
from citengine.exports.listing import Listing
from citengine.exports.wording import CHANGE_TITLES, change_rows
from citengine.formats.tables.cells import guard, unguard
from citengine.model import label
from citengine.suites.suite import BaseSuite, Suite


def write_csv(listing: Listing, bom: bool) -> bytes:
    return _download(listing, ",", bom)


def write_tsv(listing: Listing, bom: bool) -> bytes:
    return _download(listing, "\t", bom)


def changes_csv(suite: BaseSuite) -> bytes:
    """What became of each test, for a spreadsheet."""
    text = io.StringIO()
    rows = change_rows(suite, 1)
    csv.writer(text).writerows([CHANGE_TITLES, *([guard(str(c)) for c in row] for row in rows)])
    return text.getvalue().encode("utf-8-sig", errors="backslashreplace")


def raw_csv(suite: Suite | Review) -> str:
    """For standard output: every name and value is exactly the model's."""
    return "".join(line + "\n" for line in _lines(Listing(suite), ",", str, _keep_apostrophe))


def caveat_line(listing: Listing) -> str:
    # With no comma it needs no quotes, and programs still see a line that starts with "#".
    return f"# {listing.caveat.replace(',', '')}"


def quoting(delimiter: str) -> Callable[[str], str]:
    # csv.writer cannot be told to quote the spaces around a value, which readers would skip.
    needs_quotes = re.compile(rf'[{re.escape(delimiter)}"\r\n]|\A[\s\ufeff]|\s\Z')
    return lambda text: '"' + text.replace('"', '""') + '"' if needs_quotes.search(text) else text


def _download(listing: Listing, delimiter: str, bom: bool) -> bytes:
    text = "".join(line + "\r\n" for line in _lines(listing, delimiter, guard, guard))
    if listing.caveat:
        text = f"{caveat_line(listing)}\r\n{text}"
    # Without a byte-order mark, Excel reads the file in the local code page.
    return text.encode("utf-8-sig" if bom else "utf-8", errors="backslashreplace")


def _keep_apostrophe(text: str) -> str:
    """The reader would take the apostrophe of a note such as `'=1` for a guard."""
    return text if unguard(text) == text else guard(text)


def _lines(
    listing: Listing,
    delimiter: str,
    model_text: Callable[[str], str],
    extra_text: Callable[[str], str],
) -> Iterator[str]:
    quote = quoting(delimiter)
    titles = [*map(model_text, listing.model_columns), *map(extra_text, listing.extra_columns)]
    yield delimiter.join(map(quote, titles)) or '""'
    for row in listing.rows(lambda v: quote(model_text(label(v))), lambda t: quote(extra_text(t))):
        yield delimiter.join(row) or '""'
