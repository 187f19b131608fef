"""A program that was written against a release keeps working. Additions are allowed."""

import json
from pathlib import Path

import pytest
from django.urls import resolve, reverse

from tests.released.driving import (
    ROUTE_ARGUMENTS,
    command,
    example_path,
    json_outputs,
    python,
    read_json,
)

pytestmark = pytest.mark.slow

LISTS = [
    *("python", "attributes", "formats", "commands"),
    *("variables", "tasks", "entry points", "protocols"),
]


@pytest.fixture(scope="module")
def promised(release):
    return read_json(release / "interface.json")


@pytest.fixture(scope="module")
def offered(tmp_path_factory):
    script, data = Path(__file__).with_name("interface.py"), tmp_path_factory.mktemp("data")
    return json.loads(python(script, CITWEB_DATA_DIR=data))


def breaks(old, new):
    """What a caller of the old form would trip over in the new one."""
    if new is None:
        return ["is gone"]
    found = [
        f"{key}: lost {word}"
        for key in ("named", "choices", "repeatable", "bases")
        for word in old.get(key, [])
        if word not in new.get(key, [])
    ]
    if "required" in old:
        found += [f"requires {n}" for n in new.get("required", []) if n not in old["required"]]
    places = old.get("positional", [])
    if new.get("positional", [])[: len(places)] != places:
        found.append(f"does not start with {places}")
    return found


@pytest.mark.parametrize("kind", LISTS)
def test_every_name_stays_and_takes_the_same_arguments(promised, offered, kind):
    assert promised[kind]
    found = {name: breaks(old, offered[kind].get(name)) for name, old in promised[kind].items()}
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_routes_keep_their_addresses_and_names(promised):
    for route, old in promised["routes"].items():
        path = example_path(route)
        assert resolve(path), route
        if old["name"]:
            own = {name: value for name, value in ROUTE_ARGUMENTS.items() if f":{name}>" in route}
            assert reverse(old["name"], kwargs=own) == path


def test_json_outputs_keep_their_keys(promised, release):
    found = json_outputs(release / "models/shop.ctw", release / "models/faulty.csv")
    for name, keys in promised["json"].items():
        assert set(keys) <= set(found[name]), name


def test_the_command_accepts_every_limit(promised, release):
    model = release / "models/shop.ctw"
    assert "Model Shop" in command(
        "citengine", "convert", model, "--to=ctwedge", **promised["limits"]
    )


def test_the_command_obeys_a_limit(release):
    model = release / "models/shop.ctw"
    assert command("citengine", "check", model, status=2, CITENGINE_MAX_VALUES=3) == ""


def test_the_servers_variables_reach_its_settings(tmp_path):
    settings = command(
        "citweb-manage",
        "diffsettings",
        CITWEB_DATA_DIR=tmp_path / "chosen-folder",
        CITWEB_ALLOWED_HOSTS="citweb.test",
        CITWEB_SECRET_KEY="chosen-key",
        CITWEB_HTTPS=1,
        CITWEB_DEBUG=1,
    )
    wanted = ["chosen-folder", "citweb.test", "chosen-key", "SSL_REDIRECT = True", "DEBUG = True"]
    assert [each for each in wanted if each not in settings] == []
