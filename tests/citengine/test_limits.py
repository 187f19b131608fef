"""Environment variables set the limits."""

import pytest

from citengine import CitError, build_model, limits, parse_model
from citengine.overrides import read_overrides


def overrides(**environment):
    return read_overrides(environment, ["VALUES", "TUPLES"], {"VALUES": 32_000})


@pytest.mark.parametrize("text", ["20000", " 20000\r", "20,000", "20_000"])
def test_a_number_may_be_written_as_the_manual_writes_it(text):
    found = overrides(CITENGINE_MAX_VALUES=text, CITENGINE_MAX_TUPLES="", VALUES="3")
    assert found == ({"VALUES": 20_000}, [])


@pytest.mark.parametrize("text", ["many", "0", "-1", "1.5", "1,5", "2MB", "32001", "9" * 5000])
def test_any_other_value_is_an_error(text):
    with pytest.raises(CitError, match="MAX_VALUES must be a whole number from 1 to 32,000, not"):
        overrides(CITENGINE_MAX_VALUES=text).check()


def test_a_misspelt_variable_is_an_error():
    with pytest.raises(CitError, match=r"no limit 'VALUE'\. Did you mean 'VALUES'"):
        overrides(CITENGINE_MAX_VALUE="5").check()


def test_the_library_refuses_a_bad_variable_at_its_first_model(monkeypatch):
    monkeypatch.setattr(limits, "check_variables", overrides(CITENGINE_MAX_TUPLES="x").check)
    with pytest.raises(CitError, match="CITENGINE_MAX_TUPLES"):
        parse_model("a: 1, 2")
    with pytest.raises(CitError, match="CITENGINE_MAX_TUPLES"):
        build_model({"a": [1, 2]})
