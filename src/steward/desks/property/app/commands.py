"""`steward golden teach`."""

from dataclasses import asdict
from typing import Annotated

import typer

from steward.cli.options import Context, HomeDir, Json, open_home
from steward.cli.output import say, show_records

_RESTART = "A running service changes over when you restart it."


def teach_home(
    context: Context,
    forget: Annotated[
        bool, typer.Option("--forget", help="Drop all that this home was taught.")
    ] = False,
    as_json: Json = False,
    home: HomeDir = None,
) -> None:
    """Teach this home your verdicts. Exits 1, changing nothing, if it then reads worse."""
    from steward.desks.property.app import teaching

    with open_home(context, home) as opened:
        if forget:
            had_one = teaching.forget(opened)
            if not as_json:
                say(f"The model reads as it was shipped. {_RESTART * had_one}".strip())
            return
        taught = teaching.teach(opened)
    if as_json:
        show_records([asdict(taught) | {"adopted": taught.is_adopted}], True, opened.zone)
    else:
        say(f"Your cases: {taught.lessons:,} to learn from, {taught.examined:,} to examine on.\n")
        rows = [
            {
                "reader": name,
                "read rightly": marks.right,
                "requests that were none": marks.needless,
                "repairs missed": marks.missed_repairs,
            }
            for name, marks in (("in use", taught.before), ("newly taught", taught.after))
        ]
        show_records(rows, False, opened.zone)
        if taught.is_adopted:
            say(f"\nIt is no worse, so this home now uses it. {_RESTART}")
            say("No gate counts the cases that it was taught. Run the gate again.")
        else:
            say("\nIt is worse in at least one way, so nothing has changed.")
    raise typer.Exit(0 if taught.is_adopted else 1)
