"""Knows the threads that a person on the team has answered. Those are left to them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import ClassVar

from steward.core.records import Record, Shelf
from steward.core.replies import Origin
from steward.mail import Mail, base_subject, is_reply_subject

_MOST_RECIPIENTS = 4
"""A mail to more people is an announcement, and takes nobody's thread."""

_MOST_IDS = 40
_HOLDS = timedelta(days=14)
"""People answer old mail to raise new things, so a thread is not the team's for ever."""

_CLOCK_SLACK = timedelta(minutes=1)


@dataclass(frozen=True, slots=True)
class TeamAnswer(Record):
    """One sign by which a thread with one correspondent is known: a mail's id, or its subject."""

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


def answers_in(mail: Mail, team: tuple[str, ...], now: datetime) -> list[TeamAnswer]:
    """For a mail that a person on the team wrote. Passing a mail on answers only its new reader."""
    outsiders = [who for who in dict.fromkeys((*mail.to, *mail.cc)) if who not in team]
    if len(outsiders) > _MOST_RECIPIENTS:
        return []
    ids = [id_ for id_ in (mail.message_id, *mail.references[:_MOST_IDS]) if id_]
    signs = [*map(_id_sign, ids), *_subject_sign(mail.subject)]
    at = min(mail.date or now, now)
    return [TeamAnswer(who, sign, mail.sender or "", at) for who in outsiders for sign in signs]


def answer_before(mail: Mail, correspondent: str, shelf: Shelf, now: datetime) -> TeamAnswer | None:
    """The team's answer in the thread of a mail that has just come."""
    ids = [id_ for id_ in (mail.message_id, *mail.references[:_MOST_IDS]) if id_]
    signs = list(map(_id_sign, ids))
    if not mail.references and is_reply_subject(mail.subject):
        signs += _subject_sign(mail.subject)
    return _since(correspondent, signs, now - _HOLDS, shelf)


def answer_since(origin: Origin, since: datetime, shelf: Shelf) -> TeamAnswer | None:
    """The team's answer to a mail that came at `since`, or in its thread after that."""
    direct = map(_id_sign, origin.references[-1:])
    signs = [*map(_id_sign, origin.references[-_MOST_IDS:]), *_subject_sign(origin.subject)]
    return _since(origin.sender, direct, since - _HOLDS, shelf) or _since(
        origin.sender, signs, since - _CLOCK_SLACK, shelf
    )


def _since(
    correspondent: str, signs: Iterable[str], since: datetime, shelf: Shelf
) -> TeamAnswer | None:
    found = (shelf.record(TeamAnswer, f"{correspondent} {sign}") for sign in signs)
    return next((one for one in found if one and one.at >= since), None)


def _id_sign(message_id: str) -> str:
    return f"<{message_id}>"


def _subject_sign(subject: str) -> Iterator[str]:
    if base := base_subject(subject).casefold():
        yield f"subject {base}"
