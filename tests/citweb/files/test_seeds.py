"""Seeds that are kept in a CSV file."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citweb.files.seed_table import SeedTable
from citweb.seeds.table import make_seeds

pytestmark = pytest.mark.usefixtures("shop")

HEADER = ["browser", "payment", "Note"]
UNTIDY = (
    "\ufeffCheckout seeds;;\r\n;;\r\nbrowser;payment;Note\r\n"
    '"Chrome";"Card";"one; two"\r\n\r\nFirefox; Cash;\r\n'
)


def test_the_file_is_made_for_the_first_seed_and_without_empty_columns(folder):
    folder.open(seeds="seeds.csv")
    assert not (folder.path / "seeds.csv").exists()
    folder.fill(HEADER, ["Chrome", "", "=1+1"], ["", "", ""])
    folder.settle()
    assert folder.read("seeds.csv") == "browser,Note\nChrome,'=1+1\n"


def test_an_edit_changes_only_its_line_of_an_untidy_file(folder):
    folder.write("seeds.csv", UNTIDY)
    rows = folder.open(seeds="seeds.csv").project.seeds["rows"]
    assert rows == [["Chrome", "Card", "one; two"], ["Firefox", "Cash", ""]]
    assert "not read as seeds" in folder.shown("summary")
    assert folder.read("seeds.csv") == UNTIDY
    folder.fill(HEADER, rows[0], ["Chrome", "Cash", "é"], rows[1])
    folder.settle()
    assert folder.read("seeds.csv") == UNTIDY.replace('two"', 'two"\r\nChrome;Cash;é')


def test_rows_from_both_sides_are_merged_also_when_they_first_meet(folder):
    desk = folder.open()
    folder.fill(HEADER, ["Chrome", "Card", "mine"], ["Chrome", "Cash", "ours"])
    folder.write("seeds.csv", "browser,payment,Note\nChrome,Cash,ours\nFirefox,Card,theirs\n")
    folder.open(seeds="seeds.csv")
    assert [seed["Note"] for seed in desk.seeds] == ["mine", "ours", "theirs"]
    folder.fill(HEADER, *desk.project.seeds["rows"][1:])
    folder.write("seeds.csv", folder.read("seeds.csv").replace("theirs", "hers"))
    assert folder.shown() == ""
    assert folder.read("seeds.csv") == "browser,payment,Note\nChrome,Cash,ours\nFirefox,Card,hers\n"


def test_a_seed_that_looks_like_a_total_outlasts_a_change_to_the_file(folder):
    desk = folder.open(seeds="seeds.csv")
    rows = ["first", "Chrome", "Card"], ["to do", "", ""], ["Total", "", ""]
    folder.fill(["Note", "browser", "payment"], *rows)
    folder.settle()
    folder.write("seeds.csv", folder.read("seeds.csv").replace("first", "changed"))
    folder.settle()
    assert [seed["Note"] for seed in desk.seeds] == ["changed", "to do", "Total"]


def test_seeds_with_the_names_of_an_earlier_model_are_read(folder):
    folder.write("seeds.csv", "client,method\nOpera,Cheque\nEdge,Gold\n")
    assert folder.open(seeds="seeds.csv").seeds[0] == {"client": "Opera", "method": "Cheque"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("browser\n<<<<<<< HEAD\nChrome\n=======\nFirefox\n>>>>>>> b\n", "from git at line 2"),
        ('browser,payment\n"Chrome,Card\n', "never closed"),
        ("Chrome,Card,true\nFirefox,Cash,false\n", "no header"),
        ("browser,Chrome,Firefox\npayment,Card,Cash\ngift,true,false\n", "tests are in columns"),
    ],
)
def test_a_file_that_is_no_plain_table_changes_nothing_and_is_left_alone(folder, text, message):
    folder.write("seeds.csv", UNTIDY)
    desk = folder.open(seeds="seeds.csv")
    folder.write("seeds.csv", text)
    folder.fill(HEADER, ["Chrome", "Cash", "new"])
    assert message in folder.shown()
    assert (folder.read("seeds.csv"), len(desk.seeds)) == (text, 1)


CELLS = st.sampled_from(["a", "b", "a,b", "a;b", '"', "'=a", "=a", "a\nb", "#"])
TABLES = st.lists(st.lists(CELLS, min_size=3, max_size=3), min_size=1, max_size=5)


@given(st.lists(TABLES, min_size=1, max_size=3), st.sampled_from(",;\t"))
def test_any_seeds_read_back_as_they_were_written(shop, tables, delimiter):
    table = SeedTable(f"Title\n\n{delimiter.join(HEADER)}\nTotal\n", delimiter, [1, 4])
    for rows in tables:
        table = table.holding(seeds := make_seeds(HEADER, rows))
        assert table.seeds() == seeds
        assert table.holding(seeds) == table
        assert table.text.startswith("Title\n\n")
        assert table.text.endswith("\nTotal\n")
