"""`steward status`."""

from steward.cli.output import say, show_records
from steward.golden.readiness import Readiness, lanes_of
from steward.golden.scoring import percent
from steward.runtime.alerting.checkup import check_standing
from steward.runtime.home import Home

_FIGURES = ("precision", "recall", "right_action")


def show_status(home: Home, as_json: bool) -> None:
    lanes = [lane for desk in home.hosted_desks for lane in lanes_of(home, desk)]
    standing = {desk: list(check_standing(home, desk)) for desk in home.hosted_desks}
    rows = [_row(lane, as_json) for lane in lanes]
    if as_json:
        for lane, row in zip(lanes, rows, strict=True):
            names = [check.name for check in standing[lane.desk]]
            row |= {"paused": "paused" in names, "troubles": [n for n in names if n != "paused"]}
        return show_records(rows, as_json, home.zone)
    show_records(rows, as_json, home.zone)
    ready = [lane for lane in lanes if lane.is_ready and lane.mode != "live"]
    unproved = [lane for lane in lanes if not lane.is_ready and lane.mode == "live"]
    say()
    say(f"Ready to go live: {_named(ready)}.")
    if unproved:
        say(f"Live without passing evidence: {_named(unproved)}.")
    for desk, checks in standing.items():
        for check in checks:
            say(f"{desk}: {check.detail}")
    return None


def _row(lane: Readiness, as_json: bool) -> dict[str, object]:
    row: dict[str, object] = {"desk": lane.desk, "lane": lane.lane, "mode": lane.mode}
    row["ready"] = lane.is_ready
    for name in _FIGURES:
        share = getattr(lane.score, name, None)
        row[name] = share and (share.value if as_json else percent(share.value))
    return row | {"tried": lane.tried_at, "evidence": lane.why}


def _named(lanes: list[Readiness]) -> str:
    return ", ".join(f"{lane.desk} ({lane.lane})" for lane in lanes) or "none"
