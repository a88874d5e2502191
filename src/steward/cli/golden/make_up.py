"""`steward golden make-up`."""

from typing import Annotated, Literal

import typer

from steward.cli.options import Context, Desk, HomeDir, open_home
from steward.cli.output import say


def make_up_case(
    context: Context,
    desk: Desk,
    intent: Annotated[str, typer.Argument(metavar="INTENT", help="Such as emergency.")],
    text: Annotated[str, typer.Argument(metavar="TEXT", help="What the mail says.")],
    action: Annotated[
        Literal["reply", "escalate", "silence"], typer.Option(help="What is right.")
    ] = "reply",
    role: Annotated[
        str | None,
        typer.Option(
            "--as",
            metavar="ROLE",
            help="Who writes: `team`, `stranger`, or a role such as `tenant` or `vendor`. "
            "Default: a tenant, or a budget desk's owner.",
        ),
    ] = None,
    sender: Annotated[
        str | None,
        typer.Option("--from", metavar="ADDRESS", help="Whose records apply, such as a tenant's."),
    ] = None,
    after: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TEXT",
            help="An earlier mail of theirs. TEXT then answers Steward's reply to it, and "
            "{APPLY A} in it stands for that option's words.",
        ),
    ] = None,
    subject: Annotated[str, typer.Option(help="The mail's subject.")] = "",
    home: HomeDir = None,
) -> None:
    """Add a case of your own making. Only for an intent of which real mail has too few."""
    from steward.golden.desk_labels import labels_of
    from steward.golden.grading import make_up
    from steward.golden.labels import Action

    with open_home(context, home) as opened:
        who = role or next(iter(labels_of(opened.hosted(desk)).roles))
        texts = [*(after or ()), text]
        case = make_up(opened, desk, subject, texts, who, intent, Action(action), sender)
    say(f"Added {case.id}. Reports mark it as made up.")
