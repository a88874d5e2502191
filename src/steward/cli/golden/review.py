"""`steward golden review`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from steward.cli.golden.grade import walk
from steward.cli.options import Context, Desk, HomeDir, Json, open_home
from steward.cli.output import say, show_records

if TYPE_CHECKING:
    from steward.golden.grading import UngradedCase

_WHY = {
    "guard": "It tripped a guard.",
    "withheld": "Its reply was written, and not sent.",
    "silence": "It got no reply.",
    "machine": "It was taken for a machine's.",
}


def review_mail(
    context: Context,
    desk: Desk,
    mail: Annotated[
        str | None,
        typer.Argument(metavar="[MESSAGE-ID]", help="Any one mail, or its number in `list`."),
    ] = None,
    machines: Annotated[bool, typer.Option("--machines", help="Also machine mail.")] = False,
    most: Annotated[int, typer.Option(min=1, help="How many, from the newest.")] = 100,
    as_json: Json = False,
    home: HomeDir = None,
) -> None:
    """Grade received mail that tripped a guard or got no reply. Each becomes a golden case."""
    from steward.golden.grading import as_waiting
    from steward.golden.review import USUAL, ReviewReason, case_from_mail, to_review
    from steward.golden.sets import GoldenSet
    from steward.runtime.history import find_mails

    with open_home(context, home) as opened:
        flagged = to_review(
            opened, desk, kinds=tuple(ReviewReason) if machines else USUAL, most=most
        )
        if as_json:
            rows = (
                {"number": one.mail_id, "received": one.at, "from": one.sender}
                | {name: getattr(one, name) for name in ("subject", "kind", "intent", "reason")}
                for one in flagged
            )
            return show_records(rows, True, opened.zone)
        turns = [(one.mail_id, _WHY[one.kind]) for one in flagged]
        if mail:
            named = find_mails(opened, mail)
            turns = [(next((one for one in named if one.desk == desk), named[0]).id, "")]
        if not turns:
            return say("Nothing waits for review.")

        def case_at(place: int) -> "UngradedCase":
            number, why = turns[place]
            case = case_from_mail(opened, desk, number)
            return replace(as_waiting(GoldenSet.of(opened.path, desk), case.id), why=why)

        walk(opened, desk, len(turns), case_at)
    return say(f"Your verdicts are golden cases now. Next: steward golden gate {desk}")
