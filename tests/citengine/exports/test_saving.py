import errno
import os

import pytest

from citengine.errors import OptionError, TableError
from citengine.exports import FORMATS, export, save
from citengine.exports.registry import format_of
from citengine.exports.saving import replace_file
from citengine.formats.tables import load_table


@pytest.fixture
def suite(suite_of):
    return suite_of({"p": ["a", "b"]})


@pytest.mark.parametrize("extension", sorted(FORMATS.keys() - {"html"}))
def test_the_extension_picks_the_format_in_any_letter_case(suite, tmp_path, extension):
    path = tmp_path / f"suite.{extension.upper()}"
    save(suite, path)
    assert format_of(path) == extension
    assert load_table(path).rows == (("a",), ("b",))
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("name", ["suite.xls", "suite"])
def test_an_unknown_extension_is_refused_with_the_choices(suite, tmp_path, name):
    with pytest.raises(OptionError, match=r"\.csv, \.tsv, \.xlsx"):
        save(suite, tmp_path / name)


def test_a_missing_folder_is_a_table_error(suite, tmp_path):
    with pytest.raises(TableError, match=r"suite\.csv: cannot be written"):
        save(suite, tmp_path / "gone" / "suite.csv")


def test_a_full_disk_leaves_the_older_file_whole(suite, tmp_path, monkeypatch):
    def fail(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "suite.csv"
    path.write_text("older")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(TableError, match="No space left"):
        save(suite, path)
    assert path.read_text() == "older"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.posix
def test_saving_through_a_link_keeps_the_link_and_the_permissions(suite, tmp_path):
    target, link = tmp_path / "target.csv", tmp_path / "link.csv"
    target.touch(0o600)
    link.symlink_to(target)
    save(suite, link)
    assert target.read_bytes() == export(suite, "csv")
    assert target.stat().st_mode & 0o777 == 0o600


@pytest.mark.posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        replace_file(pipe, b"a,b")
        assert reader.read() == b"a,b"
    assert pipe.is_fifo()
