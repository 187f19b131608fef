import dd
import dd.autoref
import pytest

from citengine.space import component, valid_space


@pytest.fixture(params=["cudd", "autoref", "sat"])
def back_end(request, monkeypatch):
    """Runs the test on each way of solving constraints."""
    if request.param == "sat":
        monkeypatch.setattr(component, "MOST_NODES", -1)
    elif request.param == "cudd":
        monkeypatch.setattr(dd, "BDD", pytest.importorskip("dd.cudd").BDD)
    else:
        monkeypatch.setattr(dd, "BDD", dd.autoref.BDD)
    valid_space.cache_clear()
    yield request.param
    valid_space.cache_clear()
