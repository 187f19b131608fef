from decimal import Decimal
from itertools import product

import pytest

import citengine
from citengine import LimitError, limits, parse_model
from tests.citengine.formats.meaning import errors_in, expectations, pointed_at, valid_tests

DISKS = "File system: FAT, FAT32, NTFS, ext.4\nSize: 10, 2.5, 500\n"
ALL_DISKS = list(product(["FAT", "FAT32", "NTFS", "ext.4"], ["10", "2.5", "500"]))


def test_values_have_aliases_weights_and_negatives():
    (os,) = parse_model("OS: Linux | BSD|Hurd (10), ~ none, Win (NT), f(0)").parameters
    assert os.values == ("Linux", "none", "Win (NT)", "f(0)")
    assert os.aliases == (("BSD", "Hurd"), (), (), ())
    assert os.weights == (10, 1, 1, 1)
    assert os.negatives == {1}


def test_a_reference_brings_all_that_the_other_values_have():
    _, copy = parse_model("A: x | y (2), ~z\nB: w, <a>, <C>").parameters
    assert copy.values == ("w", "x", "z", "<C>")
    assert (copy.negatives, copy.weights[1], copy.aliases[1]) == ({2}, 2, ("y",))


@pytest.mark.parametrize(
    ("declared", "values"),
    [
        ("1, -2, 2.50", (1, -2, Decimal("2.50"))),
        ("true, false", (True, False)),
        ("True, False", ("True", "False")),
        ("1.1, 1.10", ("1.1", "1.10")),
        ("007, 1e3, 5", ("007", "1e3", 5)),
        ("a, A, a", ("a", "A")),
        (r"C:\temp, C#, ", (r"C:\temp", "C#", "")),
    ],
)
def test_values_keep_their_spelling(declared, values):
    (parameter,) = parse_model(f"P: {declared}").parameters
    assert list(map(repr, parameter.values)) == list(map(repr, values))


def test_a_line_without_a_colon_starts_with_the_name():
    model = parse_model("BLD S,SP,2195\nLNG,EN,DE")
    assert model.names == ("BLD S", "LNG")
    assert [warning.severity for warning in model.warnings] == ["note"]


@pytest.mark.parametrize(
    ("constraint", "holds"),
    [
        ('if [file SYSTEM] = "fat" then [size] <= 10;', lambda f, s: f != "FAT" or s <= 10),
        ('IF [Size] > 3 THEN [File system] = "NTFS"\n# why\nELSE [File system] <> "NTFS";',
         lambda f, s: (s > 3) == (f == "NTFS")),
        ('[File system] IN {"FAT", "ntfs", "gone"};', lambda f, s: f in ("FAT", "NTFS")),
        ("[Size] NOT IN {2.50, 1e1};", lambda f, s: s == 500),
        ('[File system] LIKE "fat*";', lambda f, s: f.startswith("FAT")),
        ('[File system] NOT LIKE "???";', lambda f, s: f != "FAT"),
        ('[File system] LIKE "*.*" OR [File system] LIKE "[FN]*";', lambda f, s: f == "ext.4"),
        ('[File system] > "fat";', lambda f, s: f in ("FAT32", "NTFS")),
        ("[Size] >= +1e1;", lambda f, s: s >= 10),
        ('NOT [Size] = 10 AND [File system] = "FAT" OR [Size] = 10;',
         lambda f, s: f == "FAT" or s == 10),
        ('NOT ([Size] = 10 OR [Size] = 500);  # small', lambda f, s: s == 2.5),
        ('IF[Size]=10THENNOT[File system]="FAT";', lambda f, s: s != 10 or f != "FAT"),
        ('IF\n(\n[Size] = 10)\nTHEN\n[File system] = "FAT";', lambda f, s: s != 10 or f == "FAT"),
    ],
)  # fmt: skip
def test_constraints_mean_what_they_do_in_pict(constraint, holds):
    expected = {(system, size) for system, size in ALL_DISKS if holds(system, float(size))}
    assert valid_tests(parse_model(DISKS + constraint)) == expected


@pytest.mark.parametrize("sign", ["=", "<>", "<", ">="])
@pytest.mark.parametrize(
    ("left", "right", "key"),
    [
        ("a, B, c", "A, B, d", str.upper),
        ("a, b", "b, c", str.upper),
        ("true, false", "TRUE, maybe", str.upper),
        ("1, 02, 3", "2, 3.0", float),
        ("1, 2.5", "1.0, 2", float),
    ],
)
def test_parameters_compare_as_numbers_or_without_case(left, sign, right, key):
    model = parse_model(f"L: {left}\nR: {right}\n[L] {sign} [R];")
    wanted = {"=": {0}, "<>": {-1, 1}, "<": {-1}, ">=": {0, 1}}[sign]
    pairs = product(left.split(", "), right.split(", "))
    assert valid_tests(model) == {
        (a, b) for a, b in pairs if (key(a) > key(b)) - (key(a) < key(b)) in wanted
    }


def test_functions_ask_whether_values_are_negative():
    text = "A: 1, ~2\nB: 1, ~2\nC: x, y\n"
    one = valid_tests(parse_model(text + 'IF IsNegative(a) THEN [C] = "x";'))
    assert {test for test in one if test[2] == "y"} == {("1", "1", "y"), ("1", "2", "y")}
    every = valid_tests(parse_model(text + 'IsPositive() OR [C] = "x";'))
    assert {test for test in every if test[2] == "y"} == {("1", "1", "y")}


def test_brackets_and_quotes_are_escaped_with_a_backslash():
    model = parse_model('x[0]: "a", b\\c, d;\n' + r'[x[0\]] IN {"\"a\"", "b\\c"};')
    assert valid_tests(model) == {('"a"',), ("b\\c",)}


def test_an_unknown_value_or_an_alias_matches_nothing_with_a_warning():
    text = 'OS: Linux | BSD, Windows\n[OS] NOT IN {"Windos", "bsd"};'
    model = parse_model(text)
    assert len(valid_tests(model)) == 2
    assert [pointed_at(text, warning.span) for warning in model.warnings] == ['"Windos"', '"bsd"']
    assert "Did you mean 'Windows'?" in model.warnings[0].message
    assert "first of a value's names" in model.warnings[1].message


def test_a_submodel_is_a_relation_with_a_warning():
    model = parse_model("A: 1, 2\nB: 1, 2\nC: 1, 2\nD: 1, 2\n{ d, A, B } @ 3\n{ A, B }")
    assert [(r.parameters, r.strength) for r in model.relations] == [((0, 1, 3), 3)]
    assert [warning.span.line for warning in model.warnings] == [5, 6]


def test_one_parameters_order_raises_the_strength_of_all():
    model = parse_model("A @ 3: 1, 2\nB: 1, 2\nC: 1, 2\nme@home: 1, 2")
    assert model.names == ("A", "B", "C", "me@home")
    assert [(r.parameters, r.strength) for r in model.relations] == [((0, 1, 2, 3), 3)]


def test_a_dollar_parameter_is_a_result_whose_rules_are_its_constraints():
    model = parse_model("""
        $Out: ok, slow, fail
        A: 1, 2, 3
        B: x, y
        IF [A] = 1 THEN [$out] = "OK" AND [B] = "x";
        IF [A] = 2 AND [B] = "y" THEN [$Out] = "fail";
    """)
    (result,) = model.results
    assert (model.names, result.name, len(model.constraints)) == (("A", "B"), "$Out", 1)
    assert expectations(model, result) == {
        ("1", "x"): {"ok"},
        ("2", "x"): set(),
        ("2", "y"): {"fail"},
        ("3", "x"): set(),
        ("3", "y"): set(),
    }


def test_else_and_exclusion_give_a_result_too():
    model = parse_model('A: 1, ~2\n$R: a, b\nIF IsNegative() THEN [$R] <> "a" ELSE [$R] = "a";')
    assert expectations(model, model.results[0]) == {("1",): {"a"}, ("2",): {"b"}}
    assert not model.constraints


def test_a_test_whose_rules_disagree_is_ruled_out_as_in_pict():
    model = parse_model(
        'A: 1, 2, 3\n$R: a, b\nIF [A] < 3 THEN [$R] = "a"; IF [A] > 1 THEN [$R] = "b";'
    )
    assert expectations(model, model.results[0]) == {("1",): {"a"}, ("3",): {"b"}}
    assert "two values" in model.warnings[0].message


def test_a_dollar_parameter_that_rules_cannot_express_stays_a_parameter():
    model = parse_model('A: 1, 2\n$R: a, b\nIF [$R] = "a" THEN [A] = 1;')
    assert valid_tests(model) == {("1", "a"), ("1", "b"), ("2", "b")}
    assert "ordinary parameter" in model.warnings[0].message


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("[Sise] = 10;", "[Sise]", "Did you mean 'Size'?"),
        ('[Size] = "10";', '"10"', "without quotes"),
        ("[File system] = 10;", "10", 'write "10"'),
        ("[File system] = FAT;", "FAT", "double quotes"),
        ("[Size] = [File system];", "[Size] = [File system]", "cannot be compared"),
        ('[Size] LIKE "1*";', '[Size] LIKE "1*"', "LIKE compares text"),
        ("[Size] != 10;", "!=", "write '<>'"),
        ("[Size] * 2 > 10;", "*", "no arithmetic"),
        ("IF Size = 10 THEN [Size] = 10;", "Size", "square brackets: [Size]"),
        ("IF [Size] = 10 THAN [Size] = 10;", "THAN", "Did you mean 'THEN'?"),
        ("([Size] = 10;", ";", "')'"),
        ('[File system] = "FAT;', '"FAT;', "not closed"),
        ("[Size] = 10", "10", "';'"),
        ("[Size] = 10;\nLate: a, b", "Late: a, b", "above the first constraint"),
        ("{ Size, File sistem } @ 2", "File sistem", "Did you mean 'File system'?"),
        ("{ Size } @ 2", "2", "only 1 parameter"),
        ("SIZE: 1", "SIZE", "already declared, on line 2"),
        ("Bad: ~a, ~b\n[Bad] = 1;", "Bad", "not negative"),
        ("Lonely", "Lonely", "Expected a name, ':' and values"),
    ],
)
def test_an_error_points_at_its_cause(text, place, words):
    ((found, message),) = errors_in(DISKS + text)
    assert found == place
    assert words in message


def test_an_error_does_not_hide_the_next():
    text = DISKS + 'Size: 1\n[Size] = 10\nIF [Gone] = 1 THEN [Size] = 10;\n[Size] = "a"="b";'
    assert [place for place, _ in errors_in(text)] == ["Size", "10", "[Gone]", '"a"']


def test_checks_of_meaning_quote_the_users_text():
    model = parse_model("A: 1, 2, 3\nIF [A] > 1\n  THEN [A] = 3;")
    (warning,) = citengine.check(model)
    assert "'IF [A] > 1 THEN [A] = 3' (line 2)" in warning.message


def test_long_and_deep_constraints_need_no_recursion():
    long, deep = " OR ".join(["[A] = 1"] * 5000), "NOT (" * 3000 + "[A] = 1" + ")" * 3000
    assert valid_tests(parse_model(f"A: 1, 2\n{long};\n{deep};")) == {("1",)}


def test_text_that_stands_for_too_many_values_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "EXPANDED_VALUES", 5)
    with pytest.raises(LimitError, match=r"^3:4: .* more than 5 values"):
        parse_model("A: a, b, c\nB: <A>\nC: <B>")


def test_picts_output_reads_as_a_suite(tmp_path):
    model = parse_model('OS: Linux | BSD, Windows\nSize: 1.5, ~-1\n[OS] = "Linux" OR [Size] > 0;')
    (path := tmp_path / "out.txt").write_text("OS\tSize\nLinux\t1.5\nBSD\t~-1\nWindows\t~-1\n")
    report = citengine.verify(model, path)
    assert (report.tests, report.invalid) == (3, 1)


@pytest.mark.parametrize(
    ("values", "words"),
    [("a; b", "one value"), ("a, b # why", "part of the value"), ("a, b,", "empty")],
)
def test_a_likely_slip_reads_as_in_pict_with_a_warning(values, words):
    model = parse_model(f"P: {values}")
    assert ",".join(model.parameters[0].labels) == values.replace(", ", ",")
    assert words in model.warnings[0].message


def test_letter_case_is_ignored_letter_for_letter():
    model = parse_model('Maß: straße, STRASSE\nMASS: 1, 2\nIF [MAß] = "STRAßE" THEN [mass] = 1;')
    assert valid_tests(model) == {("straße", "1"), ("STRASSE", "1"), ("STRASSE", "2")}
