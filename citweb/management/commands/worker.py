import os
import socket
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from citweb.workers.jobs import job_kinds


class Command(BaseCommand):
    help = "Runs a Celery worker, which performs the server's runs and campaigns."

    def handle(self, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Set CITWEB_REDIS_URL. Without it, the server has its own workers.")
        from citweb.workers.celery import work

        work(f"citweb-{os.getpid()}@{socket.gethostname()}", job_kinds())
