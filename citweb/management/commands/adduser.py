import sys
from getpass import getpass
from typing import Any

from django.contrib.auth.forms import UserCreationForm
from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from citengine.wording import counted
from citweb.accounts import first_account
from citweb.models import Project


class Command(BaseCommand):
    help = "Makes an account. The password is asked for, or read from standard input."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, name: str, **options: Any) -> None:
        # The first account may be made before the server has ever started.
        call_command("migrate", verbosity=0, interactive=False)
        if sys.stdin.isatty():
            password, again = getpass(), getpass("Password (again): ")
        else:
            password = again = sys.stdin.readline().rstrip("\r\n")
        form: Any = UserCreationForm({"username": name, "password1": password, "password2": again})
        if not form.is_valid():
            raise CommandError(" ".join(text for texts in form.errors.values() for text in texts))
        user = form.save()
        first_account.wait_until_noticed()
        self.stdout.write(f"{user} can now sign in.")
        if hidden := Project.objects.filter(owner=None).count():
            self.stdout.write(
                f"Nobody can see the {counted(hidden, 'project')} made without accounts, until "
                f"you name an owner: citweb-manage handover {user}"
            )
