"""Tests as the model understands them, whatever table or list they came from."""

from collections.abc import Iterable, Mapping
from os import PathLike

from citengine.analysis.blanks import with_implied
from citengine.analysis.breaking import with_rules_read
from citengine.analysis.result_columns import without_result_columns
from citengine.formats.tables import match_tests
from citengine.model import Model
from citengine.model.tests import GivenTests, Table


def read_tests(
    model: Model, tests: Iterable[Mapping[str, object]] | Table | str | PathLike[str]
) -> GivenTests:
    matched = with_rules_read(model, match_tests(model, tests))
    return without_result_columns(model, with_implied(model, matched))
