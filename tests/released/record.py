"""Records a release: what it stores, what it answers, and what it offers to programs.

The tests beside this script hold the checkout to every recorded release. To add one:

1. Install the release, with its `dev` extra, in an environment of its own.
2. Make a folder here that is named after its commit, and copy `models/` into it from the last one.
3. Add a model for whatever the languages have gained, and add to `DOCUMENTED` and to the
   projects below whatever the manual and the database have gained.
4. Run `THAT/python tests/released/record.py tests/released/COMMIT`, and commit the folder.

A recording is never edited or made again, since users still have what that release wrote.
"""

import json
import re
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from driving import (
    TEXT_FORMATS,
    Visitor,
    command,
    example_path,
    json_outputs,
    password_of,
    python,
    server,
    wait_for,
    workbook_content,
)

import citengine
from citengine import exports, limits

# Of the attributes that `interface.results` have, only those that the manual names are promised.
DOCUMENTED = {
    "model": "names parameters",
    "parameter": "name values",
    "suite": "report strength lower_bound minimal seeds covered_by_seeds repairs dropped results "
    "free extra_columns extras notes",
    "repair": "row parameter old new reason constraints",
    "dropped seed": "row reason cells",
    "report": "strength tests invalid covered missing infeasible valid complete invalid_tests "
    "missing_tuples gains",
    "invalid test": "row reason constraints",
    "measures": "parameters constraints operators size valid_tests test_validity_ratio strength "
    "tuples feasible_tuples tuple_validity_ratio lower_bound unknown",
    "lower bound": "size reason",
    "conversion": "text notes",
    "progress": "phase done tests lower_bound",
    "error": "problems",
    "problem": "message source span",
    "outlined parameter": "values typed_name typed_values",
    "draft": "holds_tests",
    "seed review": "seeds near_headers",
    "reviewed seed": "status duplicate_of columns repairs",
    "proposed repair": "reason constraints choices nearest replacement",
    "seed coverage": "idle_rows",
    "update": "suite old_indexes kept repaired added dropped",
    "renames": "apply",
    "review": "curve matrix",
    "curve": "percent tests_for",
    "matrix": "by_value",
    "generator": "summary takes generate warm_up",
    "request": "model strength seeds options timed",
    "request options": "random_seed jobs effort time_limit",
}
ACCOUNTS = ("owner", "editor", "viewer")
# No suite for it reaches the lower bound, so a run with a time limit lasts.
ENDLESS = "Model Endless Parameters: " + " ".join(f"{name}: [1 .. 3]" for name in "abcdef")
FOR_AN_HOUR = {"effort": "timed", "time_limit": 3600}


def write(path, content):
    if not isinstance(content, bytes):
        text = json.dumps(content, ensure_ascii=False, indent=1)
        # A list of single words is easier to read on one line.
        text = re.sub(r'\[(\n +"[^"\n]{,30}",?)+\n *\]', lambda m: re.sub(r"\n *", " ", m[0]), text)
        content = f"{text}\n".encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def record_models(release):
    meanings = {}
    for path in sorted((release / "models").iterdir()):
        if path.suffix != ".csv":
            model = citengine.load_model(path)
            measures, suite = citengine.stats(model), citengine.generate(model)
            meanings[path.name] = {
                "values": {each.name: list(map(repr, each.values)) for each in model.parameters},
                "valid tests": measures.valid_tests,
                "feasible tuples": measures.feasible_tuples,
            }
            for format in ("json", "csv", "xlsx"):
                write(release / "suites" / f"{path.stem}.{format}", exports.export(suite, format))
            printed = command("citengine", "generate", path)
            meanings[path.name]["printed header"] = printed.splitlines()[0]
    write(release / "meanings.json", meanings)


def make_unowned(visitor):
    """The server is stopped during its last run."""
    project = visitor.open("Unowned.ctw", ENDLESS.encode())
    project.run(effort="fast")
    project.start(**FOR_AN_HOUR)
    project.post("runs/2/cancel/")
    project.start(**FOR_AN_HOUR)
    return project


def make_shop(owner, text):
    project = owner.open("Shop.ctw", text.encode())
    project.post("rename/", name='Café <shop> & "more"')
    project.post("sharing/add/", user="editor", role="edit")
    project.post("sharing/add/", user="viewer", role="view")
    project.save_seeds(
        ["Test ID", "browser", "guest", "items", "price", "Note"],
        ["QA-1", "FF", "true", "1", "2.50", 'Zoë\'s "first", <i>whole</i>'],
        ["QA-2", "Safari 17", "true", "", "", "=1+1"],
        ["QA-3", "~Lynx", "", "", "", "two\nlines | 007"],
        ["QA-4", "Opera", "", "", "", "nothing can be kept"],
    )
    project.run()
    project.run(ending="failed", on_conflict="error")
    project.run(on_conflict="drop", dont_care="on", random_seed=7)
    project.save_model(text.replace("guest", "Guest").replace("1, 20", "1, 5, 20"))
    project.run("runs/1/update/")
    project.post("runs/4/as-seeds/")
    project.post("runs/1/restore/", with_seeds="on")
    return project


def make_disks(owner, text):
    project = owner.open("Disks.pict", text.encode())
    project.run(strength=1, effort="fast")
    project.start("runs/1/shrink/")
    wait_for(project.ended_run, "the suite to shrink")
    project.save_model(text + "IF [Typo] = 1 THEN [Size] = 10;\n")
    project.run(ending="failed")
    return project


def make_phones(editor, text):
    project = editor.open("Phones.acts", text.encode())
    project.post("sharing/add/", user="owner", role="view")
    project.run(dont_care="on")
    project.run("runs/1/raise/")
    project.post("model/convert/?language=ctwedge")
    return project


def make_evolving(owner):
    """The tests change this one. Its highest ID is in a suite that is not the latest."""
    project = owner.open("Evolving.ctw", ENDLESS.encode())
    project.save_seeds(["a", "b", "Ticket"], ["1", "2", "BUG-7"])
    project.run(generator="pmedici")
    project.run(strength=1)
    return project


def make_campaign(owner, projects):
    form = {
        "name": "Two generators",
        "kind": "compare",
        "generators": ["default", "pmedici"],
        "projects": [project.path.split("/")[2] for project in projects],
        "categories": "BOOLC",
        "strengths": 2,
        "seeds_from": "default",
        "count": 1,
        "random_seed": 0,
        "repetitions": 1,
        "timeout": 120,
        "memory": 4000,
        "share": 50,
    }
    path = owner.post("/benchmarks/new/", form).path
    table = b"model,strength,tool,tests,seconds\nEvolving,2,Record,12,1.5\n"
    owner.upload(path + "published/", "published", "published.csv", table)
    return path


def record_project(folder, project):
    write(folder / "project.citweb", project.get("project.citweb"))
    for run in project.exported()["runs"]:
        if run["status"] == "done":
            number = run["number"]
            for format in TEXT_FORMATS:
                write(folder / f"{number}.{format}", project.get(f"runs/{number}/suite.{format}"))
            workbook = workbook_content(project.get(f"runs/{number}/suite.xlsx"))
            write(folder / f"{number}.xlsx.json", workbook)


def record_interface(release, data, visitor):
    found = json.loads(python(Path(__file__).with_name("interface.py"), CITWEB_DATA_DIR=data))
    names = [f"{kind}.{name}" for kind in DOCUMENTED for name in DOCUMENTED[kind].split()]
    found["attributes"] = {name: found["attributes"][name] for name in names}
    found["limits"] = {
        f"CITENGINE_MAX_{name}": number for name, number in vars(limits).items() if name.isupper()
    }
    found["json"] = json_outputs(release / "models/shop.ctw", release / "models/faulty.csv")
    found["routes"] = {
        route: {"name": name, "methods": visitor.methods(example_path(route))}
        for route, name in found["routes"].items()
    }
    write(release / "interface.json", found)


def record_server(release, data):
    def model(name):
        return (release / "models" / name).read_text("utf-8")

    def campaign_is_done():
        with closing(sqlite3.connect(data / "citweb.sqlite3")) as database:
            return database.execute("SELECT 1 FROM citweb_campaign WHERE status='done'").fetchone()

    with server(data) as address:
        unowned = make_unowned(Visitor(address))
    with server(data) as address:
        unowned = unowned._replace(visitor=Visitor(address))
        record_project(release / "projects/unowned", unowned)
    for account in ACCOUNTS:
        secret = password_of(account)
        command("citweb-manage", "adduser", account, stdin=secret, CITWEB_DATA_DIR=data)
    with server(data) as address:
        owner, editor = Visitor(address, "owner"), Visitor(address, "editor")
        projects = {
            "shop": make_shop(owner, model("shop.ctw")),
            "disks": make_disks(owner, model("disks.pict")),
            "phones": make_phones(editor, model("phones.acts")),
            "evolving": make_evolving(owner),
        }
        campaign = make_campaign(owner, [projects["evolving"]])
        wait_for(campaign_is_done, "the campaign")
        write(release / "campaign.csv", owner.get(campaign + "report.csv"))
        for name, project in projects.items():
            record_project(release / "projects" / name, project)
        record_interface(release, data, owner)
    paths = {name: project.path for name, project in projects.items()}
    write(release / "addresses.json", paths | {"unowned": unowned.path, "campaign": campaign})


def record_data(release, data):
    """The secret key stays behind, and so do the sessions that it signed."""
    with closing(sqlite3.connect(data / "citweb.sqlite3")) as database:
        database.execute("DELETE FROM django_session")
        write(release / "database.sql", "".join(f"{s}\n" for s in database.iterdump()).encode())
    shutil.copytree(data / "campaigns", release / "campaigns")


if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve()
    record_models(folder)
    with TemporaryDirectory() as scratch:
        record_server(folder, Path(scratch, "data"))
        record_data(folder, Path(scratch, "data"))
