import subprocess
import sys

import pytest

from citengine import coverage
from citengine.errors import OptionError
from citengine.exports import EXPORTS, FORMATS, Export, export, save
from citengine.formats.tables import read_table
from citengine.suites import assign_ids


def test_each_extension_has_a_default_with_a_title_for_menus():
    assert [(extension, each.title) for extension, each in FORMATS.items()] == [
        ("csv", "Comma-separated"),
        ("tsv", "Tab-separated"),
        ("xlsx", "Excel workbook"),
        ("json", "JSON"),
        ("md", "Markdown table"),
        ("html", "Coverage report"),
    ]
    assert {each.extension for each in EXPORTS.values()} == {*FORMATS, "feature"}


def test_an_export_that_shares_an_extension_is_chosen_by_name(shop, tmp_path, monkeypatch):
    def write(listing, joint):
        return joint.join(listing.header[:2]).encode()

    titles = Export("titles", "csv", "text/csv", "Titles", write, {"joint": ","})
    monkeypatch.setitem(EXPORTS, "titles", titles)
    save(shop, path := tmp_path / "suite.csv", "titles", joint="+")
    assert (path.read_bytes(), export(shop, "titles")) == (b"browser+os", b"browser,os")
    save(shop, path)
    assert path.read_bytes() == export(shop, "csv")


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("pdf", {}, "Use one of csv, tsv, xlsx, json, md, html"),
        ("csv", {"id": False}, "no option 'id'. It has: ids, bom"),
        ("json", {"bom": False}, r"no option 'bom'. It has: ids\."),
        ("csv", {"ids": "no"}, "'ids' must be a bool, not 'no'"),
    ],
)
def test_a_wrong_name_or_option_is_refused_with_the_choices(shop, name, options, message):
    with pytest.raises(OptionError, match=message):
        export(shop, name, **options)


@pytest.mark.parametrize("name", sorted(FORMATS.keys() - {"html"}))
def test_the_id_column_can_be_left_out_of_a_suite_or_its_review(shop, name):
    numbered = assign_ids(shop)
    for source in (numbered, coverage.review(shop.model, numbered)):
        assert read_table(export(source, name)).header[-3:] == ("Test ID", "ID", "Note")
        without, plain = read_table(export(source, name, ids=False)), read_table(export(shop, name))
        assert (without.header, without.rows) == (plain.header, plain.rows)


@pytest.mark.parametrize("name", ["csv", "tsv"])
def test_the_byte_order_mark_can_be_left_out(shop, name):
    assert b"\xef\xbb\xbf" + export(shop, name, bom=False) == export(shop, name)


def test_the_libraries_for_pages_and_workbooks_load_only_when_they_are_used():
    script = (
        "import sys, citengine.exports, citengine.campaigns;"
        "print({'jinja2', 'xlsxwriter', 'openpyxl'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
