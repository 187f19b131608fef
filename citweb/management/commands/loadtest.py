from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from citengine.languages import model_text
from citweb.load.benchmark import MODEL, measure, percentile
from citweb.load.installation import has_services, installation

TARGET_SECONDS = 0.3


class Command(BaseCommand):
    help = "Measures a throwaway server on loopback while many people edit and runs queue."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--users", type=int, default=30)
        parser.add_argument("--seconds", type=float, default=60)
        parser.add_argument("--model", type=Path, help="A CTWedge model for everyone to edit.")
        parser.add_argument("--team", action="store_true", help="Use PostgreSQL, Redis and Celery.")

    def handle(
        self, users: int, seconds: float, model: Path | None, team: bool, **options: Any
    ) -> None:
        if team and not has_services():
            raise CommandError("--team needs PostgreSQL's and Redis's servers to be installed.")
        if users < 1 or (model and not model.is_file()):
            raise CommandError("--users must be at least 1, and --model must be a file.")
        with installation() as site:
            found = measure(
                site,
                model_text(model.read_bytes(), model.name) if model else MODEL,
                users,
                seconds,
                team,
            )
        self.stdout.write("\n".join(found.lines()))
        slow = percentile(found.syntax_seconds, 95) >= TARGET_SECONDS
        if found.lost_edits or found.errors or slow:
            raise CommandError("The target was missed.")
