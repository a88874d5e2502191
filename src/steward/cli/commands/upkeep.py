"""Looking after a home."""

from pathlib import Path
from typing import Annotated

import typer

from steward.cli.options import Context, HomeDir, home_path, open_home

commands = typer.Typer()


@commands.command()
def backup(
    context: Context,
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A zip file to write, or a folder for one.")
    ],
    with_tokens: Annotated[
        bool, typer.Option("--with-tokens", help="Include OAuth tokens, which open the mailbox.")
    ] = False,
    home: HomeDir = None,
) -> None:
    """Write the whole home to one file, also while the service runs."""
    from steward.cli.upkeep import make_backup

    with open_home(context, home) as opened:
        make_backup(opened, file, with_tokens)


@commands.command()
def restore(
    context: Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="From `steward backup`.")],
    home: HomeDir = None,
) -> None:
    """Put a backup in place, also while the service runs.

    The home may be an empty folder. What it held is kept in its `replaced` folder, and mail that
    may have been handled since the backup is set aside.
    """
    from steward.cli.upkeep import restore_backup

    restore_backup(home_path(context, home), file)


@commands.command()
def forget(
    context: Context,
    address: Annotated[str, typer.Argument(metavar="ADDRESS", help="The person's mail address.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what would go.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    home: HomeDir = None,
) -> None:
    """Erase a person from every desk, for good.

    It shows what it will erase, and asks.
    """
    from steward.cli.forget import forget_person

    with open_home(context, home) as opened:
        forget_person(opened, address, is_sure=yes, dry_run=dry_run)


@commands.command()
def move(
    context: Context,
    url: Annotated[
        str,
        typer.Argument(metavar="URL", help="An empty database, as postgresql://USER@HOST/NAME."),
    ],
    home: HomeDir = None,
) -> None:
    """Move the home from SQLite to PostgreSQL.

    Stop the service first. It sets `database` in steward.toml.
    """
    from steward.cli.upkeep import move_home

    with open_home(context, home) as opened:
        move_home(opened, url)
