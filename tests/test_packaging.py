"""The two distributions, their pins, and the script that installs and starts the IDE."""

import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import citengine
import start

ROOT = Path(__file__).parent.parent
ENGINE = ROOT / "citengine"
ONLY_FOR_THE_IDE = ("channels", "daphne", "django", "pebble", "websockets", "whitenoise")


def project(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"]


def test_the_engine_alone_is_declared_as_in_the_whole_project():
    whole, engine = project(ROOT), project(ENGINE)
    shared = [line for line in whole["dependencies"] if not line.startswith(ONLY_FOR_THE_IDE)]
    assert engine["dependencies"] == shared
    assert engine["optional-dependencies"].items() <= whole["optional-dependencies"].items()
    assert engine["scripts"].items() <= whole["scripts"].items()
    for key in ("entry-points", "license", "requires-python"):
        assert engine[key] == whole[key]
    assert (ENGINE / "LICENSE").read_bytes() == (ROOT / "LICENSE").read_bytes()


@pytest.mark.parametrize(
    ("system", "machine"),
    [
        ("win32", "AMD64"),
        ("darwin", "arm64"),
        ("darwin", "x86_64"),
        ("linux", "aarch64"),
        ("linux", "x86_64"),
    ],
)
def test_each_dependency_has_one_pin_in_its_range(system, machine):
    def applying(lines):
        where = {"sys_platform": system, "platform_machine": machine}
        parsed = [Requirement(line) for line in lines if line and not line.startswith("#")]
        kept = [each for each in parsed if not each.marker or each.marker.evaluate(where)]
        return [(canonicalize_name(each.name), each.specifier) for each in kept]

    pins = applying((ROOT / "constraints.txt").read_text("utf-8").splitlines())
    whole = project(ROOT)
    extras = [line for lines in whole["optional-dependencies"].values() for line in lines]
    for name, allowed in applying(whole["dependencies"] + extras):
        if name != "citweb":
            [version] = [str(pin).removeprefix("==") for pinned, pin in pins if pinned == name]
            assert allowed.contains(version, prereleases=True), name


def wheel_content(folder, output):
    """The files that the folder's wheel installs, and the text of its entry points."""
    # Without -P, the engine's modules would hide the builder's.
    build = [sys.executable, "-P", "-m", "hatchling", "build", "-t", "wheel", "-d", output]
    subprocess.run(build, cwd=folder, check=True)
    [path] = output.glob("*.whl")
    info = f"{project(folder)['name']}-{citengine.__version__}.dist-info/"
    with zipfile.ZipFile(path) as wheel:
        assert f"{info}licenses/LICENSE" in wheel.namelist()
        files = {name for name in wheel.namelist() if not name.startswith(info)}
        return files, wheel.read(f"{info}entry_points.txt").decode()


def sources(folder, prefix=""):
    paths = (path.relative_to(ROOT) for path in (ROOT / folder).rglob("*") if path.is_file())
    names = {prefix + path.as_posix() for path in paths if "__pycache__" not in path.parts}
    packaging = {"citengine/LICENSE", "citengine/pyproject.toml"}
    return {name for name in names - packaging if "/." not in name}


@pytest.mark.slow
def test_the_engines_wheel_holds_the_engine_and_nothing_else(tmp_path):
    files, entry_points = wheel_content(ENGINE, tmp_path)
    assert files == sources("citengine")
    assert "[citengine.generators]" in entry_points
    assert "citweb" not in entry_points


@pytest.mark.slow
def test_the_whole_wheel_holds_both_packages_with_templates_and_static_files(tmp_path):
    files, entry_points = wheel_content(ROOT, tmp_path)
    pages = sources("static", "citweb/") | sources("templates", "citweb/")
    assert files == sources("citengine") | sources("citweb") | pages
    assert "[citengine.generators]" in entry_points
    assert "citweb-manage" in entry_points


@pytest.mark.parametrize(
    ("system", "python", "advice"),
    [
        ("linux-x86_64", (3, 10), "use Python 3.11 to 3.14"),
        ("win-amd64", (3, 15), "use Python 3.11 to 3.14"),
        ("macosx-x86_64", (3, 14), "use Python 3.11 to 3.13"),
        ("win32", (3, 12), "64-bit"),
        ("win-arm64", (3, 12), "x64"),
    ],
)
def test_an_unsupported_python_is_told_which_to_use(system, python, advice):
    with pytest.raises(start.StartError, match=advice):
        start.require_support(system, python)


class Installer:
    """Stands in for venv and pip, and records what pip was asked for."""

    def __init__(self):
        self.installed = []
        self.status = 0

    def __call__(self, command, **_):
        if command[2] == "venv":
            start.program("python").parent.mkdir(parents=True, exist_ok=True)
            start.program("python").touch()
            start.program("pip").touch()
            return 0
        self.installed.append(command[-1])
        return self.status


@pytest.fixture
def installer(tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").touch()
    (tmp_path / "constraints.txt").touch()
    monkeypatch.setattr(start, "ROOT", tmp_path)
    monkeypatch.setattr(start, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(subprocess, "call", installer := Installer())
    return installer


@pytest.mark.parametrize("name", ["pyproject.toml", "constraints.txt"])
def test_starting_installs_once_and_again_after_a_change(installer, name):
    start.install()
    start.install()
    assert installer.installed == ["."]
    (start.ROOT / name).write_text("changed")
    start.install()
    assert installer.installed == [".", "."]


def test_the_development_tools_are_added_once_and_serve_for_starting(installer):
    for dev in (False, True, False, True):
        start.install(dev=dev)
    assert installer.installed == [".", ".[dev]"]


def test_on_windows_the_link_to_the_checkout_names_none_of_the_users_folders(installer):
    link = start.VENV / "Lib" / "site-packages" / "_editable_impl_citweb.pth"
    link.parent.mkdir(parents=True)
    link.write_text("C:\\Users\\José\\citweb", "utf-8")
    start.install()
    assert Path(link.read_text("ascii")) == Path("../../..")


def test_an_environment_that_lost_its_python_is_made_again(installer):
    start.install()
    start.program("python").unlink()
    start.install()
    assert start.program("python").exists()
    assert installer.installed == [".", "."]


def test_a_failed_installation_is_explained_and_tried_again(installer, capsys):
    installer.status = 1
    with pytest.raises(SystemExit, match="2"):
        start.run(start.install)
    assert "The installation failed" in capsys.readouterr().err.splitlines()[-1]
    installer.status = 0
    start.install()
    assert installer.installed == [".", "."]
