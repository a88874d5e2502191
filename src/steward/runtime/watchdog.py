"""Reports mail to a public desk that ended with no reply, no escalation and no designed silence."""

from datetime import timedelta

from steward.core import alerts
from steward.core.settings import Mode
from steward.runtime.commit import Commit
from steward.runtime.home import Home, HostedDesk
from steward.store import key_values, pauses, silences

PATIENCE = timedelta(minutes=20)
"""How long a mail may go unanswered. It is longer than a joint answer waits for its parts."""

_REVIEWED = "watchdog"


def patrol(home: Home) -> bool:
    """Looks for unanswered mail, and returns whether it raised an alert."""
    watched = [
        p for p in home.hosted_desks.values() if p.desk.settings.is_public and p.mode is Mode.LIVE
    ]
    return sum(_review(home, hosted) for hosted in watched) > 0


def _review(home: Home, hosted: HostedDesk) -> bool:
    with home.database.transaction() as connection:
        pause = pauses.latest(connection, hosted.name)
        if pause and (pause.until is None or home.now() < pause.until + PATIENCE):
            return False  # What the pause held back has not had its time yet.
        after = key_values.recall(connection, hosted.name, _REVIEWED) or 0
        mails = silences.reviewed(connection, hosted.name, after, home.now() - PATIENCE)
        if mails:
            key_values.remember(connection, hosted.name, _REVIEWED, mails[-1].id)
        dropped = [(m.id, m.sender or "an unknown sender") for m in mails if not m.is_done]
        if dropped:
            Commit(connection, home, hosted, Mode.LIVE).act(
                [alerts.unanswered(hosted.name, dropped)]
            )
        return bool(dropped)
