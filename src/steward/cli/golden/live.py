"""`steward golden live`."""

from pathlib import Path
from typing import Annotated

import typer

from steward.cli.golden.progress import Meter
from steward.cli.options import Context, Desk, HomeDir, Json, open_home
from steward.cli.output import say, show_records
from steward.core.errors import BadInput


def run_live(
    context: Context,
    desk: Desk,
    second: Annotated[
        Path, typer.Argument(metavar="FILE", help="The second mailbox: its address and [mailbox].")
    ],
    cases: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A golden set. Default: the bench's own.")
    ] = None,
    may_mail: Annotated[
        list[str] | None,
        typer.Option(metavar="WHO", help="An address or domain that may get the bench's mail."),
    ] = None,
    most: Annotated[int, typer.Option(min=1, help="How many scenarios.")] = 20,
    wait: Annotated[
        float, typer.Option(min=1, max=900, help="The most seconds that one mail may take.")
    ] = 120,
    as_json: Json = False,
    home: HomeDir = None,
) -> None:
    """Send cases as real mail to a running bench desk. It checks each reply or silence."""
    from steward.golden.desk_labels import labels_of
    from steward.golden.live.bench import check_bench
    from steward.golden.live.running import LiveRun
    from steward.golden.live.scenarios import scenarios
    from steward.golden.live.second_mailbox import SecondMailbox, read_second
    from steward.golden.sets import GoldenSet

    with open_home(context, home) as opened:
        hosted, settings = opened.hosted(desk), read_second(second)
        sender, address = settings.address, hosted.desk.settings.address
        check_bench(opened, hosted, sender, may_mail or ())
        golden = GoldenSet(cases.expanduser()) if cases else GoldenSet.of(opened.path, desk)
        if not golden.cases():
            raise BadInput(f"{golden.path} holds no cases. Name a golden set with --cases.")
        role = labels_of(hosted).senders().of(sender, opened.today())
        fitting = scenarios(golden, sender, role, address)
        if not (planned := fitting[:most]):
            raise BadInput(
                f"To {desk}, {sender} has the role {role}, and {golden.path} has no labelled case "
                "from such a sender that can be sent again."
            )
        mailbox = SecondMailbox(settings, second.parent, address)
        run = LiveRun(opened, hosted, mailbox, wait)
        run.check_cap(planned)
        with mailbox, Meter() as meter:
            for done, scenario in enumerate(planned):
                meter("Sending", done, len(planned))
                run.play(scenario)
            results = run.results()
        rows = (
            {
                "case": one.scenario.case,
                "label": one.scenario.intent,
                "read_as": one.intent,
                "wanted": one.scenario.action,
                "seen": one.action,
                "passed": one.is_right,
                "reason": one.reason if as_json or not one.is_right else "",
            }
            for one in results
        )
        show_records(rows, as_json, opened.zone)
    right = sum(one.is_right for one in results)
    if not as_json:
        say(f"\nPassed: {right} of {len(results)}. Cases from a {role}: {len(fitting):,}.")
    raise typer.Exit(0 if right == len(results) else 1)
