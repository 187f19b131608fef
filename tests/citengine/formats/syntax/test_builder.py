import pytest

from citengine import ModelError, parse_model


@pytest.mark.parametrize("text", ["A: x\0, y", "\x1b[32mA: x, y", "[Parameter]\nA (enum) : x\0, y"])
def test_a_control_character_in_a_declaration_is_named(text):
    with pytest.raises(ModelError, match=r"invisible control character U\+00"):
        parse_model(text)


def test_a_value_that_only_looks_like_the_declared_one_is_called_so():
    model = parse_model('A: New\N{NO-BREAK SPACE}York, Rome\nB: 1, 2\n[A] <> "New York";')
    assert "It only looks the same" in model.warnings[0].message
