from pathlib import Path

import pytest

from citengine.bench.records import Plan, Source
from citengine.bench.store import Campaign

SHOP = Source("shop", (Path(__file__).parents[2] / "cases" / "shop.ctw").read_text())


@pytest.fixture
def plan(tmp_path):
    """Creates a campaign, by default on the shop."""

    def plan(*generators, sources=(SHOP,), published=(), **fields):
        asked = Plan(generators=generators, **fields)
        return Campaign.create(tmp_path / "campaign", asked, sources, published)

    return plan
