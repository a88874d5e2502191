"""The commands and their options. Each loads what it needs when it runs, so `--help` is quick."""

import logging
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

import typer

from steward.cli import golden
from steward.cli.options import AsksLlm, Changes, Context, Desk, HomeDir, Json, home_path, open_home
from steward.cli.output import log_to_stderr, say
from steward.core.errors import BadInput

app = typer.Typer(
    help="Steward, a self-hosted email agent that looks after a household's budget.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(golden.app, name="golden")

Files = Annotated[list[Path], typer.Argument(metavar="FILE...", help="`-` is standard input.")]
File = Annotated[Path, typer.Argument(metavar="FILE", help="CSV, TSV, xlsx, OFX or a zip.")]
Kind = Annotated[str, typer.Argument(metavar="KIND", help="Such as envelopes.")]
MailId = Annotated[
    str, typer.Argument(metavar="MESSAGE-ID", help="Or the number from `list DESK mail`.")
]
DateOrder = Annotated[
    Literal["dmy", "mdy", "ymd"] | None, typer.Option(help="The order of day, month and year.")
]
DecimalMark = Annotated[Literal["point", "comma"] | None, typer.Option(help="The decimal mark.")]
Spending = Annotated[
    Literal["negative", "positive"] | None, typer.Option(help="The sign of spending.")
]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME=HEADER",
        help="Which column is which: payee=Who, or payee=3 in a file without a header.",
    ),
]
SheetName = Annotated[
    str | None, typer.Option(metavar="NAME", help="The sheet of a workbook, or the file in a zip.")
]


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
    context.obj = home
    log_to_stderr(logging.INFO if context.invoked_subcommand == "run" else logging.WARNING)


def _chosen_columns(options: list[str] | None) -> dict[str, str]:
    pairs = [option.partition("=") for option in options or ()]
    for name, _, header in pairs:
        if not header.strip():
            raise BadInput(f"--column {name} names no column. Write it like --column payee=Who.")
    return {name.strip().lower(): header.strip() for name, _, header in pairs}


@app.command()
def init(context: Context, home: HomeDir = None) -> None:
    """Ask a few questions and write steward.toml."""
    from steward.cli.init import set_up

    set_up(home_path(context, home))


@app.command()
def run(context: Context, home: HomeDir = None) -> None:
    """Watch every mailbox and do the work, until stopped."""
    from steward.cli.run import run_service

    run_service(home_path(context, home))


@app.command()
def console(context: Context, home: HomeDir = None) -> None:
    """Print the link to the console. With no service running, serve it too."""
    from steward.cli.console import open_console

    open_console(home_path(context, home))


@app.command()
def receive(
    context: Context,
    desk: Desk,
    files: Files,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Judge each file alone; store and send nothing.")
    ] = False,
    as_json: Json = False,
    home: HomeDir = None,
) -> None:
    """Take mail from files and finish the work it causes."""
    from steward.cli.receive import receive_files

    raise typer.Exit(receive_files(home_path(context, home), desk, files, dry_run, as_json))


@app.command()
def tick(context: Context, home: HomeDir = None) -> None:
    """Do all that is due now, and exit."""
    from steward.runtime import work

    with open_home(context, home) as opened:
        opened.check()
        work.tick(opened)


@app.command()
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
    """Run old mail through a scratch copy of a desk, as if live. Touches nothing real."""
    from steward.cli.replay import replay_archive
    from steward.golden.scratch import Trial

    with open_home(context, home) as opened:
        replay_archive(opened, desk, path, Trial(changes or (), asks_llm), as_json)


@app.command()
def status(context: Context, as_json: Json = False, home: HomeDir = None) -> None:
    """Show each lane's mode beside its latest evidence, and which are ready to go live."""
    from steward.cli.status import show_status

    with open_home(context, home) as opened:
        show_status(opened, as_json)


@app.command()
def read(files: Files, as_json: Json = False, home: HomeDir = None) -> None:
    """Show what Steward reads in a mail. Needs no home."""
    from steward.cli.read import show_readings

    show_readings(files, as_json)


@app.command("import")
def import_(
    context: Context,
    desk: Desk,
    kind: Kind,
    file: File,
    as_of: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], metavar="DATE", help="The day the file is true for."),
    ] = None,
    date_order: DateOrder = None,
    decimal: DecimalMark = None,
    spending: Spending = None,
    column: Columns = None,
    sheet: SheetName = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show how the file is read; store nothing.")
    ] = False,
    home: HomeDir = None,
) -> None:
    """Load records from a file, wholly or not at all."""
    from steward.cli.records import import_file
    from steward.tables import Hints

    day = as_of.date() if as_of else None
    hints = Hints(date_order, decimal, spending, _chosen_columns(column), sheet, day)
    with open_home(context, home) as opened:
        import_file(opened, desk, kind, file, hints, dry_run)


@app.command("list")
def list_(
    context: Context,
    desk: Desk,
    kind: Kind,
    as_json: Json = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, for a spreadsheet.")] = False,
    as_ics: Annotated[bool, typer.Option("--ics", help="Print an iCalendar file.")] = False,
    home: HomeDir = None,
) -> None:
    """Show records: envelopes, transactions, rules, mail, outbox and more."""
    from steward.cli.records import list_records

    forms = [form for form, asked in (("json", as_json), ("csv", as_csv), ("ics", as_ics)) if asked]
    if len(forms) > 1:
        raise BadInput(f"--{forms[0]} and --{forms[1]} do not go together. Pass one of them.")
    with open_home(context, home) as opened:
        list_records(opened, desk, kind, forms[0] if forms else None)


@app.command()
def deposit(
    context: Context,
    desk: Desk,
    amount: Annotated[
        str | None, typer.Argument(metavar="[AMOUNT]", help="Default: the usual deposit.")
    ] = None,
    home: HomeDir = None,
) -> None:
    """Record a deposit and share it out among the envelopes."""
    from steward.cli.records import record_deposit

    with open_home(context, home) as opened:
        record_deposit(opened, desk, amount)


@app.command()
def edit(
    context: Context,
    desk: Desk,
    transaction: Annotated[
        str, typer.Argument(metavar="ID", help="From `list DESK transactions`.")
    ],
    category: Annotated[str | None, typer.Option(help='"" leaves it unfiled.')] = None,
    memo: Annotated[str | None, typer.Option(help="Replaces the memo.")] = None,
    reconciled: Annotated[
        bool | None, typer.Option(help="A reconciled one changes by mail only after a further yes.")
    ] = None,
    delete: Annotated[bool, typer.Option("--delete", help="Remove it.")] = False,
    same_as: Annotated[
        str | None, typer.Option(metavar="ID", help="Remove it as a duplicate of that one.")
    ] = None,
    home: HomeDir = None,
) -> None:
    """Change a transaction in the built-in ledger."""
    from steward.cli.records import edit_transaction
    from steward.runtime.budget.entries import Edit

    with open_home(context, home) as opened:
        change = Edit(category, memo, reconciled, delete, same_as)
        edit_transaction(opened, desk, transaction, change)


@app.command()
def why(context: Context, message_id: MailId, home: HomeDir = None) -> None:
    """Tell what was read, found, decided and done about a mail."""
    from steward.cli.why import explain

    with open_home(context, home) as opened:
        explain(opened, message_id)


@app.command()
def retry(
    context: Context, message_id: MailId, as_json: Json = False, home: HomeDir = None
) -> None:
    """Judge a held or set-aside mail again."""
    from steward.cli.receive import retry_mail

    with open_home(context, home) as opened:
        retry_mail(opened, message_id, as_json)


@app.command()
def backtest(
    file: File,
    as_json: Json = False,
    date_order: DateOrder = None,
    decimal: DecimalMark = None,
    spending: Spending = None,
    column: Columns = None,
    sheet: SheetName = None,
    home: HomeDir = None,
) -> None:
    """Show how often Steward would have guessed a history's categories. Needs no home."""
    from steward.cli.backtest import show_backtest
    from steward.tables import Hints

    show_backtest(
        file, Hints(date_order, decimal, spending, _chosen_columns(column), sheet), as_json
    )


@app.command()
def login(context: Context, desk: Desk, home: HomeDir = None) -> None:
    """Sign a desk's mailbox in to Google or Microsoft."""
    from steward.cli.login import log_in

    with open_home(context, home) as opened:
        log_in(opened, desk)


@app.command()
def doctor(
    context: Context,
    desk: Annotated[str | None, typer.Argument(metavar="[DESK]", help="Default: all.")] = None,
    as_json: Json = False,
    home: HomeDir = None,
) -> None:
    """Check settings, login, folders, sending and senders, and tell how to mend them."""
    from steward.cli.doctor import examine

    with open_home(context, home) as opened:
        raise typer.Exit(0 if examine(opened, desk, as_json) else 1)


@app.command()
def demo() -> None:
    """Play sample conversations through the real pipeline. Needs no account or server."""
    from steward.cli.demo import play_demo

    play_demo()
