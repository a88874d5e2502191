"""Loading and showing a desk's records."""

from datetime import datetime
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
from steward.cli.options import Context, Desk, HomeDir, Json, open_home
from steward.core.errors import BadInput

commands = typer.Typer()

RecordKind = Annotated[str, typer.Argument(metavar="KIND", help="Such as envelopes.")]


@commands.command("import")
def import_(
    context: Context,
    desk: Desk,
    kind: RecordKind,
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
    hints = Hints(date_order, decimal, spending, chosen_columns(column), sheet, day)
    with open_home(context, home) as opened:
        import_file(opened, desk, kind, file, hints, dry_run)


@commands.command("list")
def list_(
    context: Context,
    desk: Desk,
    kind: RecordKind,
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
