"""Real processes, which get killed: the local pool, and Celery on PostgreSQL and Redis."""

import json
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit

import psutil
import pytest
from redis import Redis

from citweb.load.installation import PATIENCE, until


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_a_run_is_announced_and_gives_its_suite(site):
    project = site.visitor.new_project()
    address = urlsplit(project)
    cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in site.visitor.cookies)
    with socket.create_connection((address.hostname, address.port), PATIENCE) as connection:
        connection.sendall(
            f"GET {address.path}news/ HTTP/1.1\r\nHost: {address.netloc}\r\nCookie: {cookies}\r\n"
            f"Origin: http://{address.netloc}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        assert b" 101 " in connection.recv(1000)
        site.visitor.start_run(project, 1)
        # The status is asked for only when the socket has brought news.
        until(lambda: connection.recv(1000) and site.visitor.status(project) == "done")
    assert "Safari" in site.visitor.read(project + "runs/1/suite.csv")
    assert json.loads(site.visitor.read(site.visitor.home + "health/")) == {
        "database": True,
        "workers": True,
    }


def test_a_killed_runner_interrupts_its_run_and_cancelling_kills_a_stuck_one(site):
    project = site.long_run()
    site.latest_runner().kill()
    assert site.ending(project) == "interrupted"
    site.visitor.read(project + "runs/1/retry/", "")
    site.until_shrinking(project)
    (runner := site.latest_runner()).suspend()
    site.visitor.read(project + "runs/2/cancel/", "")
    assert site.visitor.status(project) == "cancelled"
    until(lambda: has_ended(runner))


def test_a_runner_that_dies_while_idle_is_replaced(local):
    assert local.quick_run() == "done"
    local.latest_runner().kill()
    assert local.quick_run() == "done"


def test_a_server_that_is_killed_in_a_run_and_a_save_loses_no_saved_edit(local):
    project, saved = local.long_run(), []
    family = psutil.Process(local.server.process.pid).children(recursive=True)

    def text(revision):
        return f"// {revision}\n" * 20_000

    def keep_saving():
        with suppress(OSError, HTTPException):
            for revision in range(2, 10_000):
                local.visitor.read(f"{project}model/?revision={revision}", text(revision))
                saved.append(revision)

    with ThreadPoolExecutor() as threads:
        threads.submit(keep_saving)
        until(lambda: len(saved) >= 5)
        local.server.process.kill()
    until(lambda: all(map(has_ended, family)))
    local.restart()
    # The save that was under way is there in whole, or not at all.
    assert local.visitor.read(project + "model/file/") in (text(saved[-1]), text(saved[-1] + 1))
    assert local.visitor.status(project) == "interrupted"


def test_a_campaign_on_celery_stops_and_resumes(celery):
    form = {"kind": "compare", "generators": "default:effort=fast", "examples": "mobile"}
    form |= {"strengths": 2, "count": 1, "random_seed": 0, "repetitions": 1, "timeout": 60}
    form |= {"memory": 1000, "share": 50, "seeds_from": "default"}
    with celery.visitor.open(celery.visitor.home + "benchmarks/new/", urlencode(form)) as page:
        campaign = page.url
    until(lambda: any("Campaign" in worker.log.read_text() for worker in celery.workers))
    celery.visitor.read(campaign + "stop/", "")
    assert celery.visitor.status(campaign) == "cancelled"
    celery.visitor.read(campaign + "resume/", "")
    assert celery.ending(campaign) == "done"
    assert "1 run" in celery.visitor.read(campaign + "status/")


def test_a_run_on_celery_outlives_the_server(celery):
    project = celery.long_run()
    celery.restart()
    assert celery.visitor.status(project) == "running"
    celery.visitor.read(project + "runs/1/stop/", "")
    assert celery.ending(project) == "done"


def test_a_run_that_is_queued_while_redis_is_down_starts_once_it_is_back(celery):
    celery.redis.kill()
    celery.visitor.start_run(project := celery.visitor.new_project(), 1)
    with pytest.raises(HTTPError, match="503"):
        celery.visitor.read(celery.visitor.home + "health/")
    celery.installed.redis()
    assert celery.ending(project) == "done"


def test_only_the_runs_whose_messages_were_lost_are_sent_again(celery):
    busy = [celery.long_run() for _ in celery.workers]
    waiting = [celery.visitor.new_project() for _ in range(3)]
    for project in waiting:
        celery.visitor.start_run(project, 1)
    with Redis.from_url(celery.installed.variables["CITWEB_REDIS_URL"]) as redis:
        assert redis.llen("citweb") == 3
        # The watchdog has then found all three waiting for too long, and sent the newest again.
        for _ in range(2):
            redis.lpop("citweb")
            others = redis.lrange("citweb", 0, -1)
            until(lambda: redis.llen("citweb") > 2)
            assert redis.lrange("citweb", 1, -1) == others
    for project in busy:
        celery.visitor.read(project + "runs/1/cancel/", "")
    assert [celery.ending(project) for project in waiting] == ["done"] * 3


def test_the_other_celery_worker_takes_over_from_a_killed_one_and_stops_cleanly(celery):
    project = celery.long_run()
    runner = celery.latest_runner()
    killed, other = sorted(celery.workers, key=lambda each: each.process.pid != runner.ppid())
    killed.process.kill()
    assert celery.ending(project) == "interrupted"
    assert has_ended(runner)

    celery.visitor.read(project + "runs/1/retry/", "")
    celery.until_shrinking(project)
    family = psutil.Process(other.process.pid).children(recursive=True)
    assert celery.latest_runner() in family
    other.process.send_signal(signal.SIGTERM)
    assert other.process.wait(PATIENCE) == 0
    assert celery.visitor.status(project) == "interrupted"
    until(lambda: all(map(has_ended, family)))
