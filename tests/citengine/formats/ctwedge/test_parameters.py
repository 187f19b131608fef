import pytest

from citengine import LimitError, limits, load_model, parse_model

CLEAN = """Model Shop
Parameters:
  browser : { Chrome, "Größe 17" }
  guest   : Boolean
  items   : [0 .. 20] step 10
Constraints:
  # browser = "Größe 17" => !guest #
"""


def summary(model):
    values = {p.name: [(type(v), v) for v in p.values] for p in model.parameters}
    return model.name, values, len(model.constraints)


@pytest.mark.parametrize(
    ("domain", "values"),
    [
        ("Boolean", (False, True)),
        ("boolean;", (False, True)),
        ("{true, false}", (True, False)),
        ("{FALSE, TRUE}", (False, True)),
        ("{true, false, maybe}", ("true", "false", "maybe")),
        ("{a, b c,}", ("a", "b", "c")),
        ("{-1, 0 16MC}", (-1, 0, "16MC")),
        ("{007, 7}", ("007", 7)),
        ("""{"a, b", 'say "hi"', “c d”, "// #"}""", ("a, b", 'say "hi"', "c d", "// #")),
        ("{日本語, हिन्दी, Ελληνικά}", ("日本語", "हिन्दी", "Ελληνικά")),
        ("{Boolean, step, Model, or, not}", ("Boolean", "step", "Model", "or", "not")),
        ("[1..3]", (1, 2, 3)),
        ("[-2 .. -1];", (-2, -1)),
        ("[0 .. 11] step 5", (0, 5, 10)),
    ],
)
def test_a_declaration_gives_its_values_in_order(domain, values):
    first, second = parse_model(f"Model M Parameters: p : {domain} q : Boolean").parameters
    assert [(type(v), v) for v in first.values] == [(type(v), v) for v in values]
    assert second.name == "q"


@pytest.mark.parametrize("name", ["Model", "Parameters", "Constraints", "Boolean", "step", "言語"])
def test_a_keyword_or_any_script_can_name_a_parameter(name):
    model = parse_model(f"Model M\nParameters:\na : [1..2]\n{name} : Boolean\n# {name} #")
    assert model.names == ("a", name)
    assert model.constraints[0].expression.parameter == 1


def test_a_quoted_name_can_hold_anything():
    model = parse_model('Model "My shop" Parameters: "a: b" : Boolean Constraints: # "a: b" #')
    assert (model.name, model.names) == ("My shop", ("a: b",))


def test_a_value_listed_twice_counts_once_with_a_warning():
    model = parse_model("Model M\nParameters:\np : {a, b, a}", "m.ctw")
    assert model.parameters[0].values == ("a", "b")
    assert [str(warning) for warning in model.warnings] == [
        "m.ctw:3:12: warning: 'a' is listed twice, and counts once."
    ]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " "),
        CLEAN.replace("\n", " // # note: {\n"),
        CLEAN.replace("\n", "/* # one\ntwo */"),
        CLEAN.replace("  ", "\t\N{NO-BREAK SPACE}"),
        CLEAN.replace("Constraints:", ""),
        CLEAN.replace("# b", "#\nb").replace("t #", "t\n#"),
        CLEAN.replace(":\n  # b", ": #\nb"),
        "\N{BYTE ORDER MARK}" + CLEAN.rstrip(),
    ],
)
def test_layout_and_comments_change_nothing(text):
    assert summary(parse_model(text)) == summary(parse_model(CLEAN))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_in_each_encoding(tmp_path, encoding):
    (tmp_path / "m.ctw").write_text(CLEAN, encoding)
    assert summary(load_model(tmp_path / "m.ctw")) == summary(parse_model(CLEAN))


def test_a_huge_range_is_refused_before_it_is_made():
    with pytest.raises(LimitError, match=r"1:26: This parameter has 1,000,000,000,000 values"):
        parse_model("Model M Parameters: p : [1 .. 1000000000000]")


def test_too_many_parameters_are_refused():
    names = "".join(f"p{index} : Boolean\n" for index in range(limits.PARAMETERS + 1))
    with pytest.raises(LimitError, match="more than 5,000 parameters"):
        parse_model(f"Model M Parameters:\n{names}")
