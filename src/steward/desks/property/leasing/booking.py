"""Books, moves and cancels a renter's one tour, or offers times for it."""

import hashlib
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta

from steward.core.addresses import person_of
from steward.core.dates import moment_words
from steward.core.grounds import Completed, Grounds, LookedUp
from steward.core.matters import Action
from steward.core.records import Keep
from steward.core.replies import Send, reply
from steward.core.translations import Language, translatable
from steward.core.wording import listed
from steward.desks.property.answer_parts import ForAPerson
from steward.desks.property.leasing.availability import Availability
from steward.desks.property.leasing.calendars import busy_in, stale_among
from steward.desks.property.leasing.closures import Closures
from steward.desks.property.leasing.hours import TourHours
from steward.desks.property.leasing.invitations import invitation
from steward.desks.property.leasing.slots import ChosenSlot, SlotChoice, SlotFinder
from steward.desks.property.leasing.tour_limits import must_answer_first
from steward.desks.property.leasing.tours import BOOKED, NoTours, OfferedTimes, Tour
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.reading.tour_requests import TourRequest, says_they_are_late
from steward.mail.compose import File
from steward.mail.document import Block, bullets, paragraph


@dataclass(frozen=True, slots=True)
class Arrangement:
    reason: str
    blocks: tuple[Block, ...] = ()
    offered: OfferedTimes = field(default_factory=OfferedTimes)
    actions: tuple[Action, ...] = ()
    files: tuple[File, ...] = ()
    for_a_person: tuple[ForAPerson, ...] = ()
    awaits_proof: bool = False
    """Only a reply that shows that they got this answer will do."""
    changed: Tour | None = None
    """The tour that its actions book, move or cancel."""

    @property
    def grounds(self) -> Grounds:
        return Completed(self.changed) if self.changed else LookedUp(Tour, self.offered)


def tours_of(letter: PropertyMail, since: date | None = None) -> list[Tour]:
    """The booked tours of its sender, under any of their addresses."""
    relays = letter.settings.relays
    return [
        tour
        # Older tours are stored under their exact address.
        for group in dict.fromkeys((person_of(letter.sender), letter.sender))
        for tour in letter.view.records(Tour, group=group, status=BOOKED, since=since)
        if person_of(tour.email, relays) == person_of(letter.sender, relays)
    ]


def upcoming_tour(letter: PropertyMail) -> Tour | None:
    """A tour that is under way still counts: they may be late for it."""
    tour = next((each for each in tours_of(letter) if each.end > letter.now), None)
    return tour and replace(tour, start=letter.local(tour.start))


def end_of_the_wait(letter: PropertyMail) -> datetime | None:
    """Word that somebody is late for today's tour needs no answer once the tour is over."""
    is_late = says_they_are_late(letter.reading)
    tour = upcoming_tour(letter) if is_late else None
    return tour.end if tour and tour.start.date() == letter.today else None


def for_a_person(why: str) -> Arrangement:
    return Arrangement(
        why, for_a_person=(ForAPerson(why, translatable("your request about a tour")),)
    )


@dataclass(frozen=True, slots=True)
class Booking:
    letter: PropertyMail
    wish: TourRequest
    offered: OfferedTimes
    tour: Tour | None
    units: tuple[str, ...]
    phone: str = ""

    @property
    def language(self) -> Language:
        return self.letter.language

    def arrange(self) -> Arrangement:
        wish, tour, finder = self.wish, self.tour, self._finder()
        if tour and tour.is_verified and not (self.letter.is_verified or self.letter.is_reply):
            return for_a_person("The mail is about a booked tour, and may be forged.")
        if wish.withdraws or (wish.cancels and not (wish.asks_for_tour or wish.names_a_time)):
            return self._cancel(tour) if tour else self._nothing_to_cancel()
        if not finder.diary.hours:
            return for_a_person("They ask for a tour, and no tour_hours are set.")
        found = finder.find()
        if isinstance(found, ChosenSlot) and tour and wish.cancels and found.start == tour.start:
            return self._cancel(tour)
        stands = isinstance(found, ChosenSlot) and tour and found.start == tour.start
        if not stands and (unknown := self._without_a_calendar()):
            return unknown
        if isinstance(found, ChosenSlot):
            return self._settle(found, finder.diary)
        if not tour:
            return self._offer(found, finder.diary)
        offer = self._offer(found, finder.diary)
        # Where they name several times, it is not plain that they mean their tour's.
        is_meant = finder.is_ruled_out(tour.start) and not wish.ruled_out[1:]
        is_meant |= not (wish.ruled_out or self.offered.slots)
        if wish.cancels or (wish.cannot_come and is_meant):
            cancelled = self._cancel(tour)
            return replace(
                offer,
                reason=f"{cancelled.reason} {offer.reason}",
                blocks=(cancelled.blocks[0], *offer.blocks),
                actions=cancelled.actions,
                files=cancelled.files,
            )
        kept = self.language.say(
            "Until you choose, your tour stays on {when}.", when=self.language.moment(tour.start)
        )
        return replace(offer, blocks=(*offer.blocks, paragraph(kept)))

    def _without_a_calendar(self) -> Arrangement | None:
        """While a calendar cannot be read, no time is called free, or taken."""
        letter, wish = self.letter, self.wish
        if not (stale := stale_among(letter.settings.calendars, letter.view, letter.now)):
            return None
        named = listed([f'the calendar "{name}"' for name in stale])
        why = f"I cannot tell which tour times are free, because I cannot read {named}."
        is_asked = self.tour or self.offered.slots or wish.asks_for_tour or wish.names_a_time
        return for_a_person(why) if is_asked or wish.cannot_come else Arrangement(why)

    def _finder(self) -> SlotFinder:
        letter, settings = self.letter, self.letter.settings
        since = letter.today - timedelta(days=1)
        booked = letter.view.records(Tour, status=BOOKED, since=since)
        taken = [each for each in booked if not self.tour or each.uid != self.tour.uid]
        length = timedelta(minutes=settings.tour_minutes)
        hours = TourHours.parse(settings.tour_hours)
        closed = [one.key for one in letter.view.records(NoTours, since=since) if one.is_in_force]
        diary = Availability(
            hours,
            length,
            taken,
            letter.now,
            letter.zone,
            letter.written,
            Closures.parse((*settings.closed_dates, *closed)),
            busy=busy_in(settings.calendars, letter.view),
        )
        slots = tuple(letter.local(slot) for slot in self.offered.slots)
        days = tuple(day for day in self.offered.days if day >= letter.written.date())
        offered = replace(self.offered, slots=slots, days=days)
        start = self.tour.start if self.tour else None
        return SlotFinder(diary, self.wish, offered, start, self.language)

    def _settle(self, found: ChosenSlot, diary: Availability) -> Arrangement:
        tour, say, when = self.tour, self.language.say, self.language.moment(found.start)
        if not tour and must_answer_first(self.letter, diary.taken):
            question = say(
                '{when} is free, and not booked yet. Reply "yes", and I\'ll book it.', when=when
            )
            reason = "Many tours are held by people who never answered, so they are asked first."
            blocks = (paragraph(question),)
            return Arrangement(reason, blocks, OfferedTimes((found.start,)), awaits_proof=True)
        if not tour:
            return self._book(found)
        if found.start == tour.start:
            return Arrangement("Their tour stands.", (standing(tour, self.language),))
        is_another_address = tour.email != self.letter.sender and not self.letter.is_reply
        if is_another_address or self.wish.is_additional:
            question = say(
                "I can hold one tour for you at a time, and yours is on {booked}. "
                "Shall I move it to {when}?",
                booked=self.language.moment(tour.start),
                when=when,
            )
            return Arrangement(
                "Asked before moving.", (paragraph(question),), OfferedTimes((found.start,))
            )
        moved = self._changed(tour, start=found.start)
        said = say("Your tour is moved to {when}. An updated invitation is attached.", when=when)
        blocks = (paragraph(f"{said} {found.remark}"),)
        return self._done(moved, "moved", blocks, f"Was: {moment_words(tour.start)}")

    def _book(self, found: ChosenSlot) -> Arrangement:
        letter, settings = self.letter, self.letter.settings
        earlier = len(letter.view.records(Tour, group=person_of(letter.sender)))
        seed = f"{settings.address} {letter.sender} {earlier} {letter.now.isoformat()}"
        tour = Tour(
            uid=f"{hashlib.sha256(seed.encode()).hexdigest()[:24]}@{settings.address.split('@')[1]}",
            email=letter.sender,
            name=letter.name,
            start=found.start,
            minutes=settings.tour_minutes,
            changed_at=letter.now,
            units=self.units,
            is_verified=letter.is_verified,
            phone=self.phone,
            is_unanswered=not letter.has_answered,
        )
        say, (booked,) = self.language.say, standing(tour, self.language).lines
        location = settings.location_of(*tour.units)
        where = (say("Where: {location}", location=location),) if location else ()
        after = say("A calendar invitation is attached. To move or cancel the tour, just reply.")
        blocks = (paragraph(f"{booked} {found.remark}", *where), paragraph(after))
        return self._done(tour, "booked", blocks)

    def _cancel(self, tour: Tour) -> Arrangement:
        say, when = self.language.say, self.language.moment(tour.start)
        after = say("If you'd like another time, just reply with one.")
        blocks = (
            paragraph(say("Your tour on {when} is cancelled.", when=when)),
            paragraph(say("Thanks for letting us know.") if self.wish.withdraws else after),
        )
        return self._done(
            self._changed(tour, start=tour.start, is_cancelled=True), "cancelled", blocks
        )

    def _nothing_to_cancel(self) -> Arrangement:
        if self.offered.slots or (self.wish.withdraws and not self.wish.cancels):
            return Arrangement("They want no tour, and have none.")
        why = "They cancel a tour that Steward did not book for this address."
        said = self.language.say(
            "I have no upcoming tour under this address, so I have not cancelled anything."
        )
        return replace(for_a_person(why), blocks=(paragraph(said),))

    def _changed(self, tour: Tour, *, start: datetime, is_cancelled: bool = False) -> Tour:
        return replace(
            tour,
            start=start,
            is_cancelled=is_cancelled,
            minutes=self.letter.settings.tour_minutes,
            units=self.units or tour.units,
            phone=self.phone or tour.phone,
            is_unanswered=tour.is_unanswered and not self.letter.has_answered,
            sequence=tour.sequence + 1,
            changed_at=self.letter.now,
        )

    def _done(self, tour: Tour, verb: str, blocks: tuple[Block, ...], *more: str) -> Arrangement:
        settings, when = self.letter.settings, moment_words(tour.start)
        who = f"{tour.name} ({tour.email})" if tour.name else tour.email
        facts = [
            f"Who: {who}",
            *([f"Phone: {tour.phone}"] if tour.phone else ()),
            f"When: {when}",
            *more,
        ]
        facts += [f"Interested in: {', '.join(tour.units)}"] if tour.units else []
        told = paragraph(f"A tour at {settings.place} is {verb}:")
        notice = reply(Completed(tour), f"Tour {verb}: {when}", told, bullets(*facts))
        actions = (Keep([tour]), Send(settings.operators, notice))
        files = (invitation(tour, settings, self.language),)
        done = f"is moved to {when}" if verb == "moved" else f"on {when} is {verb}"
        return Arrangement(f"The tour {done}.", blocks, actions=actions, files=files, changed=tour)

    def _offer(self, choice: SlotChoice, diary: Availability) -> Arrangement:
        language, say = self.language, self.language.say
        slots = [language.moment(slot) for slot in choice.offered.slots]
        if not slots:
            why = "They ask for a tour, and no time is free."
            return replace(
                for_a_person(why), blocks=(paragraph(say("I have no tour times free.")),)
            )
        if choice.question:
            choices = (bullets(*slots),) if slots[1:] else ()
            blocks = (paragraph(choice.question), *choices)
            return Arrangement("Asked which time they mean.", blocks, choice.offered)
        these = language.plural("This time is free:", "These times are free:", len(slots))
        if choice.reason:
            nearest = language.plural(
                "The nearest free time is:", "The nearest free times are:", len(slots)
            )
            opening = f"{choice.reason} {nearest}"
        elif self.tour or self.offered.slots or self.wish.cannot_come:
            opening = these
        elif self.wish.asks_for_tour or self.wish.wanted:
            opening = say("We'd be glad to show you around.") + f" {these}"
        else:
            opening = say("Would you like a tour?") + f" {these}"
        closing = say("Reply with the time that suits you, or name another, and I'll book it.")
        is_first = not (self.tour or self.offered.slots)
        if not choice.has_told_hours and (is_first or choice.reason or self.wish.asks_for_others):
            closing += " " + say("Tours run {hours}.", hours=diary.hours.words(language))
        blocks = (paragraph(opening), bullets(*slots), paragraph(closing))
        return Arrangement(
            f"Offered times for a tour. {choice.reason}".strip(), blocks, choice.offered
        )


def standing(tour: Tour, language: Language) -> Block:
    said = language.say("Your tour is booked for {when}.", when=language.moment(tour.start))
    return paragraph(said)
