from pathlib import Path

import pytest

from citengine import ModelError, parse_model

CASES = Path(__file__).parents[2] / "cases" / "tables"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ((CASES / "foreign-format.json").read_text(), "is JSON"),
        ((CASES / "acts-report.txt").read_text(), "report of ACTS"),
        ('[{"a": 1, "b": 2}]', "is JSON"),
        ("browser: [Chrome, Firefox]\nos: [Linux, Mac]", "is YAML"),
        ("# ours\nbrowser:\n- Chrome\n- Firefox", "is YAML"),
        ("---\nparameters:\n  browser: [Chrome, Firefox]\n  guest: true", "is YAML"),
        ("factors:\n  - name: Shelf\n    levels: [top, bottom]\nnote: a, b", "is YAML"),
        ("{\\rtf1\\ansi\nOS: a, b\\par\n}", "is RTF"),
        ("%PDF-1.7\n1 0 obj", "a PDF"),
        ("PK\3\4\0\0\0\0", "not plain text"),
        ('<System name="s"><Function name="f"/></System>', "Tcases"),
        ('<?xml version="1.0"?>\n<configuration/>', "one product"),
        ("<!DOCTYPE html>\n<html><p>a: b, c</p></html>", "root <html>"),
        ("2\n3\n2 2 3\n", "CASA"),
        ("Browser,OS\nChrome,Linux\nEdge,Windows", "a table"),
        ("ID,Browser,OS\n1,Chrome,Linux\n2,Edge,Windows", "a table"),
        ("ID,Browser,At\nT1,Chrome,10:30\nT2,Chrome,11:00", "a table"),
        ('ID,Browser,Note\nT1,Chrome,"a, b"\nT2,Chrome,c\nT3,Edge,d', "a table"),
        ("Our tests\nBrowser,OS,Size\nChrome,Linux,1\nChrome,Mac,2\nEdge,Mac,1", "a table"),
        ("Browser\tOS\nChrome\tLinux", "a table"),
        ("Browser;Price\nChrome;1,5\nEdge;2,5", "a table"),
        ("| a | b |\n|---|---|\n| 1 | 2 |", "a table"),
        ("import os\n\ndef main():\n    x = 1\n    return x\n" * 20, "not a model"),
    ],
    ids=lambda value: value[:15],
)
def test_what_is_no_model_gets_one_line_that_says_what_to_do(text, words):
    with pytest.raises(ModelError) as raised:
        parse_model(text)
    (problem,) = raised.value.problems
    assert words in problem.message


@pytest.mark.parametrize(
    "text",
    [
        "A,a1,a2\nB,b1,b2\nC,c1,c2",
        "A,0,1\nB,0,1\nC,0,1",
        "OS,Linux,Mac\nA,on,off\nB,on,off",
        "A, a|b, c\nB, d|e, f",
        "Configuration #1: a, b\nSize: 1, 2",
        "Range: [0, 5], [5, 9]\nList: [a, b], none",
        "<b> tag: on, off\nEnd: </b> x, y",
        "Mode: a;b, c\nSize: 1, 2",
    ],
)
def test_a_pict_model_that_looks_like_something_else_is_read(text):
    model = parse_model(text)
    assert (model.language, len(model.names)) == ("pict", text.count("\n") + 1)
    assert all(each.severity == "note" for each in model.warnings)


def test_a_pict_model_that_may_be_a_table_is_read_with_a_warning():
    model = parse_model("OS,Linux,Mac\nCores,1,2\nDisks,1,4")
    assert (model.language, model.names) == ("pict", ("OS", "Cores", "Disks"))
    (warning,) = [each for each in model.warnings if each.severity == "warning"]
    assert "looks like a table" in warning.message


def test_a_model_whose_parameters_have_one_value_so_far_keeps_its_error():
    with pytest.raises(ModelError, match="no parameter 'E'"):
        parse_model("A: 1\nB: 2\nC: x\nD: y\nIF [E] = 1 THEN [A] = 1;")


def test_a_model_with_many_slips_keeps_its_errors():
    with pytest.raises(ModelError) as raised:
        parse_model("A: 1, 2\n" + "IF [B] = 1 THEN [A] = 2;\n" * 9)
    assert len(raised.value.problems) == 9


@pytest.mark.parametrize(
    ("name", "words"),
    [("other-separator.pict", "semicolons"), ("space-separated.pict", "Commas separate values")],
)
def test_values_with_another_separator_get_a_warning(name, words):
    (warning,) = parse_model((CASES / name).read_text()).warnings
    assert (warning.severity, words in warning.message) == ("warning", True)


@pytest.mark.parametrize(
    "model", ["Model M Parameters:\n{}b: Boolean\n", "b: 1, 2\n{}c: 1, 2\n", "b: 1, 2\r\n{}"]
)
def test_a_merge_conflict_is_one_error(model):
    with pytest.raises(ModelError, match="merge conflict") as refused:
        parse_model(model.format("<<<<<<< HEAD\nx: Boolean\n=======\ny: Boolean\n>>>>>>> new\n"))
    assert [problem.span.line for problem in refused.value.problems] == [2]
