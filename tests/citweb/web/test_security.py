import re
from uuid import uuid4

import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from django.test import Client
from django.urls import reverse

from citweb import settings, urls
from citweb.asgi import application
from citweb.datadir import secret_key
from citweb.models import Project
from citweb.server import is_loopback


@pytest.fixture
def project(db, in_process_workers):
    return Project.objects.create(name="Shop")


@pytest.fixture
def strict_client():
    return Client(enforce_csrf_checks=True, headers={"Host": "localhost:8000"})


def test_no_page_is_exempt_from_the_csrf_check():
    views = [p.callback for p in [*urls.urlpatterns, *urls.project_patterns] if p.callback]
    assert views
    assert [view for view in views if getattr(view, "csrf_exempt", False)] == []


@pytest.mark.parametrize(
    ("with_token", "origin", "status"),
    [
        (True, "http://localhost:8000", 302),
        (False, "http://localhost:8000", 403),
        (True, "http://localhost:3000", 403),
        (True, "http://example.test", 403),
    ],
)
def test_a_change_needs_the_token_and_our_origin(
    strict_client, project, with_token, origin, status
):
    token = re.search('csrf-token" content="(.*?)"', strict_client.get("/").text)[1]
    headers = {"Origin": origin, "X-CSRFToken": token if with_token else ""}
    response = strict_client.post(reverse("delete", args=[project.id]), headers=headers)
    assert response.status_code == status
    assert Project.objects.exists() == (status == 403)


def test_a_failed_csrf_check_says_what_to_do(strict_client, project):
    response = strict_client.post(reverse("save-model", args=[project.id]))
    assert response["Content-Type"].startswith("text/plain")
    assert "reload" in response.text


@pytest.mark.parametrize("path", ["/", "/static/js/editor/editor.js"])
@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:1", 200), ("[::1]:8000", 200), ("example.test", 400), ("localhost.test", 400)],
)
def test_only_our_own_host_names_are_answered(client, project, path, host, status):
    response = client.get(path, headers={"Host": host})
    assert response.status_code == status
    assert b"Shop" not in response.getvalue() or status == 200


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("host", "origin", "exists", "answer"),
    [
        ("localhost:8000", "http://localhost:8000", True, "accept"),
        ("[::1]:8000", "http://[::1]:8000", True, "accept"),
        ("localhost:8000", "http://localhost:8000", False, "close"),
        ("localhost:8000", "http://localhost:3000", True, "close"),
        ("localhost:8000", "http://localhost", True, "close"),
        ("localhost:8000", "http://example.test:8000", True, "close"),
        ("localhost:8000", "null", True, "close"),
        ("localhost:8000", None, True, "close"),
        ("example.test:8000", "http://example.test:8000", True, "close"),
    ],
)
def test_a_websocket_opens_only_from_our_own_pages(project, host, origin, exists, answer):
    headers = [(b"host", host.encode()), *([(b"origin", origin.encode())] if origin else [])]
    path = f"/projects/{project.id if exists else uuid4()}/news/"

    async def connect():
        socket = ApplicationCommunicator(
            application, {"type": "websocket", "path": path, "headers": headers}
        )
        await socket.send_input({"type": "websocket.connect"})
        first = await socket.receive_output(30)
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.wait(30)
        return first["type"]

    assert async_to_sync(connect)() == f"websocket.{answer}"


def test_pages_allow_only_our_own_scripts_and_no_framing(client, project):
    for url in ("/", project.get_absolute_url(), "/nowhere/"):
        policy = client.get(url)["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy


def test_each_data_folder_keeps_a_key_of_its_own(tmp_path_factory):
    first, second = tmp_path_factory.mktemp("a"), tmp_path_factory.mktemp("b")
    assert secret_key(first) == secret_key(first) != secret_key(second)
    assert len(secret_key(first)) >= 50
    assert secret_key(settings.DATA_DIR) == settings.SECRET_KEY


@pytest.mark.posix
def test_only_its_owner_can_read_the_key(tmp_path):
    secret_key(tmp_path)
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0


def test_an_emptied_key_is_made_again(tmp_path):
    (tmp_path / "secret-key").touch()
    assert len(secret_key(tmp_path)) >= 50


@pytest.mark.parametrize(
    ("host", "exposed"),
    [("127.0.0.1", False), ("::1", False), ("localhost", False), ("0.0.0.0", True), ("lab", True)],
)
def test_listening_beyond_this_computer_is_noticed(host, exposed):
    assert is_loopback(host) != exposed
