"""From the times that a renter names to one free start, or to a reason and a choice."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from steward.core.dates import clock_words
from steward.core.translations import Language
from steward.desks.property.leasing.availability import (
    FURTHEST,
    Availability,
    Obstacle,
    closest,
    spread,
)
from steward.desks.property.leasing.hours import opening_words
from steward.desks.property.leasing.tours import OfferedTimes
from steward.desks.property.reading.tour_requests import TourRequest
from steward.language.times.clocks import Clock, other_half
from steward.language.times.days import WEEK, DayForm, Days
from steward.language.times.mentions import TimeMention

_MOST_MENTIONS = 12


@dataclass(frozen=True, slots=True)
class ChosenSlot:
    start: datetime
    remark: str = ""
    """How we read them, where they might have meant something else."""


@dataclass(frozen=True, slots=True)
class SlotChoice:
    offered: OfferedTimes
    reason: str = ""
    """Why they cannot have what they asked for."""
    question: str = ""
    """The one thing that is in doubt."""
    has_told_hours: bool = False
    """Or they are beside the point."""


def _start_of(clock: Clock) -> time | None:
    """A window as short as "2 to 2:30" is the tour itself."""
    opens, closes = clock.earliest, clock.latest
    if not opens or not closes:
        return None
    minutes = (closes.hour - opens.hour) * 60 + closes.minute - opens.minute
    return opens if 0 <= minutes <= 60 else None


@dataclass(frozen=True, slots=True)
class SlotFinder:
    diary: Availability
    wish: TourRequest
    offered: OfferedTimes
    booked: datetime | None
    """When their tour is, if they have one."""
    language: Language = field(default_factory=Language)

    def find(self) -> ChosenSlot | SlotChoice:
        wanted = [self._with_clock(each) for each in self.wish.wanted[:_MOST_MENTIONS]]
        found = [self._exactly(each, clock) for each in wanted if (clock := self._time_of(each))]
        if not found and self.booked and self.wish.shift:
            found = [self._checked(self._shifted(self.booked, self.wish.shift))]
        if not (found or wanted) and self.booked and self.wish.keeps_clock and self.offered.days:
            found = [self._checked(self.diary.at(self.offered.days[0], self.booked.time()))]
        found = found or list(self._picked(wanted))
        settled = next((each for each in found if isinstance(each, ChosenSlot)), None)
        if settled and self.wish.is_hedged and settled.start != self.booked:
            question = self.language.say(
                "{when} is free. Shall I book it for you?", when=self.language.moment(settled.start)
            )
            return SlotChoice(OfferedTimes((settled.start,)), question=question)
        return settled or (found[0] if found else self._within(wanted))

    def is_ruled_out(self, start: datetime) -> bool:
        return any(self._covers(each, start) for each in self.wish.ruled_out[:_MOST_MENTIONS])

    def _shifted(self, start: datetime, shift: timedelta) -> datetime:
        """By the clock on the wall: a week later is the same hour, though the clocks change."""
        moved = start.replace(tzinfo=None) + shift
        return self.diary.at(moved.date(), moved.time())

    def _with_clock(self, mention: TimeMention) -> TimeMention:
        """A day alone may answer our question which day, or come with "same time"."""
        clock, days = self.offered.clock, mention.days
        if self.booked and self.wish.keeps_clock and days:
            clock = self.booked.time()
            alike = tuple(day for day in days.dates if day.weekday() == self.booked.weekday())
            mention = replace(mention, days=replace(days, dates=alike or days.dates))
        if mention.clock or not clock:
            return mention
        return replace(mention, clock=Clock(0, 0, clock, clock))

    def _time_of(self, mention: TimeMention) -> time | None:
        if not mention.clock or not (clock := _start_of(mention.clock)):
            return None
        if mention.clock.zone:
            # Two zones may change their clocks on different days, or only one of them may.
            day = mention.days.dates[0] if mention.days and mention.days.dates else self.diary.today
            named = datetime.combine(day, clock, ZoneInfo(mention.clock.zone))
            return self.diary.local(named).time()
        openings = [opening for day in self.diary.hours.week for opening in day]
        for each in (clock,) if mention.clock.is_half_said else (clock, other_half(clock)):
            if any(opens <= each < closes for opens, closes in openings):
                return each
        return clock

    def _picked(self, wanted: Sequence[TimeMention]) -> Iterator[ChosenSlot | SlotChoice]:
        """The offered time that "the second one", "Tuesday works" or "yes" stands for."""
        slots, pick = self.offered.slots, self.wish.pick
        if self.wish.asks_for_others or not slots:
            return
        if wanted:
            is_accepted = len(wanted) == 1 and not self.wish.is_asking
            is_one_day = not wanted[0].days or wanted[0].days.named is not DayForm.STRETCH
            fitting = [slot for slot in slots if self._covers(wanted[0], slot)]
            if not (is_accepted and is_one_day and len(fitting) == 1):
                return
            if wanted[0].clock and not wanted[0].days:
                return
            yield self._checked(fitting[0])
        elif pick is not None and pick < len(slots):
            yield self._checked(slots[pick])
        elif self.wish.agrees and not self.wish.ruled_out:
            question = SlotChoice(
                self.offered, question=self.language.say("Which of these would you like?")
            )
            yield question if slots[1:] else self._checked(slots[0])

    def _exactly(self, mention: TimeMention, clock: time) -> ChosenSlot | SlotChoice:
        days, today, language = mention.days, self.diary.written.date(), self.language
        dates = self._dates(days) if days else self._days_in_mind(clock)
        starts = [self.diary.at(day, clock) for day in dates]
        if days and days.named is DayForm.CLASH:
            weekday, written = language.weekday(dates[1].weekday()), language.month_day(dates[1])
            doubt = language.say("{date} is a {weekday}.", date=written, weekday=weekday)
            return self._which(starts, clock, f"{doubt} ")
        if (
            days
            and days.named is DayForm.WEEKDAY
            and dates == (today,)
            and not self._is_known(today)
        ):
            starts.append(self.diary.at(today + WEEK, clock))
            starts = starts[1:] if starts[0] <= self.diary.written else starts
        if len(starts) != 1:
            return self._which(starts, clock)
        found = self._checked(starts[0])
        if (
            isinstance(found, ChosenSlot)
            and days
            and (other := self._other_reading(days, dates[0]))
        ):
            remark = language.say("If you meant {day}, just tell me.", day=language.day(other))
            return replace(found, remark=remark)
        if isinstance(found, ChosenSlot) and mention.clock and mention.clock.zone:
            remark = language.say("That is our local time ({zone}).", zone=starts[0].tzname())
            return replace(found, remark=remark)
        return found

    def _which(self, starts: Sequence[datetime], clock: time, doubt: str = "") -> SlotChoice:
        free = [
            one for one in starts if not self.diary.obstacle(one) and not self.is_ruled_out(one)
        ]
        if not free:
            coming = [one for one in starts if one > self.diary.now]
            wanted = coming[0] if coming else self.diary.at(self.diary.coming_days()[0], clock)
            refusal = self._instead(wanted, self.diary.obstacle(wanted) or Obstacle.TAKEN)
            return replace(refusal, reason=doubt + refusal.reason)
        say = self.language.say
        question = say("Which day would you like at {clock}?", clock=clock_words(clock))
        if not free[1:]:
            question = say("Shall I book {when}?", when=self.language.moment(free[0]))
        return SlotChoice(
            OfferedTimes(tuple(sorted(free)[:3]), clock=clock), question=doubt + question
        )

    def _days_in_mind(self, clock: time) -> Sequence[date]:
        """The days that a time with no day may be on."""
        offered = self.offered
        matching = [slot.date() for slot in offered.slots if slot.time() == clock]
        if len(offered.days) == 1 and (offered.days[0] in matching or not matching):
            return offered.days
        whole_days = [each for each in self.wish.ruled_out[:_MOST_MENTIONS] if each.days]
        is_day_out = self.booked and any(self._covers(each, self.booked) for each in whole_days)
        if self.booked and not (matching or offered.days or is_day_out):
            return (self.booked.date(),)
        listed = sorted({slot.date() for slot in offered.slots})
        return matching or offered.days or listed or self.diary.coming_days()

    def _is_known(self, day: date) -> bool:
        return day in self._known_days()

    def _known_days(self) -> list[date]:
        """The days that the conversation is about."""
        known = [*(slot.date() for slot in self.offered.slots), *self.offered.days[:7]]
        known += [self.booked.date()] if self.booked else []
        return [day for day in known if day >= self.diary.written.date()]

    def _dates(self, days: Days) -> tuple[date, ...]:
        """While we talk of a later week, "Thursday" is the one in that week."""
        if days.named is not DayForm.WEEKDAY or not (known := self._known_days()):
            return days.dates
        weekday = days.dates[0].weekday()
        if same := [day for day in known if day.weekday() == weekday]:
            return (same[0],)
        in_that_week = min(known) + timedelta(days=weekday - min(known).weekday())
        return (max(in_that_week, days.dates[0]),)

    def _other_reading(self, days: Days, chosen: date) -> date | None:
        is_loose = days.named in (DayForm.WEEKDAY, DayForm.NEXT_WEEKDAY) and not self._is_known(
            chosen
        )
        is_possible = (chosen - WEEK - self.diary.today).days > 1
        return chosen - WEEK if is_loose and is_possible else None

    def _checked(self, start: datetime) -> ChosenSlot | SlotChoice:
        obstacle = None if start == self.booked else self.diary.obstacle(start)
        return self._instead(start, obstacle) if obstacle else ChosenSlot(start)

    def _instead(self, wanted: datetime, obstacle: Obstacle) -> SlotChoice:
        day = wanted.date()
        days = sorted(
            (self.diary.today, *self.diary.coming_days()),
            key=lambda other: (abs(other - day), other < day),
        )
        slots = tuple(closest(wanted, self._free(days)))
        is_open = any(slot.date() == day for slot in slots)
        offered = OfferedTimes(slots, (day,) if is_open else ())
        say, when = self.language.say, self.language.moment(wanted)
        if obstacle is Obstacle.TAKEN:
            return SlotChoice(offered, say("Sorry, {when} is already taken.", when=when))
        if obstacle is Obstacle.PAST:
            return SlotChoice(offered, say("{when} has already passed.", when=when))
        return self._closed(day, offered)

    def _closed(self, day: date | None, offered: OfferedTimes) -> SlotChoice:
        hours, language, say = self.diary.hours, self.language, self.language.say
        if day is None:
            reason = say(
                "Sorry, that is outside our tour hours, which are {hours}.",
                hours=hours.words(language),
            )
            return SlotChoice(offered, reason, has_told_hours=True)
        if day > self.diary.today + FURTHEST:
            reason = say("Sorry, I can only book tours up to {n} days ahead.", n=FURTHEST.days)
            return SlotChoice(offered, reason)
        if day in self.diary.closures:
            reason = say("Sorry, we are closed on {day}.", day=language.day(day))
            return SlotChoice(offered, reason, has_told_hours=True)
        weekday = language.weekday(day.weekday())
        if not hours.on(day):
            return SlotChoice(
                offered, say("Sorry, we don't give tours on {weekday}s.", weekday=weekday)
            )
        reason = say(
            "Sorry, on {weekday}s we only give tours {hours}.",
            weekday=weekday,
            hours=opening_words(hours.on(day), language),
        )
        return SlotChoice(offered, reason, has_told_hours=True)

    def _within(self, wanted: Sequence[TimeMention]) -> SlotChoice:
        coming, say = self.diary.coming_days(), self.language.say
        if slots := self._leaning(wanted):
            return SlotChoice(OfferedTimes(tuple(slots), (slots[0].date(),)))
        if not wanted:
            tried = {slot.date() for slot in self.offered.slots if self.wish.asks_for_others}
            untried = [day for day in coming if day not in tried or self.offered.days == (day,)]
            slots = spread(self._free(untried))
            if not slots and (slots := spread(map(self.diary.free, coming))):
                return self._closed(None, OfferedTimes(tuple(slots)))
            return SlotChoice(OfferedTimes(tuple(slots)))
        usual = self.offered.days or coming
        days = sorted(
            {day for one in wanted for day in (self._dates(one.days) if one.days else usual)}
        )

        def fitting(starts: Iterable[datetime]) -> list[datetime]:
            return [one for one in starts if any(self._covers(each, one) for each in wanted)]

        named = tuple(days) if any(each.days for each in wanted) else self.offered.days
        slots = spread(map(fitting, self._free(days)))
        # On another day, the same time may suit them best.
        if self.booked and len(days) == 1 and not any(each.clock for each in wanted):
            usual_time = self.diary.at(days[0], self.booked.time())
            slots = closest(usual_time, map(fitting, self._free(days)))
        if slots:
            return SlotChoice(OfferedTimes(tuple(slots), named[:7]))
        clock = wanted[0].clock
        near = (clock and (clock.earliest or clock.latest)) or time(12)
        first = self.diary.at(days[0] if days else coming[0], near)
        if clock and not clock.earliest and clock.latest:  # Noon is no time in the morning.
            first -= timedelta(hours=1)
        offered = self._instead(first, Obstacle.CLOSED).offered
        if days and days[-1] < self.diary.today:
            return SlotChoice(
                offered, say("{when} has already passed.", when=self.language.day(days[-1]))
            )
        usually_open = [day for day in days if day <= coming[-1] and fitting(self.diary.grid(day))]
        if usually_open and all(day in self.diary.closures for day in usually_open):
            if usually_open[1:]:
                return SlotChoice(offered, say("Sorry, we are closed then."), has_told_hours=True)
            return self._closed(usually_open[0], offered)
        that_day = self.diary.grid(first.date()) or [first]
        if usually_open and not all(map(self.is_ruled_out, that_day)):
            return SlotChoice(offered, say("Sorry, I have nothing free then."))
        return self._closed(
            days[0] if len(days) == 1 or first.date() > coming[-1] else None, offered
        )

    def _leaning(self, wanted: Sequence[TimeMention]) -> list[datetime]:
        """Times before or after those in hand, on the same day."""
        in_hand = [self.booked] if self.booked else list(self.offered.slots)
        in_hand = [one for one in in_hand if all(self._covers(each, one) for each in wanted)]
        if not self.wish.leaning or len({one.date() for one in in_hand}) != 1:
            return []
        (free,) = self._free([in_hand[0].date()])
        if self.wish.leaning == "later":
            return spread([[one for one in free if one > in_hand[-1]]])
        return spread([[one for one in free if one < in_hand[0]]])

    def _free(self, days: Iterable[date]) -> Iterator[list[datetime]]:
        """Each day's free starts, less those that they have turned down."""
        spurned = {self.booked, *(self.offered.slots if self.wish.asks_for_others else ())}
        for day in days:
            free = self.diary.free(day)
            yield [one for one in free if one not in spurned and not self.is_ruled_out(one)]

    def _covers(self, mention: TimeMention, start: datetime) -> bool:
        if mention.days and start.date() not in self._dates(mention.days):
            return False
        if not (clock := mention.clock):
            return True
        if clock.exact:
            return start.time() == self._time_of(mention)
        return (clock.earliest or time.min) <= start.time() < (clock.latest or time.max)
