"""`steward golden sweep`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from steward.cli.golden.progress import Meter
from steward.cli.options import Context, Desk, HomeDir, Json, open_home
from steward.cli.output import complain, say, show_records
from steward.core.errors import BadInput, TryLater

_GOES_ON = "What was swept is kept, and the same command goes on from there."


def sweep_mailbox(
    context: Context,
    desk: Desk,
    path: Annotated[
        Path | None,
        typer.Argument(
            metavar="[PATH]",
            help="An mbox, a Maildir or a folder of .eml files. Default: the desk's IMAP account.",
        ),
    ] = None,
    folder: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this IMAP folder, and Sent.")
    ] = None,
    as_json: Json = False,
    home: HomeDir = None,
) -> None:
    """First, read your old mail and count it. Nothing in the mailbox is changed."""
    from steward.golden.desk_labels import labels_of
    from steward.golden.sets import GoldenSet
    from steward.golden.sweep.index import Index
    from steward.golden.sweep.sources import Files, Server
    from steward.golden.sweep.sweeping import inventory, sweep

    if path and folder:
        raise BadInput("--folder names a folder on the IMAP server. Leave it out beside a PATH.")
    with open_home(context, home) as opened:
        hosted = opened.hosted(desk)
        source = Files(path) if path else Server(opened, hosted, folder or ())
        try:
            with Meter() as meter:
                tally = sweep(opened, hosted, source, partial(meter, "Sweeping"))
        except TryLater as trouble:
            raise TryLater(f"{str(trouble).rstrip('.')}. {_GOES_ON}") from None
        except KeyboardInterrupt:
            complain(f"Stopped. {_GOES_ON}")
            raise
        with Index(GoldenSet.of(opened.path, desk)) as index:
            rows, threads = list(inventory(opened, hosted, index)), index.threads()
        if not rows[-1]["all"] and not tally.missed:
            raise BadInput(f"{path or 'The mailbox'} holds no mail, besides drafts and spam.")
        show_records(rows, as_json, opened.zone)
    if tally.missed:
        complain(
            f"Mails that could not be fetched: {tally.missed:,}. A new sweep tries them again."
        )
    if as_json:
        return
    counts = {
        "new": tally.new,
        "swept before": tally.swept_before,
        "copies": tally.copies,
        "drafts, chats or spam": tally.left_out,
    }
    found = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
    say(f"\nFound {found}. Threads in all: {threads:,}.")
    for advice in labels_of(hosted).advice_after_sweep(rows[-1]):
        say(advice)
    say(f"Next: steward golden sample {desk}")
