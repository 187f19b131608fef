from typing import Any

from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import transaction

from citengine.wording import counted
from citweb.models import Campaign, Project, Share


class Command(BaseCommand):
    help = "Gives an account all that was made without accounts, or all that a leaver owns."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--leaver", help="Take this account's projects, and close it.")

    @transaction.atomic
    def handle(self, name: str, leaver: str | None, **options: Any) -> None:
        heir, former = _account(name), _account(leaver) if leaver else None
        if heir == former:
            raise CommandError("Name two different accounts.")
        projects = Project.objects.filter(owner=former).update(owner=heir)
        campaigns = Campaign.objects.filter(owner=former).update(owner=heir)
        Share.objects.filter(project__owner=heir, user=heir).delete()
        if former:
            former.delete()
        given = f"{counted(projects, 'project')} and {counted(campaigns, 'campaign')}"
        self.stdout.write(f"{heir} has been given {given}.")


def _account(name: str) -> User:
    if user := User.objects.filter(username=name).first():
        return user
    raise CommandError(f"There is no account named '{name}'.")
