"""The `steward` command line: what comes before any command, and which commands there are."""

import logging
import os
from typing import Annotated

import typer

from steward.cli import golden
from steward.cli.commands import mail, records, service, upkeep
from steward.cli.desk_commands import WithDeskCommands
from steward.cli.logs import log_to_stderr
from steward.cli.options import Context, HomeDir
from steward.cli.output import say

app = typer.Typer(
    cls=WithDeskCommands,
    help="Steward, a self-hosted email agent for a household's budget and a landlord's inbox.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for group in (service, mail, records, upkeep):
    app.add_typer(group.commands)
app.add_typer(golden.app, name="golden")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"steward {version('steward-mail')}")
        raise typer.Exit


@app.callback()
def _before_any(
    context: Context,
    home: HomeDir = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    os.umask(0o077)  # Whatever Steward writes holds people's mail or money.
    context.obj = home
    log_to_stderr(logging.INFO if context.invoked_subcommand == "run" else logging.WARNING)
