"""Jobs on Celery's workers. A message names one; the database has the rest."""

import asyncio
import logging
from threading import Event, Thread
from typing import cast
from uuid import UUID

from celery import Celery, Task, signals
from django.conf import settings
from django.core.management import CommandError
from kombu.exceptions import OperationalError
from redis import Redis, RedisError

from citweb.models import Job
from citweb.web import notifications
from citweb.workers import priority
from citweb.workers.jobs import JobKind
from citweb.workers.local import LocalWorkers
from citweb.workers.supervisor import Supervisor

logger = logging.getLogger(__name__)

QUEUE = "citweb"
_PING_SECONDS = 2

app = Celery("citweb", broker=settings.REDIS_URL)
app.conf.update(
    task_default_queue=QUEUE,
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

    def recover(self) -> None:
        """Celery's workers outlive the server, and the watchdog notices those that did not."""

    def reachable(self) -> bool:
        try:
            return super().reachable() and bool(app.control.ping(timeout=_PING_SECONDS, limit=1))
        except (OperationalError, RedisError):
            return False

    def submit(self, job: Job) -> None:
        try:
            app.send_task(job.TASK, [str(job.id)])
        except (OperationalError, RedisError) as error:
            logger.error("%s waits, because Redis cannot be reached: %s", job.id, error)

    def _send_if_lost(self, jobs: list[Job]) -> None:
        """Celery's queue is a list in Redis, and each message quotes its arguments."""
        try:
            with Redis.from_url(settings.REDIS_URL, socket_timeout=_PING_SECONDS) as redis:
                messages = b"".join(cast(list[bytes], redis.lrange(QUEUE, 0, -1)))
        except RedisError as error:
            logger.error("Jobs wait, because Redis cannot be reached: %s", error)
            return
        for job in jobs:
            # A worker may have just taken it. That is harmless, since only one can claim the job.
            if str(job.id).encode() not in messages:
                self.submit(job)

    def _begin_jobs(self) -> None:
        """The server's own process was only for compiling the kernels that questions use."""
        self._supervisors[0].stop()


def work(name: str, kinds: list[JobKind]) -> None:
    """A worker's side, until Ctrl-C or SIGTERM. Its threads only supervise processes."""
    notifications.deliver_on(loop := asyncio.new_event_loop())
    Thread(target=loop.run_forever, daemon=True).start()
    Thread(target=priority.keep_from_starving, args=[Event()], daemon=True).start()
    supervisors = {kind.model.TASK: Supervisor(kind) for kind in kinds}

    def perform(task: Task, job_id: str) -> None:
        supervisors[task.name].perform(UUID(job_id))

    def stop(**_: object) -> None:
        for supervisor in supervisors.values():
            supervisor.stop()

    for task_name in supervisors:
        app.task(perform, name=task_name, bind=True)
    # Celery would wait for the jobs, which can take a day.
    signals.worker_shutting_down.connect(stop)
    signals.worker_ready.connect(lambda **_: print(f"{name} is ready.", flush=True), weak=False)
    try:
        if not supervisors[kinds[0].model.TASK].warm_up():
            raise CommandError("This worker would fail every run. The log above has the cause.")
        options = {"pool": "threads", "concurrency": settings.RUN_WORKERS, "quiet": True}
        app.Worker(hostname=name, without_mingle=True, without_gossip=True, **options).start()
    except KeyboardInterrupt:  # While warming up. After that, Celery handles it.
        pass
    finally:
        stop()
