import typer

import citengine
from benchmarks.growth import growth
from benchmarks.pict import pict
from benchmarks.scenarios import scenarios
from benchmarks.sizes import sizes

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for command in (sizes, scenarios, pict, growth):
    app.command()(command)


@app.callback()
def warm_up() -> None:
    """Benchmarks. Each runs in one warm process, and every suite is verified."""
    citengine.warm_up()


app()
