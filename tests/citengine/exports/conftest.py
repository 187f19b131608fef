from pathlib import Path

import pytest

import citengine
from citengine import coverage
from citengine.analysis.report import LowerBound, Report
from citengine.errors import Span
from citengine.model import Model, Parameter
from citengine.suites.suite import Suite

CASES = Path(__file__).parents[2] / "cases"


@pytest.fixture(scope="session")
def shop():
    model = citengine.load_model(CASES / "shop.ctw")
    return citengine.generate(model, seeds=CASES / "shop-seeds.csv", effort="fast")


@pytest.fixture(scope="session")
def brought(shop):
    """The review of five tests: one is partial, one breaks constraints and one has a lost value."""
    return coverage.review(shop.model, CASES / "shop-seeds.csv")


@pytest.fixture(scope="session")
def suite_of():
    """A suite over these parameters. By default its tests show each value once."""

    def suite_of(values_by_name, rows=None, text="Model M", **story):
        parameters = tuple(
            Parameter(name, tuple(values), Span.at(1)) for name, values in values_by_name.items()
        )
        model = Model("M", parameters, text=text)
        if rows is None:
            rows = [tuple(i % size for size in model.sizes) for i in range(max(model.sizes))]
        report = Report(2, len(rows), 30, 0, 4, (), (), ())
        return Suite(model, tuple(rows), report, LowerBound(2, "Two values."), **story)

    return suite_of
