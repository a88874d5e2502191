"""`steward golden compare`."""

from typing import TYPE_CHECKING, Annotated

import typer

from steward.cli.options import Context, Desk, HomeDir, Json, open_home
from steward.cli.output import say, show_records
from steward.core.errors import BadInput

if TYPE_CHECKING:
    from steward.golden.reports import GateReport, ResultChange
    from steward.golden.scoring import Score

Run = Annotated[str | None, typer.Argument(help="A run's number. Default: the last two.")]


def compare_runs(
    context: Context,
    desk: Desk,
    before: Run = None,
    after: Run = None,
    as_json: Json = False,
    home: HomeDir = None,
) -> None:
    """List the mails whose outcome differs between two runs of the gate."""
    from steward.golden import reports
    from steward.golden.sets import GoldenSet

    with open_home(context, home) as opened:
        golden = GoldenSet.of(opened.path, opened.hosted(desk).name)
    names = reports.saved(golden)
    if len(names) < 2:
        raise BadInput(f"There are not two runs to compare. Run `steward golden gate {desk}`.")
    was, now = (reports.full_name(golden, one) for one in (before or names[1], after or names[0]))
    if was == now:
        like = f"steward golden compare {desk} {int(names[1][:4])} {int(names[0][:4])}"
        raise BadInput(f"That compares run {int(was[:4])} with itself. Name two, like `{like}`.")
    first, second = reports.load(golden, was), reports.load(golden, now)
    shared = {one.case for one in first.results} & {one.case for one in second.results}
    if not shared:
        raise BadInput("Those two runs have no mail in common. Name two others by number.")
    changes = reports.changes_between(first, second)
    if changes or as_json:
        show_records(map(_row, changes), as_json, opened.zone)
    if not as_json:
        if moved := _figures(first, second):
            say()
            show_records(moved, False, opened.zone)
        say(f"\nChanged: {len(changes):,} of {len(shared):,} mails.")
        say(f"Before: {_title(was, first)}.\nAfter: {_title(now, second)}.")


def _row(change: "ResultChange") -> dict[str, object]:
    return {
        "case": change.after.case,
        "from": change.after.sender,
        "subject": change.after.subject,
        "before": [change.before.intent, change.before.action],
        "after": [change.after.intent, change.after.action],
        "change": change.kind,
    }


def _figures(first: "GateReport", second: "GateReport") -> list[dict[str, str]]:
    earlier = {score.intent: _cells(score) for score in first.scores}
    return [
        {"intent": score.intent} | {key: _moved(was[key], now[key]) for key in now}
        for score in second.scores
        if (was := earlier.get(score.intent)) and was != (now := _cells(score))
    ]


def _moved(was: str, now: str) -> str:
    return now if was == now else f"{was} -> {now}"


def _cells(score: "Score") -> dict[str, str]:
    from steward.golden.scoring import percent

    shares = {
        "precision": score.precision,
        "recall": score.recall,
        "right action": score.right_action,
    }
    cells = {name: percent(share.value) if share else "none" for name, share in shares.items()}
    return cells | {"verdict": score.verdict}


def _title(name: str, report: "GateReport") -> str:
    trial = f", with {', '.join(report.changes)}" if report.changes else ""
    run = f"run {int(name[:4])} of {report.at:%Y-%m-%d %H:%M}{trial}"
    return f"{run}: {report.verdict}. Violations: {len(report.violating)}"
