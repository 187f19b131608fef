"""The worked example (Code 1, Tables I to IV) of Bombarda, Crippa and Gargantini, 2021."""

import citengine

MODEL = citengine.parse_model(
    """Model example1
    Parameters: P1 : {V1, V2} P2 : {V1, V2} P3 : {V1, V2, V3}
    Constraints: # P1 != P2 # # P3=V1 => P2=V2 #"""
)


def verdict(*rows):
    """Each row is written as its values' digits."""
    tests = [{f"P{p}": f"V{digit}" for p, digit in enumerate(row, 1)} for row in rows]
    return citengine.verify(MODEL, tests, 2)


def test_table_i_is_valid():
    assert verdict("121", "122").valid


def test_table_ii_breaks_the_first_constraint():
    (invalid,) = verdict("121", "112").invalid_tests
    assert (invalid.index, invalid.constraints) == (1, MODEL.constraints[:1])


def test_table_iii_is_valid_and_complete():
    report = verdict("121", "122", "123", "212", "213")
    assert (report.valid, report.complete) == (True, True)


def test_table_iv_is_valid_but_not_complete():
    report = verdict("121", "122", "123", "212")
    assert (report.valid, report.complete) == (True, False)
    # The paper names the second of these.
    assert report.missing_tuples == ({"P1": "V2", "P3": "V3"}, {"P2": "V1", "P3": "V3"})


def test_the_generated_suite_is_table_iii():
    rows = ["".join(value[1] for value in test.values()) for test in citengine.generate(MODEL)]
    assert sorted(rows) == ["121", "122", "123", "212", "213"]
