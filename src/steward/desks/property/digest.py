"""The desk's one endless matter. Once a day it sends the reminders, with the digest in them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from steward.core.desk import ROUTINE, TeamWrote
from steward.core.escalations import Escalations
from steward.core.files.states import RECORDS
from steward.core.local_time import Present
from steward.core.matters import (
    MatterKind,
    Moment,
    Opened,
    Silence,
    Start,
    State,
    Tell,
    TimerFired,
    Turn,
)
from steward.core.queue import reminders
from steward.core.queue.items import QueueItem
from steward.core.queue.listing import Queue
from steward.core.safe_quoting import without_shouting
from steward.core.screen import StopReason
from steward.desks.property import phrases
from steward.desks.property.notes import Note
from steward.desks.property.settings import PropertySettings
from steward.mail.document import Block, bullets, heading, note


@dataclass(frozen=True, slots=True)
class Routine(State):
    next_digest: datetime
    last_silence: int = 0
    last_note: str = ""

    @property
    def due_at(self) -> datetime:
        return self.next_digest


@dataclass(frozen=True, slots=True)
class DailyRound:
    """What has been answered is settled, so what is left can be listed."""


@dataclass(frozen=True)
class Digests:
    settings: PropertySettings
    escalations: Escalations
    queue: Queue

    @property
    def kind(self) -> MatterKind:
        return MatterKind(ROUTINE, self._step, (Routine,))

    def start(self, present: Present) -> Start:
        routine = Routine(self._next(present))
        return Start(ROUTINE, routine, f"{self.settings.digest_at} {present.zone}")

    def _step(self, state: Routine, event: object, moment: Moment) -> Turn:
        match event:
            case Opened():
                # One that is overdue still happens.
                due = state.next_digest if state.next_digest <= moment.now else self._next(moment)
                return Turn(replace(state, next_digest=due), "The digest is set.")
            case TeamWrote(to):
                settled = self.escalations.settle_those_answered(moment.view, to)
                return Turn(state, "A person on the team has answered some mail.", settled)
            case TimerFired():
                settled = self.escalations.settle_those_answered(moment.view, [None])
                after = replace(state, next_digest=self._next(moment))
                return Turn(
                    after, "The day begins.", [*settled, Tell(moment.matter_id, DailyRound())]
                )
            case DailyRound():
                return self._digest(state, moment)
        raise TypeError(f"The routine does not expect {type(event).__name__}.")

    def _digest(self, state: Routine, moment: Moment) -> Turn:
        silences = moment.view.silences(state.last_silence)
        since = datetime.fromisoformat(state.last_note[:10]).date() if state.last_note else None
        notes = [one for one in moment.view.records(Note, since=since) if one.id > state.last_note]
        after = Routine(
            self._next(moment),
            silences[-1].number if silences else state.last_silence,
            notes[-1].id if notes else state.last_note,
        )
        # A report that was loaded is not worth a mail.
        silences = [one for one in silences if one.needs_a_look or one.intent != RECORDS]
        has_digest = self.settings.digest and bool(silences or notes)
        mails = reminders.daily(
            self.queue,
            moment,
            min(moment.instant(moment.today, self.settings.digest_at), moment.now),
            self.settings.backups,
            partial(_digest, silences, notes) if has_digest else None,
        )
        return Turn(after, "Whoever has something to read today gets one mail.", mails)

    def _next(self, present: Present) -> datetime:
        return present.next_at(self.settings.digest_at)


def _digest(
    silences: Sequence[Silence], notes: Sequence[Note], numbered: Sequence[QueueItem]
) -> list[Block]:
    listed = {item.mail_id for item in numbered}
    unfit = [one for one in silences if one.needs_a_look and one.mail_id not in listed]
    rest = sorted(
        (one for one in silences if not one.needs_a_look),
        key=lambda one: one.intent in (StopReason.AUTOMATED, StopReason.JUNK),
    )
    return [
        *_section("Also left to the team", [*map(_line, unfit)]),
        *_section("Notes kept", [one.summary() for one in notes]),
        *_section("These needed no reply", [*map(_line, rest)]),
        note("To be reminded only of what waits for you, set `digest = false` in steward.toml."),
    ]


def _line(silence: Silence) -> str:
    subject = phrases.shortened(silence.subject, 70) or "no subject"
    return without_shouting(
        f'{silence.sender or "An unknown sender"}, "{subject}": {silence.reason}'
    )


def _section(title: str, lines: Sequence[str]) -> list[Block]:
    rest = "`steward list` shows them."
    return [heading(title), bullets(*lines, rest=rest)] if lines else []
