import pytest

from citengine import parse_model
from citengine.formats.tables.spelling import Values

MODEL = parse_model(
    'Model M Parameters: p : {Firefox | FF | firefox, ~Lynx | Links, "~x", x} d : {2.50, 3, ~-0.5}'
)


@pytest.mark.parametrize(
    ("parameter", "cell", "codes"),
    [
        (0, "FF", [0]),
        (0, "FIREFOX", [0]),
        (0, "Lynx", [1]),
        (0, "~Lynx", [1]),
        (0, " ~ links", [1]),
        (0, "~x", [2]),
        (0, "~Firefox", [0]),
        (0, "~", []),
        (1, "2.50", [0]),
        (1, "2.5", [0]),
        (1, "2,5", [0]),
        (1, "3.0", [1]),
        (1, "~-0,50", [2]),
        (1, "2.51", []),
    ],
)
def test_a_cell_names_a_value_by_alias_tilde_or_amount(parameter, cell, codes):
    assert Values(MODEL.parameters[parameter]).find(cell) == (codes, False)
