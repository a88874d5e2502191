"""Loading, showing and changing a desk's records."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

import typer

from steward.cli.options import Context, Desk, HomeDir, Json, home_path, open_home
from steward.core.errors import BadInput

commands = typer.Typer()

File = Annotated[Path, typer.Argument(metavar="FILE", help="CSV, TSV, xlsx, OFX or a zip.")]
Kind = Annotated[str, typer.Argument(metavar="KIND", help="Such as envelopes.")]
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


def _chosen_columns(options: list[str] | None) -> dict[str, str]:
    pairs = [option.partition("=") for option in options or ()]
    for name, _, header in pairs:
        if not header.strip():
            raise BadInput(f"--column {name} names no column. Write it like --column payee=Who.")
    return {name.strip().lower(): header.strip() for name, _, header in pairs}


@commands.command("import")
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
    """Load records from a file, wholly or not at all.

    A budget desk takes `envelopes`, `history` and `transactions`. A property desk takes `units`,
    `tenants`, `balances`, `offers`, `vendors` and `policies`.
    """
    from steward.cli.records import import_file
    from steward.tables import Hints

    day = as_of.date() if as_of else None
    hints = Hints(date_order, decimal, spending, _chosen_columns(column), sheet, day)
    with open_home(context, home) as opened:
        import_file(opened, desk, kind, file, hints, dry_run)


@commands.command("list")
def list_(
    context: Context,
    desk: Desk,
    kind: Kind,
    as_json: Json = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, for a spreadsheet.")] = False,
    as_ics: Annotated[bool, typer.Option("--ics", help="Print tours as a calendar.")] = False,
    home: HomeDir = None,
) -> None:
    """Show records: envelopes, work-orders, mail, outbox and more."""
    from steward.cli.records import list_records

    forms = [form for form, asked in (("json", as_json), ("csv", as_csv), ("ics", as_ics)) if asked]
    if len(forms) > 1:
        raise BadInput(f"--{forms[0]} and --{forms[1]} do not go together. Pass one of them.")
    with open_home(context, home) as opened:
        list_records(opened, desk, kind, forms[0] if forms else None)


@commands.command()
def deposit(
    context: Context,
    desk: Desk,
    amount: Annotated[
        str | None,
        typer.Argument(
            metavar="[AMOUNT]", help="Default: the pay that has just come, or the usual deposit."
        ),
    ] = None,
    another: Annotated[
        bool, typer.Option("--another", help="It is not the pay that was recorded lately.")
    ] = False,
    home: HomeDir = None,
) -> None:
    """Record a deposit and share it out among the envelopes.

    In shadow it only shows how.
    """
    from steward.cli.records import record_deposit

    with open_home(context, home) as opened:
        record_deposit(opened, desk, amount, is_another=another)


@commands.command()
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
    from steward.desks.budget.app.entries import TransactionEdit

    with open_home(context, home) as opened:
        change = TransactionEdit(category, memo, reconciled, delete, same_as)
        edit_transaction(opened, desk, transaction, change)


@commands.command()
def backtest(
    context: Context,
    file: File,
    as_json: Json = False,
    date_order: DateOrder = None,
    decimal: DecimalMark = None,
    spending: Spending = None,
    column: Columns = None,
    sheet: SheetName = None,
    home: HomeDir = None,
) -> None:
    """Show how well a history's categories would have been guessed.

    Each row's category is guessed from the earlier rows alone. It needs no home, but uses the
    `embedding_model` of one that is there.
    """
    from steward.desks.budget.app.backtest import show_backtest
    from steward.tables import Hints

    hints = Hints(date_order, decimal, spending, _chosen_columns(column), sheet)
    show_backtest(file, hints, as_json, home_path(context, home))
