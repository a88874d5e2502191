"""Tracks the threads that a person on the team has answered, which Steward then leaves to them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import partial
from typing import ClassVar

from steward.core.records import Record, RecordReader
from steward.core.replies import Origin
from steward.mail import Mail, base_subject, is_reply_subject

_MOST_RECIPIENTS = 4
"""A mail to more people than this is an announcement, and takes over nobody's thread."""

_MOST_IDS = 40
_HOLDS = timedelta(days=14)
"""How long a thread stays the team's. It is limited, since people reuse old threads."""

_CLOCK_SLACK = timedelta(minutes=1)


@dataclass(frozen=True, slots=True)
class TeamAnswer(Record):
    """A record that the team answered one correspondent, keyed by a Message-ID or a subject."""

    is_shared: ClassVar[bool] = True

    correspondent: str
    sign: str
    by: str
    at: datetime

    @property
    def key(self) -> str:
        return f"{self.correspondent} {self.sign}"

    @property
    def day(self) -> date:
        return self.at.date()


Find = Callable[[str], TeamAnswer | None]


def answers_in(mail: Mail, team: tuple[str, ...], now: datetime) -> list[TeamAnswer]:
    """Returns the records to keep for a mail that a person on the team wrote.

    Forwarding a mail counts as an answer only to its new recipient.
    """
    outsiders = [who for who in dict.fromkeys((*mail.to, *mail.cc)) if who not in team]
    if len(outsiders) > _MOST_RECIPIENTS:
        return []
    ids = [id_ for id_ in (mail.message_id, *mail.references[:_MOST_IDS]) if id_]
    signs = [*map(_id_sign, ids), *_subject_sign(mail.subject)]
    at = min(mail.date or now, now)
    return [TeamAnswer(who, sign, mail.sender or "", at) for who in outsiders for sign in signs]


def answer_before(
    mail: Mail, correspondent: str, store: RecordReader, now: datetime
) -> TeamAnswer | None:
    """Returns the team's earlier answer in the thread of a mail that has just come, if any."""
    ids = [id_ for id_ in (mail.message_id, *mail.references[:_MOST_IDS]) if id_]
    signs = list(map(_id_sign, ids))
    if not mail.references and is_reply_subject(mail.subject):
        signs += _subject_sign(mail.subject)
    return _since(_keys(correspondent, signs), now - _HOLDS, partial(store.record, TeamAnswer))


def answer_since(origin: Origin, since: datetime, store: RecordReader) -> TeamAnswer | None:
    """Returns the team's answer to a mail that came at `since`, or a later one in its thread."""
    return answer_among(origin, since, partial(store.record, TeamAnswer))


def answer_among(origin: Origin, since: datetime, find: Find) -> TeamAnswer | None:
    """Does what `answer_since` does, with records already fetched by `keys_of_an_answer`."""
    direct = _keys(origin.sender, map(_id_sign, origin.references[-1:]))
    return _since(direct, since - _HOLDS, find) or _since(
        keys_of_an_answer(origin), since - _CLOCK_SLACK, find
    )


def keys_of_an_answer(origin: Origin) -> list[str]:
    signs = [*map(_id_sign, origin.references[-_MOST_IDS:]), *_subject_sign(origin.subject)]
    return _keys(origin.sender, signs)


def _keys(correspondent: str, signs: Iterable[str]) -> list[str]:
    return [f"{correspondent} {sign}" for sign in signs]


def _since(keys: Iterable[str], since: datetime, find: Find) -> TeamAnswer | None:
    return next((one for one in map(find, keys) if one and one.at >= since), None)


def _id_sign(message_id: str) -> str:
    return f"<{message_id}>"


def _subject_sign(subject: str) -> Iterator[str]:
    if base := base_subject(subject).casefold():
        yield f"subject {base}"
