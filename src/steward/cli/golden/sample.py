"""`steward golden sample`."""

from functools import partial
from typing import Annotated

import typer

from steward.cli.golden.progress import Meter
from steward.cli.options import Context, Desk, HomeDir, Json, open_home
from steward.cli.output import complain, say, show_records


def draw_sample(
    context: Context,
    desk: Desk,
    size: Annotated[int, typer.Option(min=1, max=20_000, help="How many cases in all.")] = 1000,
    seed: Annotated[int, typer.Option(help="The same seed draws the same mails.")] = 0,
    as_json: Json = False,
    home: HomeDir = None,
) -> None:
    """Second, draw cases from the swept mail. Drawing again keeps those that you have."""
    from steward.golden.sampling import sample

    with open_home(context, home) as opened:
        with Meter() as meter:
            drawn = sample(opened, opened.hosted(desk), size, seed, partial(meter, "Drawing"))
        rows = [
            {"looks_like": kind, "cases": count, "stand_for": round(drawn.weights[kind])}
            for kind, count in drawn.counts.most_common()
        ]
        show_records(rows, as_json, opened.zone)
    if drawn.is_partial:
        complain("A sweep was stopped before its end, so this is drawn from a part of the mailbox.")
    if drawn.gone:
        complain(f"Left out, as moved, deleted or too large since the sweep: {drawn.gone:,}.")
    if not drawn.verified:
        complain(
            "No sender could be verified, so no mail will give orders or get private facts. Set "
            f"desks.{desk}.mailbox.authserv_id to the name that begins these mails' topmost "
            "Authentication-Results header (Gmail's is mx.google.com), and draw again."
        )
    if not as_json:
        cases = sum(drawn.counts.values())
        say(f"\nCases: {cases:,} ({drawn.new:,} new), standing for {drawn.swept:,} inbound mails.")
        say(f"Next: steward golden label {desk}")
