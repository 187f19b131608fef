"""Runs and campaigns on Celery's workers. A message names one; the database has the rest."""

import asyncio
import logging
from threading import Event, Thread
from uuid import UUID

from celery import Celery, signals
from django.conf import settings
from kombu.exceptions import OperationalError
from redis import RedisError

from citweb.benchmarks.conductor import conduct
from citweb.workers.local import LocalWorkers
from citweb.workers.relay import Relay
from citweb.workers.runners import Runners

logger = logging.getLogger(__name__)

RUN_TASK, CAMPAIGN_TASK = "citweb.run", "citweb.campaign"
_PING_SECONDS = 2

app = Celery("citweb", broker=settings.REDIS_URL)
app.conf.update(
    task_default_queue="citweb",
    # A busy worker reserves nothing that an idle one could start.
    task_acks_late=True,
    worker_prefetch_multiplier=1,
    # The watchdog sends a job again, so nothing needs to wait for Redis.
    task_publish_retry=False,
    broker_transport_options={"max_retries": 0, "socket_connect_timeout": _PING_SECONDS},
    broker_connection_max_retries=None,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
)


class CeleryWorkers(LocalWorkers):
    """The server's side. Questions from pages are still answered on its own machine."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        super().__init__(loop, runners=1)

    def recover(self) -> None:
        """Celery's workers outlive the server, and the watchdog notices those that did not."""

    def reachable(self) -> bool:
        try:
            return bool(app.control.ping(timeout=_PING_SECONDS, limit=1))
        except (OperationalError, RedisError):
            return False

    def submit(self, run_id: UUID) -> None:
        _send(RUN_TASK, run_id)

    def submit_campaign(self, campaign_id: UUID) -> None:
        _send(CAMPAIGN_TASK, campaign_id)

    def _begin_runs(self) -> None:
        """The one runner was only for compiling the kernels that the analysts use."""
        self._runners.stop()


def _send(task: str, job_id: UUID) -> None:
    try:
        app.send_task(task, [str(job_id)])
    except (OperationalError, RedisError) as error:
        logger.error("%s waits, because Redis cannot be reached: %s", job_id, error)


def work(name: str) -> None:
    """A worker's side, until Ctrl-C or SIGTERM. Its threads only watch the runners."""
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, daemon=True).start()
    relay = Relay(loop)
    relay.start()
    runners = Runners(settings.RUN_WORKERS, relay.inlet)
    stopping = Event()

    def perform(run_id: str) -> None:
        runners.perform(UUID(run_id))

    def campaign(campaign_id: str) -> None:
        conduct(UUID(campaign_id), stopping)

    def stop(**_: object) -> None:
        stopping.set()
        runners.stop()

    app.task(perform, name=RUN_TASK)
    app.task(campaign, name=CAMPAIGN_TASK)
    # Celery would wait for the runs, which can take a day.
    signals.worker_shutting_down.connect(stop)
    signals.worker_ready.connect(lambda **_: print(f"{name} is ready.", flush=True), weak=False)
    try:
        runners.warm_up()
        options = {"pool": "threads", "concurrency": settings.RUN_WORKERS, "quiet": True}
        app.Worker(hostname=name, without_mingle=True, without_gossip=True, **options).start()
    except KeyboardInterrupt:  # While warming up. After that, Celery handles it.
        pass
    finally:
        stop()
