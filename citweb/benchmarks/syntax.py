"""Times the server's syntax feedback: python -m citweb.benchmarks.syntax MODEL"""

import os
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import django
import typer
from django.core.management import call_command
from django.test import Client

_REQUESTS = 100


def syntax(model: Path) -> None:
    """Time whole requests, in this process. Each text differs, and every other has an error."""
    text, elapsed, busy = model.read_text(), [], []
    with TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="citweb.settings", CITWEB_DATA_DIR=folder)
        django.setup()
        call_command("migrate", verbosity=0)
        client = Client(headers={"host": "localhost"})
        url = client.post("/projects/")["Location"] + "model/syntax/"
        for number in range(_REQUESTS + 1):
            edit = f"\n# unknown{number} #" if number % 2 else f"\n// {number}"
            start, start_busy = time.perf_counter(), time.process_time()
            answer = client.post(url, text + edit, content_type="text/plain").json()
            elapsed.append(time.perf_counter() - start)
            busy.append(time.process_time() - start_busy)
            if (answer["outline"] is None) != number % 2:
                raise typer.BadParameter("It must be a CTWedge model with no errors.")
    print("clock,median_ms,slowest_ms")
    # The first request builds the parser, which a server does when it starts.
    for clock, times in (("wall", elapsed[1:]), ("processor", busy[1:])):
        print(f"{clock},{1000 * median(times):.0f},{1000 * max(times):.0f}")


if __name__ == "__main__":
    typer.run(syntax)
