"""Every route, walked by each kind of visitor. A new route is walked without being listed."""

import json
import re
from functools import cache

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from asgiref.testing import ApplicationCommunicator
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.forms.models import model_to_dict
from django.test import Client

import citengine
from citengine.suites import assign_ids
from citengine.suites.stored import StoredSuite
from citweb import urls
from citweb.accounts import tokens
from citweb.asgi import application
from citweb.examples import starter_model
from citweb.models import Campaign, Project, Round, Run, Share, Snapshot, Version, no_seeds
from citweb.web import notifications

FORM = {"revision": 2, "strength": 2, "effort": "fast", "on_conflict": "repair", "random_seed": 0}
FORM |= {"name": "Renamed", "user": "stranger", "role": "edit", "text": "a,b\n1,2"}
# They answer a question, or make a project of the visitor's own.
OPEN_TO_VIEWERS = {"model/syntax/", "model/meaning/", "model/measures/", "seeds/review/"}
OPEN_TO_VIEWERS |= {"seeds/coverage/", "coverage/other/", "coverage/other/remove/", "duplicate/"}
OPEN_TO_VIEWERS |= {"message/", "table/"}
FOR_THE_OWNER = {"delete/", "sharing/", "sharing/add/", "sharing/remove/"}
OPEN_TO_ALL = {"sign-in/", "health/", "api/", "api/openapi.json"}
SMALL = "Model Small Parameters: a: Boolean b: Boolean"


@cache
def small_suite():
    return StoredSuite.of(assign_ids(citengine.generate(citengine.parse_model(SMALL)))).dump()


@pytest.fixture
def people(settings, db, in_process_workers):
    settings.ACCOUNTS = True
    clients = {}
    for name in ("owner", "editor", "viewer", "stranger"):
        user = User.objects.create(username=name)
        clients[name] = Client(headers={"Authorization": f"Bearer {tokens.make(user, 'CI')[1]}"})
        clients[name].force_login(user)
    return clients | {"nobody": Client()}


@pytest.fixture
def project(people):
    user = {user.username: user for user in User.objects.all()}
    made = Project.objects.create(
        name="Secret plan", owner=user["owner"], model_text=starter_model(), revision=2
    )
    made.shares.create(user=user["editor"], role="edit")
    made.shares.create(user=user["viewer"], role="view")
    Snapshot.objects.create(run=made.runs.create(number=1, status="interrupted"), seeds=no_seeds())
    Snapshot.objects.create(
        run=(run := made.runs.create(number=2, status="done")),
        model_text=SMALL,
        seeds=no_seeds(),
        suite=small_suite(),
    )
    made.rounds.create(number=1, name="Secret round", run=run)
    made.versions.create(revision=1, cause="restore", seeds=no_seeds())
    return made


def paths(patterns, uuid, prefix="/"):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from paths(pattern.url_patterns, uuid, route)
        else:
            samples = {"uuid": str(uuid), "int": "1", "slug": "csv", "path": "Secret round"}
            samples |= {"uuidstr": str(uuid), "run": "latest", "export": "csv"}
            yield re.sub(r"<(\w+):?\w*>", lambda found, samples=samples: samples[found[1]], route)


def walk(client, uuid, under="/"):
    """The answer to each method that each route takes."""
    answers = {}
    for path in paths(urls.urlpatterns, uuid):
        if path.startswith(under):
            asked = {
                "GET": client.get(path),
                "POST": client.post(path + "?revision=2&strength=2", FORM),
            }
            if path.startswith("/api/"):
                asked |= {m: client.generic(m, path) for m in ("PUT", "PATCH", "DELETE")}
            taken = {method: r for method, r in asked.items() if r.status_code != 405}
            assert taken, path
            answers |= {(method, path.removeprefix(under)): r for method, r in taken.items()}
    assert answers
    return answers


def with_status(answers, status):
    return {request for request, answer in answers.items() if answer.status_code == status}


def stored(project):
    parts = (model.objects.filter(project=project) for model in (Round, Run, Share, Version))
    return model_to_dict(Project.objects.get(id=project.id)), [list(p.values()) for p in parts]


def api_of(project):
    return f"/api/projects/{project.id}"


def test_without_signing_in_only_a_few_routes_answer(people, project):
    answers = walk(people["nobody"], project.id)
    refused = with_status(answers, 401)
    assert {path for _, path in set(answers) - refused} == OPEN_TO_ALL
    page = people["nobody"].get(url := project.get_absolute_url(), headers={"Accept": "text/html"})
    assert page.url == f"/sign-in/?next={url}"


def test_a_token_opens_no_page_and_a_session_none_of_the_api(people, project):
    with_token, with_session = Client(**people["owner"].defaults), Client()
    with_session.force_login(project.owner)
    answers = walk(with_session, project.id, "/api/projects")
    assert with_status(answers, 401) == set(answers)
    answers = walk(with_token, project.id)
    served = {path for _, path in set(answers) - with_status(answers, 401)} - OPEN_TO_ALL
    assert {path.split("/")[0] for path in served} == {"api"}


@pytest.mark.parametrize("address", [Project.get_absolute_url, api_of])
def test_to_a_stranger_a_project_does_not_exist(people, project, address):
    before, answers = stored(project), walk(people["stranger"], project.id, address(project))
    assert with_status(answers, 404) == set(answers)
    assert stored(project) == before
    assert project.name not in people["stranger"].get("/").text
    assert people["stranger"].get("/api/projects").json() == {"count": 0, "projects": []}


def test_a_viewer_reads_everything_and_changes_nothing(people, project):
    before, answers = (
        stored(project),
        walk(people["viewer"], project.id, project.get_absolute_url()),
    )
    assert with_status(answers, 403) == {
        (method, path)
        for method, path in answers
        if path in FOR_THE_OWNER or (method == "POST" and path not in OPEN_TO_VIEWERS)
    }
    assert stored(project) == before
    assert answers["GET", "model/file/"].text == project.model_text
    assert Project.objects.exclude(id=project.id).get().owner.username == "viewer"


def test_through_the_api_a_viewer_reads_and_an_editor_also_writes(people, project):
    before, answers = stored(project), walk(people["viewer"], project.id, api_of(project))
    reads = {(method, path) for method, path in answers if method == "GET"}
    assert (with_status(answers, 200), with_status(answers, 403)) == (reads, set(answers) - reads)
    assert stored(project) == before
    assert not with_status(walk(people["editor"], project.id, api_of(project)), 403)
    edit = {"model": SMALL, "revision": 2}
    saved = people["editor"].put(api_of(project) + "/model", edit, "application/json")
    assert saved.status_code == 200
    assert project.versions.first().author == "editor"


def test_an_editor_does_all_but_share_and_delete(people, project):
    answers = walk(people["editor"], project.id, project.get_absolute_url())
    assert {path for _, path in with_status(answers, 403)} == FOR_THE_OWNER
    assert Project.objects.get(id=project.id).name == "Renamed"


def test_only_the_owner_deletes_a_round_that_has_outcomes(people, project):
    url = project.get_absolute_url() + "rounds/1/"
    assert people["editor"].post(url + "tests/1/", {"status": "passed"}).status_code == 200
    assert project.rounds.get().outcomes.get().author == "editor"
    assert people["editor"].post(url + "delete/").status_code == 403
    people["owner"].post(url + "tests/1/", {"comment": "Seen"})
    ids = list(project.rounds.get().outcomes.values_list("id", flat=True))
    assert people["editor"].post(url + "withdraw/", {"ids": str(ids)}).status_code == 204
    assert people["editor"].post(url + "delete/").status_code == 403
    assert people["owner"].post(url + "delete/").status_code == 200
    assert not project.rounds.exists()


def test_an_owner_shares_changes_a_role_and_takes_it_back(people, project):
    url, owner, stranger = project.get_absolute_url(), people["owner"], people["stranger"]
    for role, status in {"view": 403, "edit": 204}.items():
        owner.post(url + "sharing/add/", {"user": "stranger", "role": role})
        assert stranger.post(url + "rename/", FORM).status_code == status
    for user, role in [("stranger", "own"), ("owner", "view"), ("unknown", "view")]:
        assert owner.post(url + "sharing/add/", {"user": user, "role": role}).status_code == 422
    owner.post(url + "sharing/remove/", {"user": "stranger"})
    assert stranger.get(url).status_code == 404


def test_a_campaign_is_its_owners_alone(people, project):
    campaign = Campaign.objects.create(name="Secret campaign", owner=project.owner)
    answers = walk(people["viewer"], campaign.id, url := campaign.get_absolute_url())
    assert with_status(answers, 404) == set(answers)
    assert people["owner"].get(url + "status/").status_code == 200
    assert "Secret" not in people["stranger"].get("/benchmarks/").text


def test_two_people_do_not_replace_each_others_questions(people, project, in_process_workers):
    topics = set()
    in_process_workers.ask = lambda question, topic, *how: topics.add(topic) or {}
    for name in ("owner", "viewer"):
        people[name].post(project.get_absolute_url() + "model/meaning/", "", "text/plain")
    assert len(topics) == 2


def socket_of(client, path):
    cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in client.cookies.items())
    headers = {b"host": b"localhost", b"origin": b"http://localhost", b"cookie": cookies.encode()}
    scope = {"type": "websocket", "path": path, "headers": list(headers.items())}
    return ApplicationCommunicator(application, scope)


def listen(client, path, meanwhile=lambda: None, group=notifications.ALL_PROJECTS):
    """What a socket is told: at the start and, if it opens, on news."""

    async def talk():
        socket = socket_of(client, path)
        await socket.send_input({"type": "websocket.connect"})
        told = [await socket.receive_output(30)]
        if told[0]["type"] == "websocket.accept":
            await sync_to_async(meanwhile)()
            await notifications.deliver(group)
            told.append(await socket.receive_output(30))
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.wait(30)
        return [message["type"].removeprefix("websocket.") for message in told]

    return async_to_sync(talk)()


@pytest.mark.django_db(transaction=True)
def test_websockets_follow_the_same_rules(people, project):
    path = project.get_absolute_url() + "news/"
    assert listen(people["nobody"], "/benchmarks/news/") == ["close"]
    assert listen(people["nobody"], path) == listen(people["stranger"], path) == ["close"]
    assert listen(people["viewer"], path) == ["accept", "send"]
    assert listen(people["viewer"], path, project.shares.all().delete) == ["accept", "close"]


def live(client, project, message, meanwhile=lambda: None):
    """The code with which a tab's socket is closed at once, or else the status of its answer."""

    async def talk():
        socket = socket_of(client, project.get_absolute_url() + "live/")
        await socket.send_input({"type": "websocket.connect"})
        await socket.receive_output(30)
        outcome = (await socket.receive_output(30)).get("code")
        if not outcome:
            await sync_to_async(meanwhile)()
            await socket.send_input({"type": "websocket.receive", "text": json.dumps(message)})
            reply = json.loads((await socket.receive_output(30))["text"])
            outcome = reply["error"]["status"] if "error" in reply else 200
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.wait(30)
        return outcome

    return async_to_sync(talk)()


@pytest.mark.django_db(transaction=True)
def test_each_message_of_a_tab_is_checked(people, project):
    save = {"ask": "save", "part": "model_text", "content": "x", "seen": 2, "number": 1}
    before, read = stored(project), {"ask": "changes", "seen": {"model_text": -1}}
    assert live(people["nobody"], project, read) == 4401
    assert live(people["stranger"], project, read) == 4404
    assert live(people["viewer"], project, read) == 200
    assert live(people["viewer"], project, save) == 403
    assert live(people["viewer"], project, {"ask": "rename", "name": "Mine"}) == 403
    assert live(people["owner"], project, save, people["owner"].logout) == 401
    assert stored(project) == before
    assert live(people["editor"], project, save) == 200
    assert live(people["editor"], project, read, project.shares.all().delete) == 404


def test_projects_from_before_accounts_are_hidden_until_handed_over(people, project):
    old = Project.objects.create(name="Old")
    assert people["editor"].get(old.get_absolute_url()).status_code == 404
    campaign = Campaign.objects.create(name="Old")
    call_command("handover", "editor")
    assert people["editor"].get(campaign.get_absolute_url() + "status/").status_code == 200
    assert people["editor"].get(old.get_absolute_url() + "sharing/").status_code == 200
    assert Project.objects.get(id=project.id).owner.username == "owner"
    with pytest.raises(CommandError, match="no account named 'unknown'"):
        call_command("handover", "unknown")


def test_a_leavers_projects_pass_on_and_the_account_closes(people, project):
    call_command("handover", "editor", leaver="owner")
    assert people["editor"].get(project.get_absolute_url() + "sharing/").status_code == 200
    assert [share.user.username for share in project.shares.all()] == ["viewer"]
    assert people["owner"].get("/").status_code == 401
