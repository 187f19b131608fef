import pytest

from citengine.exports import export
from citengine.exports.delimited import raw_csv
from citengine.suites.suite import Seed


@pytest.fixture
def suite(suite_of):
    return suite_of(
        {"言語": ["=1+1", "a, b"], "@n": [-5, 7], "on": [True, False]},
        seeds=(Seed(2, frozenset()),),
        extra_cells=(("- see T1",),),
        extra_columns=("Note",),
    )


def test_a_csv_download_marks_its_encoding_and_guards_formulas_but_not_numbers(suite):
    assert export(suite, "csv").decode() == (
        "\ufeff言語,'@n,on,Note\r\n'=1+1,-5,true,'- see T1\r\n\"a, b\",7,false,\r\n"
    )


def test_a_tsv_download_does_not_quote_commas(suite):
    assert export(suite, "tsv").decode().splitlines()[2] == "a, b\t7\tfalse\t"


def test_raw_csv_adds_nothing_but_needed_quotes(suite):
    assert raw_csv(suite) == '言語,@n,on,Note\n=1+1,-5,true,- see T1\n"a, b",7,false,\n'
