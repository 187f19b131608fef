import io
import subprocess
import sys
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db.models import F

from citweb import limits
from citweb.load.installation import installation
from citweb.models import SignInAttempt

PASSWORD = "pairs of values"


@pytest.fixture
def sign_in(client, settings, db):
    settings.ACCOUNTS = True
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    User.objects.create_user("owner", password=PASSWORD)

    def sign_in(name="owner", password=PASSWORD, to="", **extra):
        return client.post(
            "/sign-in/", {"username": name, "password": password, "next": to}, **extra
        )

    return sign_in


def test_signing_in_and_out(client, sign_in):
    assert "is wrong" in sign_in(password="guess").text
    assert client.get("/").status_code == 401
    assert sign_in(to="http://example.test/").url == "/"
    assert client.get("/").status_code == 200
    client.post("/sign-out/")
    assert client.get("/").status_code == 401


def test_guesses_at_one_name_are_stopped_for_a_while(sign_in):
    for number in range(limits.SIGN_IN_FAILURES):
        assert sign_in(password="guess", REMOTE_ADDR=f"127.0.0.{number + 2}").status_code == 200
    assert sign_in().status_code == 429
    SignInAttempt.objects.update(made=F("made") - timedelta(seconds=limits.SIGN_IN_SECONDS))
    assert sign_in().status_code == 302


@pytest.mark.parametrize(("behind_proxy", "status"), [(False, 429), (True, 302)])
def test_guesses_from_one_address_are_stopped(sign_in, settings, monkeypatch, behind_proxy, status):
    settings.HTTPS = behind_proxy
    monkeypatch.setattr(limits, "ADDRESS_FAILURES", 3)
    for number in range(4):
        last = sign_in(f"name{number}", headers={"X-Forwarded-For": f"127.0.1.{number}, 127.0.0.2"})
    assert last.status_code == 429
    assert sign_in(headers={"X-Forwarded-For": "127.0.0.3"}).status_code == status


def test_a_password_can_be_changed(client, sign_in):
    sign_in()
    new = dict.fromkeys(["new_password1", "new_password2"], "triples of values")
    assert client.post("/password/", {"old_password": PASSWORD} | new).url == "/"
    assert sign_in(password="triples of values").status_code == 302


@pytest.mark.django_db(transaction=True)
def test_adduser_takes_only_a_fit_password(sign_in, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO(f"1234\n{PASSWORD}\n"))
    with pytest.raises(CommandError, match="too short"):
        call_command("adduser", "editor")
    call_command("adduser", "editor")
    assert sign_in("editor").status_code == 302


def test_without_accounts_their_pages_lead_nowhere(client, db):
    assert client.get("/sign-in/").url == "/"
    assert client.get("/password/", follow=True).request["PATH_INFO"] == "/"


def test_the_documented_settings_pass_the_deployment_checks():
    with installation(CITWEB_HTTPS="true", CITWEB_ALLOWED_HOSTS="citweb.example.com") as site:
        script = "from citweb.cli import manage; manage()"
        command = [sys.executable, "-c", script, "check", "--deploy"]
        output = subprocess.check_output(command, env=site.variables, text=True)
    assert "no issues (0 silenced)" in output
