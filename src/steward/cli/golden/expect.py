"""`steward golden expect`."""

from typing import Annotated

import typer

from steward.cli.options import Context, Desk, HomeDir, open_home
from steward.cli.output import say


def state_facts(
    context: Context,
    desk: Desk,
    case: Annotated[str, typer.Argument(metavar="CASE", help="Its id.")],
    to: Annotated[
        list[str] | None, typer.Option(metavar="ADDRESS", help="Whose mail is meant.")
    ] = None,
    says: Annotated[
        list[str] | None, typer.Option(metavar="WORDS", help="Their mail must hold these.")
    ] = None,
    never: Annotated[
        list[str] | None, typer.Option(metavar="WORDS", help="Their mail must not hold these.")
    ] = None,
    only: Annotated[
        bool, typer.Option("--only", help="Each of them gets a mail, and nobody else does.")
    ] = False,
    home: HomeDir = None,
) -> None:
    """State a case's right facts and recipients. With no option, take back what it states."""
    from steward.golden.expectations import expect
    from steward.golden.sets import GoldenSet

    with open_home(context, home) as opened:
        golden = GoldenSet.of(opened.path, opened.hosted(desk).name)
        stated = expect(golden, case, to or (), says or (), never or (), only=only)
    if stated.recipients is not None:
        say(f"Mail goes to: {', '.join(stated.recipients) or 'nobody'}.")
    for who, told in stated.told.items():
        for verb, phrases in (("is told", told.says), ("is never told", told.never)):
            for words in phrases:
                say(f'{who} {verb} "{words}".')
    if stated.recipients is None and not stated.told:
        say(f"{stated.id} states no facts and no recipients.")
