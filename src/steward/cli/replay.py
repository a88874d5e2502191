"""`steward replay`."""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TypeVar

from steward.cli.output import indented, say, show_records
from steward.golden.history import ArchiveReplay
from steward.golden.labels import Action
from steward.golden.scoring import action_of, intent_of
from steward.golden.scratch import ReplayOptions
from steward.runtime.home import Home

T = TypeVar("T")


def replay_archive(home: Home, desk: str, path: Path, trial: ReplayOptions, as_json: bool) -> None:
    replay, team = ArchiveReplay(home, desk, path, trial), home.hosted(desk).desk.settings.trusted
    tally: Counter[tuple[str, Action]] = Counter()
    for played in replay if sys.stdout.isatty() else with_progress(replay, len(replay)):
        identity, outcome = played.prepared.identity, played.outcome
        at = played.at.astimezone(home.zone)
        if as_json:
            known = {"date": at.isoformat(), "from": identity.sender, "subject": identity.subject}
            known |= {"message_id": identity.message_id, "source": played.name}
            print(json.dumps(asdict(outcome) | known))
            continue
        recipients = [letter.to for letter in outcome.mails]
        tally[intent_of(outcome), action_of(identity.sender or "", recipients, team)] += 1
        sender = identity.sender or "an unknown sender"
        title = f'{at:%Y-%m-%d %H:%M} {sender}, "{identity.subject}"'
        say(f"{title}: {outcome.intent}. {outcome.reason}")
        for letter in outcome.mails:
            say(f"  To {', '.join(letter.to)}: {letter.subject}")
            say(indented(letter.text))
    if not as_json:
        say(f"\nMails replayed: {len(replay):,}. Nothing was sent or changed.\n")
        rows = (
            {"intent": intent} | {action.value: tally[intent, action] for action in Action}
            for intent in sorted({intent for intent, _ in tally})
        )
        show_records(rows, False, home.zone)


def with_progress(items: Iterable[T], total: int | None) -> Iterator[T]:
    """Shown on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        yield from bar.track(items, total, description="Replaying")
