"""The `citweb` and `citweb-manage` commands."""

import os
import webbrowser
from pathlib import Path
from threading import Thread
from typing import Annotated

import django
import typer
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def citweb(
    model: Annotated[
        Path | None,
        typer.Argument(
            metavar="[MODEL]",
            help="A model's file to open, and to save edits to. It is made if it is missing.",
            show_default=False,
            readable=False,
        ),
    ] = None,
    seeds: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A CSV file to keep MODEL's seeds in.")
    ] = None,
    suite: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A CSV file to keep MODEL's suite in.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="Of those files, if they are not Unicode.")
    ] = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free port.")] = 8000,
    data_dir: Annotated[
        Path | None,
        typer.Option(file_okay=False, help="Where projects are kept.", show_default="per user"),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
) -> None:
    """Design combinatorial tests in your browser."""
    if model is None and (seeds or suite or encoding):
        raise typer.BadParameter("--seeds, --suite and --encoding need a model's file too.")
    # The workers inherit their settings through the environment.
    os.environ["DJANGO_SETTINGS_MODULE"] = "citweb.settings"
    if data_dir:
        os.environ["CITWEB_DATA_DIR"] = str(data_dir)

    from citweb.server import StartError, serve

    try:
        django.setup()
        from citweb.files.opening import Named

        named = Named(model, seeds, suite, encoding) if model else None
        serve(host, port, named=named, on_ready=None if no_browser else _open_browser)
    except (StartError, ImproperlyConfigured, OSError) as error:
        typer.echo(f"citweb cannot start: {error}", err=True)
        raise typer.Exit(2) from error


def _open_browser(url: str) -> None:
    # Some browsers do not return until they are closed.
    Thread(target=webbrowser.open, args=[url], daemon=True).start()


def main() -> None:
    app()


def manage() -> None:
    """Django's commands, and those in `citweb.management`."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "citweb.settings")
    try:
        execute_from_command_line()
    except ImproperlyConfigured as error:
        raise SystemExit(f"citweb cannot start: {error}") from error
