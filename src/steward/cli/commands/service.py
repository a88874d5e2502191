"""Setting Steward up, and running it."""

from typing import Annotated

import typer

from steward.cli.options import Context, Desk, HomeDir, Json, home_path, open_home

commands = typer.Typer()


@commands.command()
def demo() -> None:
    """Play sample conversations through the real pipeline.

    It needs no account or server, and uses a scratch home. On a terminal it then opens the console
    on them.
    """
    from steward.cli.demo import play_demo

    play_demo()


@commands.command()
def init(context: Context, home: HomeDir = None) -> None:
    """Ask a few questions and write steward.toml.

    If there is one already, it adds a desk to it.
    """
    from steward.cli.init import set_up

    set_up(home_path(context, home))


@commands.command()
def login(context: Context, desk: Desk, home: HomeDir = None) -> None:
    """Sign a desk's mailbox in to Google or Microsoft."""
    from steward.cli.login import log_in

    with open_home(context, home) as opened:
        log_in(opened, desk)


@commands.command()
def doctor(
    context: Context,
    desk: Annotated[str | None, typer.Argument(metavar="[DESK]", help="Default: all.")] = None,
    test_alert: Annotated[
        bool,
        typer.Option(
            "--test-alert",
            help="Send a test to each alert channel and webhook, and ping the heartbeat.",
        ),
    ] = False,
    as_json: Json = False,
    home: HomeDir = None,
) -> None:
    """Check that all works, and tell how to mend what does not.

    It tries the settings, login, folders, sending and senders, the ledger, the models, each LLM
    and each alert channel.
    """
    from steward.cli.doctor import examine

    with open_home(context, home) as opened:
        raise typer.Exit(0 if examine(opened, desk, as_json, test_alert) else 1)


@commands.command()
def run(context: Context, home: HomeDir = None) -> None:
    """Watch every mailbox and do the work, until stopped.

    It logs `ready` once every mailbox is watched, and stops cleanly on SIGTERM. A home on SQLite
    has one at a time.
    """
    from steward.cli.run import run_service

    run_service(home_path(context, home))


@commands.command()
def tick(context: Context, home: HomeDir = None) -> None:
    """Do all that is due now, and exit.

    That is new transactions, digests, timers and retries. It fetches no mail. With no service
    running, it also alerts about lasting trouble, and pings the heartbeat if there is none.
    """
    from steward.cli.run import tick_once

    tick_once(home_path(context, home))


@commands.command()
def console(
    context: Context,
    member: Annotated[
        str | None,
        typer.Option("--as", metavar="ADDRESS", help="Make a single-use link for this person."),
    ] = None,
    home: HomeDir = None,
) -> None:
    """Print the link that signs a browser in to the console.

    With no service running, it serves the pages until stopped.
    """
    from steward.cli.console import open_console

    open_console(home_path(context, home), member)


@commands.command()
def status(context: Context, as_json: Json = False, home: HomeDir = None) -> None:
    """Show which lanes are ready to go live.

    Each lane's mode stands beside its latest evidence. It also tells of a pause or a trouble.
    """
    from steward.cli.status import show_status

    with open_home(context, home) as opened:
        show_status(opened, as_json)
