"""The argument and the options of the commands that read a file of records."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from steward.core.errors import BadInput

File = Annotated[Path, typer.Argument(metavar="FILE", help="CSV, TSV, xlsx, OFX or a zip.")]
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


def chosen_columns(options: list[str] | None) -> dict[str, str]:
    pairs = [option.partition("=") for option in options or ()]
    for name, _, header in pairs:
        if not header.strip():
            raise BadInput(f"--column {name} names no column. Write it like --column payee=Who.")
    return {name.strip().lower(): header.strip() for name, _, header in pairs}
