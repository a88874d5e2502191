"""Taking mail in, and asking what became of it."""

import gc
from pathlib import Path
from typing import Annotated

import typer

from steward.cli.options import AsksLlm, Changes, Context, Desk, HomeDir, Json, home_path, open_home

commands = typer.Typer()

Files = Annotated[list[Path], typer.Argument(metavar="FILE...", help="`-` is standard input.")]
MailId = Annotated[
    str, typer.Argument(metavar="MESSAGE-ID", help="Or the number from `list DESK mail`.")
]
DraftId = Annotated[
    int, typer.Argument(metavar="ID", min=1, max=2**62, help="From `list DESK drafts`.")
]
By = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Who you are, for the record.")]


@commands.command()
def receive(
    context: Context,
    desk: Desk,
    files: Files,
    dry_run: Annotated[
        bool,
        typer.Option(
            "--dry-run",
            help="Judge each file alone; store and send nothing, nor ask an LLM.",
        ),
    ] = False,
    as_json: Json = False,
    home: HomeDir = None,
) -> None:
    """Take mail from files and finish the work it causes.

    A report of danger is handled first. The output keeps the order of the files.
    """
    if len(files) == 1:
        gc.set_threshold(1_000_000)  # One mail leaves too little garbage to be worth a search.
    from steward.cli.receive import receive_files

    raise typer.Exit(receive_files(home_path(context, home), desk, files, dry_run, as_json))


@commands.command()
def read(files: Files, as_json: Json = False, home: HomeDir = None) -> None:
    """Show what Steward reads in a mail. Needs no home."""
    from steward.cli.read import show_readings

    show_readings(files, as_json)


@commands.command()
def why(context: Context, message_id: MailId, home: HomeDir = None) -> None:
    """Tell what was read, found, decided and done about a mail.

    It shows the text of each reply, and also takes the id of Steward's answer.
    """
    from steward.cli.why import explain

    with open_home(context, home) as opened:
        explain(opened, message_id)


@commands.command()
def retry(
    context: Context, message_id: MailId, as_json: Json = False, home: HomeDir = None
) -> None:
    """Judge a held or set-aside mail again."""
    from steward.cli.receive import retry_mail

    with open_home(context, home) as opened:
        retry_mail(opened, message_id, as_json)


@commands.command()
def approve(
    context: Context,
    desk: Desk,
    draft: DraftId,
    text: Annotated[
        str | None, typer.Option(help="Your own words, in place of the whole reply.")
    ] = None,
    mail: Annotated[
        int | None, typer.Option(min=1, help="Which mail --text replaces, if not the reply.")
    ] = None,
    by: By = None,
    home: HomeDir = None,
) -> None:
    """Approve a draft, and finish the work that this causes.

    A draft that is outdated is made again and not sent, which is no failure.
    """
    from steward.cli.review import approve_draft

    with open_home(context, home) as opened:
        approve_draft(opened, desk, draft, by, text, mail)


@commands.command()
def reject(
    context: Context,
    desk: Desk,
    draft: DraftId,
    was: Annotated[
        str | None, typer.Option(metavar="INTENT", help="What the mail really was, such as junk.")
    ] = None,
    by: By = None,
    home: HomeDir = None,
) -> None:
    """Reject a draft, so that nothing is done about its mail."""
    from steward.cli.review import reject_draft

    with open_home(context, home) as opened:
        reject_draft(opened, desk, draft, by, was)


@commands.command()
def replay(
    context: Context,
    desk: Desk,
    path: Annotated[
        Path, typer.Argument(metavar="PATH", help="An mbox, a Maildir or a folder of .eml files.")
    ],
    changes: Changes = None,
    asks_llm: AsksLlm = False,
    as_json: Json = False,
    home: HomeDir = None,
) -> None:
    """Run old mail through a scratch copy of a desk, as if live.

    Each mail comes at its own date. It touches nothing real.
    """
    from steward.cli.replay import replay_archive
    from steward.golden.scratch import ReplayOptions

    with open_home(context, home) as opened:
        replay_archive(opened, desk, path, ReplayOptions(changes or (), asks_llm), as_json)
