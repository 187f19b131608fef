import asyncio

import pytest

from citweb.web import precedence


def started_before_and_after_typing(*paths):
    """Which requests start while a syntax check is under way, and which in all."""

    async def scenario():
        started, checked = [], asyncio.Event()

        async def view(scope, receive, send):
            started.append(scope["path"])
            await checked.wait()

        server = precedence.TypingFirst(view)
        requests = [
            asyncio.create_task(server({"path": path}, None, None))
            for path in ("/model/syntax/", *paths)
        ]
        # Turns of the event loop, far more than a request needs to reach its view.
        for _ in range(100):
            await asyncio.sleep(0)
        early = started[1:]
        checked.set()
        await asyncio.gather(*requests)
        return early, started[1:]

    return asyncio.run(scenario())


@pytest.fixture(autouse=True)
def endless_precedence(monkeypatch):
    monkeypatch.setattr(precedence, "LONGEST_WAIT_SECONDS", 60)
    monkeypatch.setattr(precedence, "LONGEST_PRECEDENCE_SECONDS", 60)


def test_slow_checks_wait_for_typing_and_other_requests_do_not():
    early, started = started_before_and_after_typing("/model/meaning/", "/status/", "/suite/")
    assert early == ["/suite/"]
    assert started == ["/suite/", "/model/meaning/", "/status/"]


@pytest.mark.parametrize("limit", ["LONGEST_WAIT_SECONDS", "LONGEST_PRECEDENCE_SECONDS"])
def test_nobody_waits_for_ever(monkeypatch, limit):
    monkeypatch.setattr(precedence, limit, 0)
    assert started_before_and_after_typing("/status/")[0] == ["/status/"]
