"""Whether a desk is paused, and what a pause holds back. It is stored, so every process obeys."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from steward.core import stored
from steward.core.desk import EMERGENCY, Decision
from steward.core.matters import Tell
from steward.store import emergencies, key_values, mails, outbox
from steward.store.database import Connection
from steward.store.health import TROUBLE_MAIL
from steward.store.schema import matters, turns

_KEY = "pause"


@dataclass(frozen=True, slots=True)
class Pause:
    since: datetime
    last_matter_id: int | None
    """On a desk that hears of emergencies, any later matter follows from one."""
    until: datetime | None = None


def begin(connection: Connection, desk: str, now: datetime, *, is_public: bool) -> None:
    if current(connection, desk) is None:
        last = connection.scalar(sa.select(sa.func.max(matters.c.id))) or 0
        pause = Pause(now, last if is_public else None)
        key_values.remember(connection, desk, _KEY, stored.dump(pause))


def end(connection: Connection, desk: str, now: datetime) -> None:
    if pause := current(connection, desk):
        ended = Pause(pause.since, pause.last_matter_id, now)
        key_values.remember(connection, desk, _KEY, stored.dump(ended))
        mails.release_paused(connection, desk)


def latest(connection: Connection, desk: str) -> Pause | None:
    kept = key_values.recall(connection, desk, _KEY)
    return stored.load(kept, [Pause]) if kept else None


def current(connection: Connection, desk: str) -> Pause | None:
    pause = latest(connection, desk)
    return pause if pause and pause.until is None else None


def holds_decision(connection: Connection, desk: str, decision: Decision) -> bool:
    """A report of danger goes through, and so does an answer to its page or its work order."""
    pause = current(connection, desk)
    if pause is None or decision.urgency == EMERGENCY:
        return False
    told = (action.matter_id for action in decision.actions if isinstance(action, Tell))
    return not any(_is_emergency(connection, pause, matter_id) for matter_id in told)


def holds_timer(connection: Connection, desk: str, matter_id: int) -> bool:
    pause = current(connection, desk)
    return pause is not None and not _is_emergency(connection, pause, matter_id)


def holds_effect(connection: Connection, effect: outbox.Effect) -> bool:
    pause = current(connection, effect.desk)
    # Filing a copy in Sent reaches nobody, and the trouble that is told may be the pause.
    if (
        pause is None
        or effect.kind == outbox.EffectKind.COPY
        or effect.key.startswith(TROUBLE_MAIL)
    ):
        return False
    touched = sa.select(turns.c.matter_id).filter_by(mail_id=effect.mail_id)
    concerned = {effect.matter_id, *(connection.scalars(touched) if effect.mail_id else ())}
    return not any(_is_emergency(connection, pause, one) for one in concerned if one)


def _is_emergency(connection: Connection, pause: Pause, matter_id: int) -> bool:
    if pause.last_matter_id is None:
        return False
    return matter_id > pause.last_matter_id or emergencies.is_one(connection, matter_id)
