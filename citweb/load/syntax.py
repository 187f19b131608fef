"""Times the server's syntax feedback: python -m citweb.load.syntax MODEL"""

import json
import time
from pathlib import Path
from statistics import median

import typer

from citengine.languages import model_text
from citweb.load.installation import installation
from citweb.load.visitor import Visitor

_REQUESTS = 100


def syntax(model: Path) -> None:
    """Time whole requests on loopback. Each text differs, and every other has an error."""
    text, elapsed = model_text(model.read_bytes(), model.name), []
    with installation() as site:
        site.server().wait()
        visitor = Visitor(site.url)
        visitor.wait_for_engine(project := visitor.new_project())
        for number in range(_REQUESTS):
            edit = f"\n# unknown{number} #" if number % 2 else f"\n// {number}"
            start = time.perf_counter()
            answer = json.loads(visitor.read(project + "model/syntax/", text + edit))
            elapsed.append(time.perf_counter() - start)
            if (answer["outline"] is None) != number % 2:
                raise typer.BadParameter("It must be a CTWedge model with no errors.")
    print(f"median_ms,slowest_ms\n{1000 * median(elapsed):.0f},{1000 * max(elapsed):.0f}")


if __name__ == "__main__":
    typer.run(syntax)
