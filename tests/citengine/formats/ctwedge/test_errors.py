import pytest

from citengine import ModelError, parse_model

HEAD = "Model M\nParameters:\nbrowser : {Chrome, Safari}\nguest : Boolean\nn : [1..5]\n"


def errors(text):
    with pytest.raises(ModelError) as caught:
        parse_model(text)
    return [str(problem) for problem in caught.value.problems]


def assert_one_error(text, place, words):
    (error,) = errors(text)
    assert error.startswith(f"{place}: ")
    assert words in error


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("", "1:1", "Expected 'Model' and a name"),
        ("Parameters:\na : Boolean", "1:1", "Expected 'Model' and a name"),
        ("Model My Shop\nParameters:\na : Boolean", "1:10", "in double quotes"),
        ("Model M\na : Boolean", "1:7", "Expected 'Parameters:' after 'M'"),
        ("Model M\nParamters:\na : Boolean", "2:1", "but found 'Paramters'"),
        ("Model M\nParameters:\n", "2:11", "at least one parameter"),
    ],
)
def test_a_wrong_header_is_one_located_error(text, place, words):
    assert_one_error(text, place, words)


@pytest.mark.parametrize(
    ("line", "column", "words"),
    [
        ("a : bool", 5, "Expected 'Boolean', values such as {a, b}, or a range"),
        ("a : {x, y", 9, "Expected a value or '}' after 'y'"),
        ("a {x}", 3, "Expected ':'"),
        ("my name : Boolean", 4, "in double quotes"),
        ("a : {1-5}", 6, "Put '1-5' in double quotes"),
        ("a : {e-mail}", 7, "in double quotes"),
        ("a : {}", 5, "at least one value"),
        ("a : [5..1]", 6, "Did you mean [1 .. 5]?"),
        ("a : [1..x]", 9, "but found 'x'"),
        ("a : [1..5] step 0", 17, "The step must be"),
        ("n : Boolean", 1, "'n' is already declared, on line 5"),
        ('"" : Boolean', 1, "needs a name"),
        ('a : {"x}', 6, "quote is not closed"),
        ("a : {x}\0", 8, r"but found '\x00'"),
        ("Constraint:", 11, "Did you mean 'Constraints:'?"),
        ("# a comment", 5, "A comment starts with '//'"),
    ],
)
def test_a_wrong_declaration_is_one_located_error(line, column, words):
    assert_one_error(f"{HEAD}{line}\nb : Boolean\nConstraints:\n# b #", f"6:{column}", words)


@pytest.mark.parametrize(
    ("line", "column", "words"),
    [
        ("# guest", 3, "the closing '#' after 'guest'"),
        ("guest #", 1, "Expected '#', which goes before and after"),
        ("# (guest #", 10, "Expected an operator or ')'"),
        ("# guest => #", 12, "Expected a parameter, a value or '('"),
        ("/* note", 1, "no closing '*/'"),
        ("b : Boolean", 1, "Parameters go above 'Constraints:'"),
        ("# gust #", 3, "There is no parameter 'gust'. Did you mean 'guest'?"),
        ("# guest || gust #", 12, "Did you mean 'guest'?"),
        ("# browser = chrome #", 13, "'browser' has no value 'chrome'. Did you mean 'Chrome'?"),
        ("# browser = Edge #", 13, "Its values are Chrome, Safari."),
        ("# browser = Chrome || Safari #", 23, "Did you mean 'browser = Safari'?"),
        ("# browser = Safari 17 #", 20, "in double quotes"),
        ("# !browser = Chrome #", 3, "Did you mean 'browser != Chrome'?"),
        ("# !n > 2 #", 3, "'n' is not Boolean, so it cannot be negated"),
        ("# browser #", 3, "as in 'browser = Chrome'"),
        ("# n + 1 #", 3, "where a condition is needed"),
        ("# browser > 1 #", 3, "'browser' is not a number"),
        ("# guest = browser #", 3, "true or false with something that is not"),
        ("# 1 < n < 4 #", 9, "cannot be chained"),
        ("# n <> 2 #", 6, "Did you mean '!='?"),
        ("# n ≥ 2 #", 5, "Did you mean '>='?"),
        ("# guest And n = 1 #", 9, "Did you mean 'and'?"),
    ],
)
def test_a_wrong_constraint_is_one_located_error(line, column, words):
    assert_one_error(f"{HEAD}Constraints:\n{line}\n# n > 1 #", f"7:{column}", words)


def test_each_wrong_statement_is_reported_in_order():
    text = f"{HEAD}a : {{x\nb : [2..1]\nConstraints:\n# guest\n# n > 1 #\n# gust #\n# n = #"
    assert [error.split(":")[0] for error in errors(text)] == ["6", "7", "9", "11", "12"]


def test_using_a_wrongly_declared_parameter_is_no_second_error():
    assert len(errors(f"{HEAD}a : {{x\nConstraints:\n# a = x #\n# x = a #\n# a || guest #")) == 1


def test_errors_stop_at_fifty():
    assert len(errors(HEAD + "# gust #\n" * 80)) == 50


@pytest.mark.parametrize(
    "line", [r'a : {"15\" screen", x}', r'a : {"say \"hi\"", x}', r'# guest = "1\"/2" #']
)
def test_an_escaped_quote_is_told_what_to_write(line):
    (error,) = errors(HEAD + line)
    assert "use single quotes" in error


def test_a_backslash_is_an_ordinary_character():
    model = parse_model(HEAD + r'a : {"C:\", "\\host\new"}')
    assert model.parameters[-1].values == ("C:\\", r"\\host\new")
