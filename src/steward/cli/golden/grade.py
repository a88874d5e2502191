"""`steward golden grade`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from steward.cli.golden.label import show_standing
from steward.cli.options import Context, Desk, HomeDir, open_home
from steward.cli.output import say
from steward.core.errors import BadInput

if TYPE_CHECKING:
    from steward.golden.grading import UngradedCase
    from steward.runtime.home import Home


def grade_cases(
    context: Context,
    desk: Desk,
    case: Annotated[
        str | None, typer.Argument(metavar="[CASE]", help="One case, even if it is graded.")
    ] = None,
    blind: Annotated[
        bool, typer.Option("--blind", help="Judge a subsample unprompted, to measure agreement.")
    ] = False,
    home: HomeDir = None,
) -> None:
    """Fourth, give your verdicts, the most useful first. Stop whenever you like."""
    from steward.golden import grading
    from steward.golden.agreement import left_to_judge_blind
    from steward.golden.draft_verdicts import golden_set
    from steward.golden.labels import LabelSource

    with open_home(context, home) as opened:
        golden = golden_set(opened, desk)
        if not golden.cases():
            raise BadInput(f"{desk} has no cases. Begin with `steward golden sweep {desk}`.")
        if blind:
            chosen = [grading.find_case(golden, case)] if case else None
            unprompted = chosen or left_to_judge_blind(golden, LabelSource.PERSON)
            waiting = [
                grading.UngradedCase(one, why="Its labels are hidden.") for one in unprompted
            ]
        elif case:
            waiting = [grading.as_waiting(golden, case)]
        else:
            waiting = grading.queue(golden)
        walk(opened, desk, len(waiting), waiting.__getitem__, blind=blind)
        show_standing(opened, desk)


def walk(
    home: "Home",
    desk: str,
    count: int,
    case_at: Callable[[int], "UngradedCase"],
    *,
    blind: bool = False,
) -> None:
    """Each verdict is saved as it is given."""
    from steward.cli.golden import verdicts
    from steward.golden.desk_labels import labels_of
    from steward.golden.grading import record_verdict, shown
    from steward.golden.sets import GoldenSet

    hosted, golden = home.hosted(desk), GoldenSet.of(home.path, desk)
    place, whole = 0, False
    if count:
        verdicts.show_keys(hosted)
    while place < count:
        one = case_at(place)
        case = one.case
        say(f"\n--- {place + 1:,} of {count:,}, case {case.id}. {one.why}")
        role = labels_of(hosted).name_of(case.role)
        who = role if case.verified else f"{role}, not verified"
        verdicts.show_mail(
            shown(golden, case, hosted.desk.settings.address), who, home.zone, whole=whole
        )
        verdicts.show_labels(one.labels)
        try:
            answer = verdicts.ask_verdict(hosted, one.intent, one.action)
        except verdicts.Quit:
            break
        if isinstance(answer, verdicts.GivenLabel):
            intent, action = answer.intent, answer.action
            record_verdict(home, desk, case.id, intent, action, role=answer.role, blind=blind)
        whole = answer == "m"
        place = max(0, place - 1) if answer == "b" else place + (not whole)
    say()
