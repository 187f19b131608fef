"""Environment variables set the limits, and input past one is refused."""

import io
import os
import subprocess
import sys
import zipfile

import pytest

from citengine import (
    LimitError,
    ModelError,
    build_model,
    generate,
    limits,
    parse_model,
    stats,
)
from citengine.formats.tables import read_table


@pytest.mark.parametrize("text", ["20000", " 20000\r", "20,000", "20_000"])
def test_a_number_may_be_written_as_the_manual_writes_it(text):
    found = {"VALUES": 1, "TUPLES": 2}
    environment = {"CITENGINE_MAX_VALUES": text, "CITENGINE_MAX_TUPLES": "", "VALUES": "3"}
    assert limits.override(found, {}, environment) == []
    assert found == {"VALUES": 20_000, "TUPLES": 2}


@pytest.mark.parametrize("text", ["many", "0", "-1", "1.5", "1,5", "2MB", "32001", "9" * 5000])
def test_any_other_value_is_an_error(text):
    [fault] = limits.override({"VALUES": 1}, {"VALUES": 32_000}, {"CITENGINE_MAX_VALUES": text})
    assert "MAX_VALUES must be a whole number from 1 to 32,000, not" in fault


@pytest.mark.parametrize("call", ["parse_model('a: 1, 2')", "build_model({'a': [1, 2]})"])
def test_the_library_refuses_bad_variables_at_its_first_model(call):
    variables = {"CITENGINE_MAX_VALUE": "5", "CITENGINE_MAX_TUPLES": "x"}
    code = f"import citengine; print('imported'); citengine.{call}"
    done = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | variables, capture_output=True, text=True
    )
    assert done.stdout.strip() == "imported"
    assert "no limit 'VALUE'. Did you mean 'VALUES'" in done.stderr
    assert "CITENGINE_MAX_TUPLES must be a whole number" in done.stderr


def in_every_language(condition):
    """The same model three times. `condition` takes the spellings of a negation and of a test."""
    return [
        f"Model M Parameters: a: {{1, 2}} b: {{1, 2}} Constraints: # {condition('!', '(a = 1)')} #",
        f"a: 1, 2\nb: 1, 2\n{condition('NOT ', '([a] = 1)')};",
        f"[Parameter]\na (int): 1, 2\nb (int): 1, 2\n[Constraint]\n{condition('!', '(a = 1)')}",
    ]


@pytest.mark.parametrize(
    ("limit", "number", "condition", "message"),
    [
        ("NESTING", 50, lambda no, test: no * 60 + test, "more than 50 operators deep"),
        ("NESTING", 50, lambda _, test: "(" * 50 + test + ")" * 50, "more than 50 brackets deep"),
        ("TOKENS", 50, lambda no, test: no * 60 + test, "more than 50 words and signs"),
        ("MODEL_VALUES", 3, lambda _, test: test, "more than 3 values in all"),
        ("PARAMETERS", 1, lambda _, test: test, "more than 1 parameters"),
    ],
)
def test_every_language_has_the_limits(monkeypatch, limit, number, condition, message):
    texts = in_every_language(condition)
    assert [parse_model(text).language for text in texts] == ["ctwedge", "pict", "acts"]
    monkeypatch.setattr(limits, limit, number)
    for text in texts:
        with pytest.raises(LimitError, match=rf"^\d+:\d+: .*{message}"):
            parse_model(text)


def test_a_model_from_a_dict_has_a_limit_on_all_its_values(monkeypatch):
    monkeypatch.setattr(limits, "MODEL_VALUES", 3)
    with pytest.raises(LimitError, match="more than 3 values in all"):
        build_model({"a": [1, 2], "b": [1, 2]})


def test_a_suite_that_cannot_fit_is_refused_before_it_is_built(monkeypatch):
    monkeypatch.setattr(limits, "SUITE_CELLS", 26)
    with pytest.raises(LimitError, match=r"at least 9 tests.* limit of 26 cells"):
        generate(build_model(dict.fromkeys("abc", range(3))))


def test_a_relation_of_wide_groups_is_refused_before_they_are_listed():
    names = [f"p{index}" for index in range(300)]
    declared = " ".join(f"{name}: Boolean" for name in names)
    model = parse_model(f"Model M Parameters: {declared} Relations: {{{' '.join(names)}}} @ 297")
    with pytest.raises(LimitError, match="relations of strength 297"):
        stats(model)


def test_a_message_that_quotes_a_long_name_is_shortened():
    with pytest.raises(ModelError, match=r"There is no parameter 'x+…x+'\.$") as caught:
        parse_model(f"Model M Parameters: a: Boolean Constraints: # {'x' * 100_000} #")
    assert len(str(caught.value)) < 200


@pytest.mark.parametrize(
    "text",
    [
        "p cnf 2 1\n1 xBIG 0",
        'Model M Parameters: a: { x, y } Constraints: # "WORDS" "WORDS" #',
        "a: 1, 2\nb: 1, 2\n[WORDS] = 1;",
    ],
)
def test_a_long_quotation_leaves_the_rest_of_its_message_readable(text):
    with pytest.raises(ModelError, match="…") as caught:
        parse_model(text.replace("BIG", "9" * 5000).replace("WORDS", "a b" * 2000))
    assert len(str(caught.value)) < 300


@pytest.mark.parametrize("typo", ["cuontry_1234_code", "country_1234_cdoe"])
def test_a_slip_at_either_end_finds_its_value_among_thousands(typo):
    with pytest.raises(ModelError, match="Did you mean 'country_1234_code'"):
        build_model({"p": [f"country_{n}_code" for n in range(3000)]}, [f"p = {typo}"])


@pytest.mark.parametrize(
    ("tags", "what"),
    [("<row>" * 1_100_000, "rows"), ("<row>" + "<c/>" * 50_000, "columns")],
    ids=["rows", "columns"],
)
def test_an_oversized_sheet_is_refused_before_it_is_parsed(tags, what):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("xl/worksheets/sheet1.xml", tags)
    with pytest.raises(LimitError, match=what):
        read_table(data.getvalue())


def test_a_clause_has_the_limit_of_any_constraint(monkeypatch):
    monkeypatch.setattr(limits, "TOKENS", 50)
    text = "Model M Parameters: alpha: Boolean b: Boolean Constraints:\n# {} #\n# b || alpha #"
    short = parse_model(text.format(" || ".join(["alpha", "!b"] * 5)))
    assert [len(constraint.expression.operands) for constraint in short.constraints] == [10, 2]
    with pytest.raises(LimitError, match=r"^2:1: .*more than 50 words and signs"):
        parse_model(text.format(" || ".join(["alpha", "!b"] * 20)))


@pytest.mark.parametrize(
    "text",
    [
        "Model M Parameters: a: [1 .. BIG]",
        "Model M Parameters: a: [1 .. 5] step BIG",
        "Model M Parameters: a: { 1, -BIG }",
        "Model M Parameters: a: { many = [1 .. BIG], none }",
        "Model M Parameters: a: [1 .. 3] Constraints: # a = BIG #",
        "Model M Parameters: a: [1 .. 3] Constraints: # a + 1 < -0.BIG #",
        "[Parameter]\na (int): 1, BIG",
        "[Parameter]\na (int): 1, 2\n[Constraint]\na < BIG",
        "a: 1, 2\nb: 1, 2\n[a] < BIG;",
        "features\n  R\n    [1..BIG]\n      A\n      B",
        "p cnf 2 1\n1 -BIG 0",
        "p cnf BIG 1\n1 0",
    ],
)
def test_a_number_of_too_many_digits_is_told_the_limit(text):
    with pytest.raises(
        LimitError, match=r"^\d+:\d+: This number has 5,000 digits, and the limit is 100"
    ):
        parse_model(text.replace("BIG", "9" * 5000))
