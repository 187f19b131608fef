"""Making, using and revoking tokens."""

import re

import pytest
from django.contrib.auth.models import User
from django.forms.models import model_to_dict
from django.test import Client

from citweb import limits
from citweb.accounts import tokens
from citweb.models import Token


@pytest.fixture
def ann(client, settings, db):
    settings.ACCOUNTS = True
    client.force_login(user := User.objects.create(username="ann"))
    return user


def call(secret, address="127.0.0.1"):
    headers = {"Authorization": f"Bearer {secret}"}
    return Client(REMOTE_ADDR=address).get("/api/projects", headers=headers)


def test_a_token_is_shown_once_stored_hashed_and_works_until_revoked(client, ann):
    made = client.post("/tokens/", {"name": "<b>Nightly"})
    [secret] = re.findall(r"citweb_[0-9a-f]{32}", made.text)
    assert "no-store" in made["Cache-Control"]
    token = Token.objects.get()
    assert secret[-20:] not in str(model_to_dict(token))
    page = client.get("/tokens/").text
    assert (secret in page, "<b>" in page, "Never used" in page) == (False, False, True)
    assert call(secret).status_code == 200
    assert "Last used" in client.get("/tokens/").text
    client.post(f"/tokens/{token.id}/revoke/")
    refused = call(secret)
    assert (refused.status_code, refused["WWW-Authenticate"]) == (401, "Bearer")


def test_nobody_sees_or_revokes_anothers_token(client, ann):
    token, secret = tokens.make(User.objects.create(username="bob"), "Private job")
    assert token.name not in client.get("/tokens/").text
    client.post(f"/tokens/{token.id}/revoke/")
    assert call(secret).status_code == 200


def test_a_closed_accounts_tokens_stop_working(ann):
    _, secret = tokens.make(ann, "CI")
    User.objects.update(is_active=False)
    assert call(secret).status_code == 401


def test_names_differ_and_tokens_are_limited(client, ann, monkeypatch):
    tokens.make(ann, "CI")
    monkeypatch.setattr(limits, "TOKENS_EACH", 1)
    for name, words in {" CI ": "already have", " ": "A name needs", "Other": "limit"}.items():
        refused = client.post("/tokens/", {"name": name})
        assert (refused.status_code, words in refused.text) == (422, True)


def test_wrong_tokens_are_throttled_but_shut_out_no_good_one(ann, monkeypatch):
    monkeypatch.setattr(limits, "ADDRESS_FAILURES", 7)
    _, secret = tokens.make(ann, "CI")
    assert [call("revoked").status_code for _ in range(9)] == [401] * 5 + [429] * 4
    assert call(secret).status_code == 200
    assert [call(f"wrong{n}").status_code for n in range(3)] == [401, 401, 429]
    shut = call("another")
    assert (shut.json()["error"]["code"], shut["Retry-After"]) == ("too_many_requests", "300")
    assert (call(secret).status_code, call("another", "127.0.0.2").status_code) == (200, 401)


def test_without_accounts_there_are_no_tokens(client, db):
    assert client.post("/tokens/", {"name": "CI"}).status_code == 404
