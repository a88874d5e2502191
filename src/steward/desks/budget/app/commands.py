"""`steward deposit`, `edit` and `backtest`. Each loads what it needs only when it runs."""

from typing import Annotated

import typer

from steward.cli.file_options import (
    Columns,
    DateOrder,
    DecimalMark,
    File,
    SheetName,
    Spending,
    chosen_columns,
)
from steward.cli.options import Context, Desk, HomeDir, Json, home_path, open_home
from steward.cli.output import say, show_records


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
    from steward.core.settings import Mode
    from steward.desks.budget import phrases
    from steward.desks.budget.app import entries
    from steward.desks.budget.app.records import books_of

    with open_home(context, home) as opened:
        hosted = opened.hosted(desk)
        change, after = entries.deposit(books_of(desk, hosted.records), amount, is_another=another)
    if hosted.mode is Mode.SHADOW:
        say(f"{desk} is in shadow mode, so nothing was recorded. It would be shared out so:")
    rows = [
        {"to": phrases.place(c.place), "amount": c.amount, "balance": after.balance(c.place)}
        for c in change.credits
    ]
    show_records(rows, as_json=False, zone=opened.zone)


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
    from steward.desks.budget.app import entries
    from steward.desks.budget.app.records import books_of

    change = entries.TransactionEdit(category, memo, reconciled, delete, same_as)
    with open_home(context, home) as opened:
        edited = entries.edit(books_of(desk, opened.hosted(desk).records), transaction, change)
    show_records([edited], as_json=False, zone=opened.zone)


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

    hints = Hints(date_order, decimal, spending, chosen_columns(column), sheet)
    show_backtest(file, hints, as_json, home_path(context, home))
