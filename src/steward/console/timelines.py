"""One timeline: the mail that came, the mail that left, and what happened in between."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from steward.console.site import Seat
from steward.console.timeline_scopes import Scope
from steward.core import stored
from steward.core.joint_answers import ANSWER
from steward.core.queue.records import Step
from steward.core.replies import Origin
from steward.core.settings import Mode
from steward.core.team import answer_since
from steward.mail.compose import Outgoing
from steward.runtime.outcomes import CausedMail, letter
from steward.store import browsing
from steward.store.database import Row
from steward.store.outbox import Effect
from steward.store.timelines import Trail
from steward.store.view import StoreView

USUAL_LENGTH, LONGEST = 60, 960

# An approval is told by the step after it, which knows whether the draft was still up to date.
_UNTOLD = ("Delivered", "Approve")


@dataclass(frozen=True, slots=True)
class MailReceived:
    kind: ClassVar[str] = "came"

    at: datetime
    mail: Row


@dataclass(frozen=True, slots=True)
class MailSent:
    kind: ClassVar[str] = "left"

    at: datetime
    letter: CausedMail
    error: str | None
    is_an_answer: bool
    """It answers somebody who wrote, and is no notice to the team or order to a vendor."""


@dataclass(frozen=True, slots=True)
class Happened:
    kind: ClassVar[str] = "happened"

    at: datetime
    text: str
    is_pretended: bool = False
    """It happened only in shadow."""


Entry = MailReceived | MailSent | Happened
_ORDER_AT_ONE_INSTANT = (MailReceived, Happened, MailSent)


@dataclass(frozen=True, slots=True)
class Timeline:
    entries: Sequence[Entry]
    """Oldest first."""
    is_cut: bool
    """There may be earlier ones."""
    length: int

    @property
    def longer(self) -> int | None:
        """The length to ask for next, if a longer one is allowed."""
        return 2 * self.length if self.is_cut and 2 * self.length <= LONGEST else None


def timeline(seat: Seat, gather: Callable[[Trail], Scope], length: int = USUAL_LENGTH) -> Timeline:
    hosted = seat.hosted
    with seat.home.database.reading() as connection:
        trail = Trail(connection, hosted.name, hosted.mode, length + 1)
        view = hosted.view(connection)
        entries = sorted(
            _entries(seat, trail, view, gather(trail)),
            key=lambda entry: (entry.at, _ORDER_AT_ONE_INSTANT.index(type(entry))),
        )
    return Timeline(entries[-length:], len(entries) > length, length)


def _entries(seat: Seat, trail: Trail, view: StoreView, scope: Scope) -> Iterator[Entry]:
    settings = seat.hosted.desk.settings
    team = set(settings.trusted if settings.is_public else ())
    ids = sorted({*scope.mails, *trail.mails_in(scope.matters)})[-trail.most :]
    mails = browsing.numbered(trail.connection, ids)[::-1]
    yield from (MailReceived(mail.received_at, mail) for mail in mails)
    yield from dict.fromkeys(_answers_by_hand(mails, view))
    for step in (one for mail in mails for one in view.records(Step, group=f"mail-{mail.id}")):
        yield Happened(step.at, f"{step.name} chose to {step.verb}, in the queue.")

    # A colleague's mail may deal with several people, of whom only one belongs here.
    causes = scope.mails | {mail.id for mail in mails if mail.sender not in team}
    pretended = {mail.id for mail in mails if mail.mode == Mode.SHADOW}
    for effect in trail.letters(scope.letters, causes, scope.matters):
        if _is_shown(effect, trail.mode, pretended):
            sent = letter(effect)
            is_a_reply = stored.load(effect.payload, [Outgoing]).is_reply
            yield MailSent(effect.queued_at, sent, effect.error, is_a_reply)

    for turn in trail.turns_in(scope.matters):
        # What a mail caused is told by its decision and its letters.
        is_news = turn.mail_id is None and turn.kind != ANSWER and turn.event not in _UNTOLD
        if is_news and turn.mode == trail.mode:
            yield Happened(
                turn.at, turn.reason, turn.mode == Mode.SHADOW and turn.event != "Instruction"
            )


def _is_shown(effect: Effect, mode: Mode, pretended: set[int]) -> bool:
    """A lane in shadow rehearses a live mail, and its letters would stand beside the real ones."""
    return effect.mode != Mode.SHADOW or mode is Mode.SHADOW or effect.mail_id in pretended


def _answers_by_hand(mails: Sequence[Row], view: StoreView) -> Iterator[Happened]:
    for mail in mails:
        origin = Origin(mail.sender or "", "", (mail.message_id,))
        if answer := answer_since(origin, mail.received_at, view):
            yield Happened(answer.at, "A person on the team answered from the mailbox.")
