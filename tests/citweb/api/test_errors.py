"""Every error is JSON of one shape, which `Script.send` checks. No other site is served."""

import pytest
from django.db import OperationalError

from citweb import limits
from citweb.models import Project
from citweb.projects import services


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("GET", "/api", None, 404),
        ("POST", "/api/", None, 404),
        ("POST", "/api/nowhere", None, 404),
        ("GET", "/api/docs", None, 404),
        ("GET", "/api/projects/7", None, 404),
        ("GET", "/runs/" + "9" * 30, None, 404),
        ("GET", "/runs/" + "9" * 5000, None, 404),
        ("GET", "/api/projects?offset=" + "9" * 30, None, 422),
        ("GET", "/api/projects?q=%00", None, 400),
        ("GET", "/api/projects?search=Shop", None, 422),
        ("GET", "/api/projects?" + "q&" * 2000, None, 400),
        ("GET", "/rounds/a%00/diagnosis", None, 400),
        ("POST", "/api/openapi.json", None, 405),
        ("POST", "/api/projects", None, 415),
        ("POST", "/api/projects", {}, 422),
        ("POST", "/api/projects", '{"name": ', 400),
        ("POST", "/api/projects", b'{"name": "\xe9"}', 400),
        ("POST", "/api/projects", "[" * 100_000, 400),
        ("POST", "/api/projects", "null", 422),
        ("POST", "/runs", [], 422),
        ("POST", "/api/projects", {"name": "a\0"}, 400),
        ("POST", "/api/projects", {"name": "a", "seeds": [{"\ud800": 1}]}, 400),
        ("POST", "/api/projects", {"name": " "}, 422),
        ("POST", "/runs", '{"time_limit": NaN}', 400),
        ("POST", "/runs", '{"time_limit": 1e999}', 422),
        ("POST", "/runs", {"time_limit": 10**400}, 422),
        ("POST", "/runs", {"random_seed": 10**30}, 422),
        ("POST", "/runs", {"kind": "update", "parent": 10**30}, 404),
        ("POST", "/runs", '{"max_tests": %s}' % ("9" * 5000), 400),
        ("PUT", "/model", {"model": "", "revision": 10**30}, 422),
        ("PUT", "/model?revision=1", None, 422),
        ("PUT", "/model?revision=1", {}, 422),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_bad_requests_change_nothing(script, method, path, body, status):
    before = script.get()
    assert script.send(method, path, body, status, Accept="text/html")["message"]
    assert script.get() == before
    assert Project.objects.get().runs.count() == 0


def test_a_wrong_method_is_told_the_right_ones(script):
    assert script.send("DELETE", "/runs", status=405)["code"] == "method_not_allowed"
    assert sorted(script.response["Allow"].split(", ")) == ["GET", "POST"]


def test_the_size_limit_holds_whether_or_not_the_length_is_said(script, settings, monkeypatch):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 10
    unsaid = script.send("PUT", "/model?revision=1", "x" * 11, 413, "text/plain")
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 10)
    said = script.send("PUT", "/model?revision=1", "x" * 11, 413, "text/plain")
    assert said["code"] == unsaid["code"] == "too_large"


@pytest.mark.parametrize(
    ("fault", "status"), [(KeyError("secret"), 500), (OperationalError("secret"), 503)]
)
def test_a_fault_is_logged_and_not_shown(script, settings, monkeypatch, caplog, fault, status):
    def fail(*arguments):
        raise fault

    settings.DEBUG = True
    monkeypatch.setattr(services, "found_projects", fail)
    assert "secret" not in script.get("/api/projects", status)["message"]
    assert "secret" in caplog.text


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://example.test"},
        {"Origin": "http://localhost:3000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Referer": "http://localhost:80001/page"},
    ],
)
def test_no_other_page_is_served(script, headers):
    for method in ("GET", "POST", "OPTIONS"):
        script.send(method, "/runs", status=403, Host="localhost:8000", **headers)
        assert "Access-Control-Allow-Origin" not in script.response
    assert script.get("/runs", Host="localhost:8000", Origin="http://localhost:8000")["runs"] == []


def test_a_name_that_was_pointed_at_this_machine_is_not_served(script):
    ours = {"Host": "example.test", "Origin": "http://example.test"}
    assert "host name" in script.get("/api/projects", 400, **ours)["message"]


@pytest.mark.parametrize("kind", ["text/plain", "application/x-www-form-urlencoded"])
@pytest.mark.parametrize("path", ["/api/projects", "/runs"])
def test_what_a_form_can_send_is_not_taken_for_json(script, path, kind):
    assert "Content-Type" in script.send("POST", path, {"name": "x"}, 415, kind)["message"]


def test_json_without_its_type_is_not_saved_as_a_model(script):
    script.send("PUT", "/model?revision=1", {"model": "x"}, 415, "text/plain")
