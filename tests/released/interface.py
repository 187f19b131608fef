"""Prints, as JSON, what the installed version offers to programs.

It is a script, because finding the commands starts them, and that changes the process.
"""

import ast
import inspect
import json
import re
from importlib import import_module
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from unittest import mock

import typer
from django.core import management
from django.urls import URLResolver

import citengine
from citengine import coverage, exports
from citengine.generators import Generator

MODULES = ["citengine"] + [
    f"citengine.{name}" for name in ("coverage", "exports", "generators", "testing")
]
SCRIPTS = ("citengine", "citweb", "citweb-manage")
DJANGOS_IN_THE_MANUAL = ("changepassword", "check", "dumpdata", "loaddata", "migrate", "runserver")


def arguments(positional, named, required):
    return {"positional": list(positional), "named": sorted(named), "required": sorted(required)}


def signature(function):
    every = inspect.signature(function).parameters.values()
    single = [p for p in every if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    return arguments(
        (p.name for p in single if p.kind != p.KEYWORD_ONLY),
        ["**" if p.kind == p.VAR_KEYWORD else p.name for p in every if p.kind != p.POSITIONAL_ONLY],
        (p.name for p in single if p.default is p.empty),
    )


def python_names():
    """A class's constructor is not public. What `except` catches and a subclass must write is."""
    public = {
        f"{module.__name__}.{name}": getattr(module, name)
        for module in map(import_module, MODULES)
        for name in module.__all__
    }
    classes = {name: each for name, each in public.items() if inspect.isclass(each)}
    found = {
        name: signature(each) if inspect.isroutine(each) else {} for name, each in public.items()
    }
    for name, each in classes.items():
        bases = [other for other in classes if classes[other] in each.__mro__[1:]]
        found[name] = {"bases": bases, "required": sorted(getattr(each, "__abstractmethods__", ()))}
    return found


def results():
    """One of each thing that the library hands out."""
    values = {"a": ["x", "y"], "b": [True, False], "c": [1, 2]}
    model = citengine.build_model(values, constraints=["a = x => b"])
    seeds = [{"a": "x", "b": False}, {"a": "gone"}]
    progress, requests = [], []
    suite = citengine.generate(model, seeds=seeds, jobs=1, on_progress=progress.append)
    review = coverage.review(model, seeds, jobs=1)
    seed_review = citengine.review_seeds(model, seeds)
    measures = citengine.stats(model, jobs=1)
    outline = citengine.outline("Model M Parameters: a : Boolean")
    error = None
    try:
        citengine.parse_model("Model M Parameters: a : {")
    except citengine.CitError as raised:
        error = raised

    def generate(self, request):
        requests.append(request)
        return list(suite)

    (pmedici,) = entry_points(group="citengine.generators", name="pmedici")
    with mock.patch.object(pmedici.load(), "generate", generate):
        citengine.generate(model, generator="pmedici", jobs=1)

    return {
        "model": model,
        "parameter": model.parameters[0],
        "suite": suite,
        "repair": suite.repairs[0],
        "dropped seed": suite.dropped[0],
        "report": suite.report,
        "invalid test": review.report.invalid_tests[0],
        "measures": measures,
        "lower bound": measures.lower_bound,
        "conversion": citengine.convert(model, "pict"),
        "progress": progress[0],
        "error": error,
        "problem": error.problems[0],
        "outlined parameter": outline.parameters[0],
        "draft": citengine.draft(min(Path(__file__).parent.glob("*/models/faulty.csv"))),
        "seed review": seed_review,
        "reviewed seed": seed_review.seeds[0],
        "proposed repair": seed_review.seeds[0].repairs[0],
        "seed coverage": citengine.seed_coverage(model, seeds, jobs=1),
        "update": citengine.update(model, model, suite, jobs=1),
        "renames": citengine.find_renames(model, model),
        "review": review,
        "curve": review.curve,
        "matrix": review.matrix,
        "pair": coverage.explain_pair(review, (0, 0), (1, 0)),
        "missing tuples": coverage.missing_tuples(review, jobs=1),
        "generator": type("Plain", (Generator,), {"generate": generate})(),
        "request": requests[0],
        "request options": requests[0].options,
    }


def attributes():
    return {
        f"{kind}.{name}": signature(value) if inspect.ismethod(value) else {}
        for kind, result in results().items()
        for name in dir(result)
        if not name.startswith("_")
        for value in [getattr(result, name)]
    }


def typer_commands(script):
    (entry,) = entry_points(group="console_scripts", name=script)
    with mock.patch.object(typer.Typer, "__call__", autospec=True, side_effect=SystemExit) as call:
        try:
            entry.load()()
        except SystemExit:
            return dict(_with_subcommands(script, typer.main.get_command(call.call_args.args[0])))


def _with_subcommands(name, command):
    places = [p for p in command.params if p.param_type_name == "argument"]
    options = [p for p in command.params if p not in places]
    # Only its position tells one argument from another.
    labels = {p: f"argument {n}" for n, p in enumerate(places, 1)} | {p: p.opts[0] for p in options}
    found = arguments(
        (labels[p] for p in places),
        (flag for p in options for flag in (*p.opts, *p.secondary_opts)),
        (labels[p] for p in labels if p.required),
    )
    usages = {p: (p.get_help_record(typer.Context(command)) or [""])[0] for p in labels}
    choices = [
        f"{labels[p]} {word}"
        for p, usage in usages.items()
        for word in re.findall(r"\w+(?=\|)|(?<=\|)\w+", usage)
    ]
    repeatable = [labels[p] for p in labels if p.multiple or p.nargs == -1]
    yield name, found | {"choices": choices, "repeatable": repeatable}
    for word, inner in getattr(command, "commands", {}).items():
        yield from _with_subcommands(f"{name} {word}", inner)


def management_commands():
    """Django answers for the flags of its own commands, and for those that every command has."""
    common = {action.dest for action in management.BaseCommand().create_parser("", "")._actions}
    found = {}
    for name, app in management.get_commands().items():
        if name in DJANGOS_IN_THE_MANUAL:
            found[f"citweb-manage {name}"] = {}
        elif app.startswith("citweb"):
            parser = management.load_command_class(app, name).create_parser("", name)
            own = [action for action in parser._actions if action.dest not in common]
            places = [action for action in own if not action.option_strings]
            labels = {action: f"argument {n}" for n, action in enumerate(places, 1)}
            found[f"citweb-manage {name}"] = arguments(
                labels.values(),
                (flag for action in own for flag in action.option_strings),
                (labels.get(action, action.dest) for action in own if action.required),
            )
    return found


def routes(patterns, prefix=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern), each.name


def literals(pattern):
    """The strings of this form anywhere in the source, so that a module may move."""
    folders = [Path(find_spec(name).origin).parent for name in ("citengine", "citweb")]
    return {
        node.value
        for folder in folders
        for path in folder.rglob("*.py")
        if "migrations" not in path.parts
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Constant) and re.fullmatch(pattern, str(node.value))
    }


def describe():
    application = import_module("citweb.asgi").application
    urls = import_module("citweb.urls")
    named = sorted(literals(r"citweb\.[a-z_]+|CIT(WEB|ENGINE)_[A-Z_]*[A-Z]"))
    entries = [
        *entry_points(group="citengine.generators"),
        *(each for each in entry_points(group="console_scripts") if each.name in SCRIPTS),
    ]
    return {
        "python": python_names(),
        "attributes": attributes(),
        "formats": {name: {} for name in exports.FORMATS},
        "commands": typer_commands("citengine") | typer_commands("citweb") | management_commands(),
        "variables": {name: {} for name in named if name.isupper()},
        # A worker registers its tasks only once it runs, and for that it needs Redis.
        "tasks": {name: {} for name in named if name.islower() and not find_spec(name)},
        "entry points": {f"{e.group} {e.name}": {} for e in entries if e.load() is not None},
        "protocols": {name: {} for name in application.application_mapping},
        "routes": dict(routes(urls.urlpatterns)),
        "sockets": [route for route, _ in routes(urls.socket_patterns) if route],
    }


if __name__ == "__main__":
    print(json.dumps(describe()))
