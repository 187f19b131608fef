from pathlib import Path

import pytest

import citengine
from citengine.analysis.results import expected_results
from citengine.api import given_tests

QUOTE = (Path(__file__).parents[2] / "cases" / "quote.ctw").read_text()


@pytest.mark.parametrize(
    ("seed", "premium"),
    [
        ({"postcode": "Blank"}, "Error"),
        ({"age": 20, "claims": 0}, "High"),
        ({"claims": 3, "atFault": True}, "Decline"),
        ({"age": 30, "value": 900, "claims": 0}, "Low"),
        ({"age": 30, "value": 900}, None),
        ({"age": 20, "claims": 0, "channel": "Mobile"}, None),
    ],
)
def test_an_open_cell_is_not_taken_for_an_invalid_input_unless_it_must_be_one(seed, premium):
    forced = "Constraints: # channel = Mobile => postcode = Blank #"
    model = citengine.parse_model(QUOTE.replace("Constraints:", forced))
    assert expected_results(model, [given_tests(model, [seed]).tests[0].codes]) == [(premium,)]
