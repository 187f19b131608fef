"""The manual says what the code does, and its links lead somewhere."""

import re
import tomllib
from importlib import import_module
from pathlib import Path
from shutil import copy

import pytest
import typer

import citengine.cli
import citengine.limits
import citweb.cli
import citweb.limits

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def prose(path):
    return re.sub(r"```.*?```", "", path.read_text("utf-8"), flags=re.DOTALL)


def sections(text, level="#+"):
    """The text under each heading, up to the next one of that level."""
    _, *parts = re.split(rf"^{level} (.*)$", text, flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def links(path):
    """Each relative link's file, and its anchor."""
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(path)):
        file, _, anchor = link.partition("#")
        yield (path.parent / file).resolve() if file else path, anchor


def anchors(path):
    return {re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in sections(prose(path))}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_no_link_is_dead(path):
    assert [file for file, _ in links(path) if not file.exists()] == []
    assert [(file, to) for file, to in links(path) if to and to not in anchors(file)] == []


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    assert set(PAGES[1:]) - {file for file, _ in links(PAGES[0])} == set()
    shown = {file for path in PAGES for file, _ in links(path) if file.suffix == ".png"}
    assert shown == set((ROOT / "docs/pictures").iterdir())


def source():
    files = [*(ROOT / "citengine").rglob("*.py"), *(ROOT / "citweb").rglob("*.py")]
    return "\n".join(file.read_text("utf-8") for file in files)


def test_the_pages_that_the_source_names_exist():
    named = set(re.findall(r"docs/[\w-]+\.md", source()))
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_map_of_the_code_has_every_package_and_no_path_that_is_gone():
    parts = sections(page("code"), "##")
    for package, title in (("citengine", "The engine"), ("citweb", "The IDE")):
        folders = {file.parent.name for file in (ROOT / package).glob("*/__init__.py")}
        assert set(re.findall(r"`(\w+)/`", parts[title])) >= folders - {"migrations"}
    paths = re.findall(r"`((?:citengine|citweb|static|templates|tests)/[\w./]*)`", page("code"))
    assert [path for path in paths if not (ROOT / path).exists()] == []


def commands(name, command):
    """Each command's whole name, and the spellings of each of its options."""
    if command.params or not hasattr(command, "commands"):
        yield name, [each.opts for each in command.params if each.opts[0].startswith("-")]
    for word, inner in getattr(command, "commands", {}).items():
        yield from commands(f"{name} {word}", inner)


COMMANDS = {
    name: options
    for program, cli in (("citengine", citengine.cli), ("citweb", citweb.cli))
    for name, options in commands(program, typer.main.get_command(cli.app))
}


def flags(text):
    return set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text))


def test_each_command_has_one_section():
    titles = re.findall(r"^#+ (cit.*)$", page("commands"), re.MULTILINE)
    assert sorted(titles) == sorted([*COMMANDS, "citweb-manage"])


@pytest.mark.parametrize("name", COMMANDS)
def test_a_commands_section_has_its_options(name):
    shared = re.findall(r"^The `TABLE OPTIONS`.*", page("commands"), re.MULTILINE)[0]
    section = flags(sections(page("commands"))[name].replace("[TABLE OPTIONS]", shared))
    assert [option for option in COMMANDS[name] if not section & set(option)] == []
    assert {flag for option in COMMANDS[name] for flag in option} <= flags(page("commands"))


def management_commands():
    """Our own, each with the flags that it adds to Django's."""
    for file in (ROOT / "citweb/management/commands").glob("[a-z]*.py"):
        yield file.stem, set(re.findall(r'add_argument\(\s*"(--[\w-]+)', file.read_text("utf-8")))


def test_every_management_command_is_documented_with_its_options():
    section = sections(page("commands"))["citweb-manage"]
    documented = {}
    for name, usage in re.findall(r"^\| `citweb-manage (\w+)(.*?)`", section, re.MULTILINE):
        documented.setdefault(name, set()).update(flags(usage))
    del documented["changepassword"]  # Django's own.
    assert documented == dict(management_commands())


def test_no_option_is_documented_that_does_not_exist():
    real = {flag for options in COMMANDS.values() for option in options for flag in option}
    real |= {flag for _, own in management_commands() for flag in own}
    assert flags(page("commands")) - real == {"--help", "--deploy"}


def public_modules():
    """Those that the import contracts let the IDE use, and the one for pytest."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    contracts = settings["tool"]["importlinter"]["contracts"]
    allowed = [line for each in contracts for line in each.get("ignored_imports", [])]
    return ["citengine", "citengine.testing", *(line.split()[-1] for line in allowed)]


def test_each_public_module_has_a_section():
    assert sorted(sections(page("python"), "##")) == sorted(public_modules())


@pytest.mark.parametrize("name", public_modules())
def test_every_public_name_is_documented(name):
    module = import_module(name)
    names = getattr(module, "__all__", None) or [
        key
        for key, value in vars(module).items()
        if getattr(value, "__module__", "") == name and not key.startswith("_")
    ]
    code = " ".join(re.findall(r"`([^`\n]+)`", sections(page("python"), "##")[name]))
    assert names
    assert set(names) - set(re.findall(r"\w+", code)) == set()


@pytest.mark.slow
def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    copy(ROOT / "tests/cases/shop.ctw", tmp_path)
    exec("\n".join(re.findall(r"```python\n(.*?)```", page("python"), re.DOTALL)), {})
    assert {"suite.xlsx", "report.html", "short.xlsx"} <= {file.name for file in tmp_path.iterdir()}


def test_every_environment_variable_is_documented():
    variable = r"CIT(?:WEB|ENGINE)_[A-Z_]+"
    rows = re.findall(rf"^\| `({variable})", page("commands"), re.MULTILINE)
    assert sorted(rows) == sorted(set(re.findall(variable, source())))


def test_every_limit_is_documented():
    rows = re.findall(r"^\| `([A-Z_]+)` \| ([0-9,]+) \|", page("limits"), re.MULTILINE)
    limits = vars(citengine.limits) | vars(citweb.limits)
    stated = [(name, f"{n:,}") for name, n in limits.items() if re.fullmatch("[A-Z][A-Z_]+", name)]
    assert sorted(rows) == sorted(stated)
