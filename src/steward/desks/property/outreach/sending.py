"""Sends a campaign's mails: one to each person, by day, and no faster than a provider allows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from itertools import islice
from typing import ClassVar

from steward.core.grounds import LookedUp
from steward.core.joint_answers import answer, grounded
from steward.core.matters import Action, MatterKind, Moment, Opened, Start, State, TimerFired, Turn
from steward.core.records import Keep, Record
from steward.core.replies import Origin
from steward.desks.property.outreach.campaigns import Campaign, Outreach, Reached
from steward.desks.property.outreach.messages import OutreachMail, OutreachMails
from steward.desks.property.replying import frame_for
from steward.desks.property.settings import PropertySettings
from steward.mail.document import Block, note

OUTREACH = "outreach"
EARLIEST, DAILY_AT, LATEST = time(8), time(10), time(20)

_A_MINUTE = timedelta(minutes=1)
_IN_A_MINUTE = 20
"""Microsoft 365 takes 30 a minute, and answers need their share."""


@dataclass(frozen=True, slots=True)
class Running(State):
    campaign: Campaign
    """A notice keeps only those who have yet to get it."""
    next_at: datetime

    @property
    def due_at(self) -> datetime:
        return self.next_at


@dataclass(frozen=True, slots=True)
class Ended(State):
    is_open: ClassVar[bool] = False


@dataclass(frozen=True, slots=True)
class Stopped:
    by: str


@dataclass(frozen=True, slots=True)
class Pace(Record):
    """How much outreach of all kinds has left today, and in the minute that began at `since`."""

    today: date
    in_the_day: int
    since: datetime
    in_the_minute: int

    @property
    def key(self) -> str:
        return OUTREACH


def start(campaign: Campaign, now: datetime) -> Start:
    return Start(OUTREACH, Running(campaign, now), campaign.topic)


def is_decent_hour(moment: Moment) -> bool:
    return EARLIEST <= moment.local(moment.now).time() < LATEST


@dataclass(frozen=True)
class OutreachSender:
    settings: PropertySettings

    @property
    def kind(self) -> MatterKind:
        return MatterKind(OUTREACH, self._step, (Running, Ended))

    def blocks_of(self, message: OutreachMail) -> Sequence[Block]:
        opt_out = message.language.say("To get no more reminders or offers, reply STOP.")
        return [*message.blocks, *([note(opt_out)] if message.lane else ())]

    def _step(self, state: Running | Ended, event: object, moment: Moment) -> Turn:
        match state, event:
            case Running(campaign), Opened() | TimerFired():
                if not is_decent_hour(moment):
                    waiting = Running(campaign, moment.next_at(EARLIEST))
                    return Turn(waiting, "It waits for the morning.")
                return self._send(campaign, moment)
            case _, Stopped(by):
                return Turn(Ended(), f"{by} has stopped it.")
        raise TypeError(f"{type(state).__name__} does not expect {type(event).__name__}.")

    def _send(self, campaign: Campaign, moment: Moment) -> Turn:
        pace = _pace(moment)
        left_today = self.settings.outreach_cap - pace.in_the_day
        room = max(0, min(left_today, _IN_A_MINUTE - pace.in_the_minute))
        due = list(islice(OutreachMails(self.settings, moment).due(campaign), room + 1))
        now = due[:room]
        counted = replace(
            pace, in_the_day=pace.in_the_day + len(now), in_the_minute=pace.in_the_minute + len(now)
        )
        reached = [Reached(one.email, one.occasion) for one in now if one.occasion]
        actions: list[Action] = [Keep([counted, *reached])]
        actions += [self._mail(message, campaign, moment) for message in now]
        sent = {message.email for message in now}
        campaign = replace(campaign, to=tuple(who for who in campaign.to if who not in sent))
        reason = f"It goes to {len(now)} people."
        if due[room:]:
            later = pace.since + _A_MINUTE if left_today > room else moment.next_at(EARLIEST)
            return Turn(Running(campaign, later), f"{reason} The rest follow.", actions)
        if campaign.kind is Outreach.NOTICE:
            return Turn(Ended(), reason, actions)
        return Turn(Running(campaign, moment.next_at(DAILY_AT)), reason, actions)

    def _mail(self, message: OutreachMail, campaign: Campaign, moment: Moment) -> Action:
        """As an answer, so that a reply to it is read in its lane and its language."""
        frame = frame_for(
            Origin(message.email, "", ()),
            message.name,
            message.language,
            self.settings,
            message.subject,
            (message.lane,) if message.lane else (),
        )
        said = grounded(LookedUp(campaign, message), *self.blocks_of(message))
        return answer(replace(frame, yields=False), said, moment.now, campaign.files)


def _pace(moment: Moment) -> Pace:
    pace = moment.view.record(Pace, OUTREACH)
    if pace is None or pace.today != moment.today:
        return Pace(moment.today, 0, moment.now, 0)
    is_over = moment.now >= pace.since + _A_MINUTE
    return replace(pace, since=moment.now, in_the_minute=0) if is_over else pace
