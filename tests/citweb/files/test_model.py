"""A model that is kept in a file."""

import codecs
import errno
import os

import pytest

from citweb import limits
from citweb.examples import starter_model
from citweb.files import disk, watching
from citweb.files.disk import FileError
from citweb.models import Project


def test_edits_go_both_ways_and_opening_again_finds_the_history(folder, shop):
    desk = folder.open()
    folder.type("Firefox", "Firefox, Safari")
    folder.write("shop.ctw", shop.replace("Cash", "Cash, Voucher"))
    assert folder.shown() == ""
    both = shop.replace("Firefox", "Firefox, Safari").replace("Cash", "Cash, Voucher")
    assert folder.read() == desk.project.model_text == both
    assert [version.author for version in desk.project.versions.all()] == ["shop.ctw", ""]
    assert folder.open().id == desk.id


def test_what_changed_on_both_sides_while_it_was_not_open_is_merged(folder, shop):
    desk = folder.open()
    folder.close()
    folder.type("Firefox", "Safari")
    assert "Not saving to shop.ctw" in folder.shown("summary")
    assert folder.read() == shop
    folder.write("shop.ctw", shop.replace("Cash", "Voucher"))
    folder.open()
    both = shop.replace("Firefox", "Safari").replace("Cash", "Voucher")
    assert folder.read() == desk.project.model_text == both


@pytest.mark.parametrize(
    ("choice", "kept"), [("project", ["Safari"]), ("file", ["Edge"]), ("both", ["Safari", "Edge"])]
)
def test_a_conflict_changes_neither_side_until_the_user_chooses(folder, shop, choice, kept):
    desk = folder.open()
    folder.type("Firefox", "Safari")
    folder.write("shop.ctw", theirs := shop.replace("Firefox", "Edge"))
    assert all(word in folder.shown() for word in ("same lines", "Safari", "Edge"))
    assert (folder.read(), "Edge" in desk.project.model_text) == (theirs, False)
    folder.choose(choice)
    assert (folder.shown(), folder.read()) == ("", desk.project.model_text)
    assert [word for word in ("Safari", "Edge") if word in folder.read()] == kept
    past = "".join(version.model_text for version in desk.project.versions.all())
    assert all(word in past + folder.read() for word in ("Safari", "Edge"))


def test_a_choice_does_not_settle_a_conflict_that_was_not_shown(folder, shop):
    desk = folder.open()
    folder.type("Firefox", "Safari")
    folder.write("shop.ctw", shop.replace("Firefox", "Edge"))
    folder.settle()
    question = watching.keepers[0].shown[0]
    folder.write("shop.ctw", shop.replace("Firefox", "Opera"))
    desk.ask("file", part="model_text", question=question, choice="project")
    assert "Opera" in folder.shown()
    assert "Opera" in folder.read()


@pytest.mark.parametrize(
    ("mark", "encoding", "newline"),
    [
        (b"", "utf-8", "\r\n"),
        (codecs.BOM_UTF8, "utf-8", "\n"),
        (b"", "cp1252", "\r\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\r"),
    ],
)
def test_a_file_keeps_its_form_and_is_written_only_for_a_change(
    folder, shop, mark, encoding, newline
):
    def saved(text):
        return mark + text.replace("\n", newline).encode(encoding)

    folder.write("shop.ctw", saved(text := f"// Café\n{shop}"))
    before = (path := folder.path / "shop.ctw").stat()
    assert folder.open().project.model_text == text
    assert watching.keepers[0].finish() is None
    assert path.stat().st_mtime_ns == before.st_mtime_ns
    folder.type("Cash", "Chèque")
    folder.settle()
    assert path.read_bytes() == saved(text.replace("Cash", "Chèque"))


def test_a_letter_that_the_encoding_lacks_is_not_replaced(folder, shop):
    folder.write("shop.ctw", f"// Привет\n{shop}".encode("cp1251"))
    assert "Привет" in folder.open(encoding="windows-1251").project.model_text
    folder.type("Cash", "現金")
    assert "has no “現”" in folder.shown()
    folder.choose("utf-8")
    assert folder.read() == "\ufeff" + folder.desk.project.model_text


@pytest.mark.parametrize(("name", "text"), [("new.ctw", starter_model()), ("new.pict", "")])
def test_a_new_file_starts_in_its_own_language(folder, name, text):
    assert folder.open(name).project.model_text == text
    assert "a new file" in folder.said
    assert [path.read_text("utf-8") for path in folder.path.iterdir()] == [text] * bool(text)


@pytest.mark.parametrize("state", ["gone", "empty"])
def test_a_file_that_is_gone_or_empty_empties_nothing(folder, shop, state):
    desk, path = folder.open(), folder.path / "shop.ctw"
    path.unlink() if state == "gone" else path.write_text("")
    folder.type("Cash", "Voucher")
    assert f"shop.ctw is {state}" in folder.shown()
    assert not (path.exists() and path.read_text())
    folder.choose("write")
    assert folder.read() == desk.project.model_text == shop.replace("Cash", "Voucher")


def test_a_file_is_not_read_while_it_is_being_written(folder, shop):
    desk = folder.open()
    for length in (10, 40, 60):
        folder.write("shop.ctw", shop[:length])
        watching.keepers[0].look()
    folder.write("shop.ctw", shop)
    folder.settle()
    assert desk.project.revision == 1


def test_gits_conflict_can_be_settled_in_the_editor(folder, shop):
    folder.open()
    markers = "<<<<<<< HEAD\n// ours\n=======\n// theirs\n>>>>>>> topic\n"
    folder.write("shop.ctw", shop + markers)
    assert "a conflict from git at line 6" in folder.shown()
    folder.type(markers, "// theirs\n")
    assert (folder.shown(), folder.read()) == ("", shop + "// theirs\n")


def test_a_file_that_is_locked_is_written_once_it_is_free(folder, shop, monkeypatch):
    def locked(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    folder.open()
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", locked)
        folder.type("Cash", "Voucher")
        assert "Another program, such as Excel, has it open" in folder.shown()
        assert "cannot be written" in watching.keepers[0].finish().title
    assert (folder.shown(), folder.read()) == ("", shop.replace("Cash", "Voucher"))
    assert [path.name for path in folder.path.iterdir()] == ["shop.ctw"]


def test_a_read_only_file_is_not_replaced(folder, shop, monkeypatch):
    folder.open()
    # The tests may run as root, for whom no file is read-only.
    monkeypatch.setattr(disk.os, "access", lambda *_: False)
    folder.type("Cash", "Voucher")
    assert "It is read-only" in folder.shown()
    assert folder.read() == shop


def test_a_converted_model_is_not_written_under_another_languages_name(folder):
    folder.write("shop.pict", pict := "Browser: Chrome, Firefox\nPayment: Card, Cash\n")
    desk = folder.open("shop.pict")
    desk.do("model/convert/?language=ctwedge")
    assert "It is in PICT" in folder.shown()
    assert folder.read("shop.pict") == pict
    folder.choose("write")
    assert folder.read("shop.pict") == desk.project.model_text != pict


@pytest.mark.posix
def test_a_link_is_followed_at_the_start_and_never_later(folder, shop):
    (folder.path / "link.ctw").symlink_to("shop.ctw")
    desk = folder.open("link.ctw")
    folder.type("Cash", "Voucher")
    folder.settle()
    assert (folder.path / "link.ctw").is_symlink()
    assert "Voucher" in folder.read()
    folder.write("other.txt", "not named")
    (folder.path / "shop.ctw").unlink()
    (folder.path / "shop.ctw").symlink_to("other.txt")
    folder.type("Card", "Cheque")
    assert "has become a link" in folder.shown()
    assert folder.read("other.txt") == "not named"
    assert "not named" not in desk.project.model_text


def test_a_copy_of_the_project_has_no_files_and_deleting_leaves_them(folder, shop):
    desk = folder.open()
    desk.client.post(desk.url + "duplicate/")
    desk.imported(exported := desk.get("project.citweb"))
    assert folder.path.name.encode() not in exported
    for copy in Project.objects.exclude(id=desk.id):
        assert b"shop.ctw" not in desk.client.get(copy.get_absolute_url()).content
    desk.client.post(desk.url + "delete/")
    assert folder.read() == shop
    assert folder.open().id != desk.id


def test_with_accounts_a_page_learns_nothing_of_the_files(folder, shop, settings, admin_user):
    desk = folder.open()
    assert folder.path.name in desk.get("").decode()
    settings.ACCOUNTS = True
    Project.objects.update(owner=admin_user)
    desk.client.force_login(admin_user)
    assert folder.path.name not in desk.get("").decode()


def test_a_project_file_is_imported_once_and_never_written(folder, shop):
    folder.write("shop.citweb", data := folder.open().get("project.citweb"))
    desk = folder.open("shop.citweb")
    folder.type("Cash", "Voucher")
    assert "edits are not saved to that file" in folder.shown("summary")
    assert folder.open("shop.citweb").id == desk.id
    assert (folder.path / "shop.citweb").read_bytes() == data


@pytest.mark.parametrize(
    ("named", "message"),
    [
        ({"model": "nowhere/shop.ctw"}, "folder does not exist"),
        ({"model": "."}, "is a folder"),
        ({"model": "tests.csv"}, "this is a table"),
        ({"model": "large.ctw"}, "larger than the limit"),
        ({"model": "picture.ctw"}, "not text"),
        ({"model": "missing.citweb"}, "no such file"),
        ({"model": "help"}, "name help.ctw"),
        ({"seeds": "seeds.xlsx"}, "Only a .csv"),
        ({"seeds": "tests.csv", "suite": "tests.csv"}, "a file of their own"),
        ({"encoding": "klingon"}, "no encoding"),
    ],
)
def test_what_cannot_be_kept_is_refused_at_the_start(folder, shop, monkeypatch, named, message):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 1000)
    folder.write("large.ctw", shop * 100)
    folder.write("picture.ctw", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    with pytest.raises(FileError, match=message):
        folder.open(**named)
    assert not Project.objects.exists()


def test_an_editor_that_saves_while_the_draft_is_written_loses_nothing(folder, shop, monkeypatch):
    folder.open()
    folder.type("Cash", "Cash, Voucher")

    def save_meanwhile(_):
        monkeypatch.setattr(os, "fsync", real)
        folder.write("shop.ctw", shop.replace("Firefox", "Firefox, Safari"))

    real = os.fsync
    monkeypatch.setattr(os, "fsync", save_meanwhile)
    assert folder.shown() == ""
    assert folder.read() == shop.replace("Cash", "Cash, Voucher").replace("fox", "fox, Safari")


def test_the_terminal_names_each_file_that_is_new(folder, shop):
    folder.write("seeds.csv", "browser\nChrome\n")
    folder.open(seeds="seeds.csv", suite="siute.csv")
    (new,) = (line for line in folder.said.splitlines() if "a new file" in line)
    assert "siute.csv" in new
