"""`manage.py runserver`: the server of the `citweb` command, restarted when the code changes."""

import os
from typing import Any

from django.core.management.commands import runserver
from django.utils import autoreload

from citweb.server import StartError, serve


class Command(runserver.Command):
    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        try:
            serve(self.addr, int(self.port), handle_signals=not options["use_reloader"])
        except StartError as error:
            self.stderr.write(f"citweb cannot start: {error}")
            # Under the reloader this is not the main thread, which `sys.exit` would leave running.
            os._exit(2)
