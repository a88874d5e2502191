"""The answer to a lead: vacancies, policies and a tour."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property

from steward.core.dates import moment_words
from steward.core.grounds import FixedText, LookedUp
from steward.core.joint_answers import grounded
from steward.core.records import Keep
from steward.core.translations import translatable
from steward.desks.property.answer_parts import A_QUESTION, AnswerPart, ForAPerson
from steward.desks.property.directory import Unit
from steward.desks.property.leasing.answers import Answers
from steward.desks.property.leasing.booking import (
    Arrangement,
    Booking,
    for_a_person,
    standing,
    upcoming_tour,
)
from steward.desks.property.leasing.tour_limits import reference
from steward.desks.property.leasing.tours import OfferedTimes, Prospect, Tour
from steward.desks.property.leasing.vacancies import VacancyListing, listing, on_offer
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.reading import acts
from steward.desks.property.reading.acts import PropertyAct
from steward.desks.property.reading.questions import beyond_the_listing
from steward.desks.property.reading.tour_requests import TourRequest, read_wish, with_the_one_time
from steward.desks.property.reading.unit_needs import (
    Needs,
    lacks_what_is_asked,
    looks_further,
    names_another_building,
    read_needs,
)
from steward.desks.property.reading.visits import against
from steward.desks.property.settings import Lane
from steward.language.times.mentions import TimeMention
from steward.mail.document import Block, paragraph

REMEMBERED = timedelta(days=30)
"""After so long a silence, a renter is a new lead."""

_EARLY = timedelta(minutes=20)
"""Who says that they will be there so little before their tour does not move it."""


def answer_lead(letter: PropertyMail, given: Sequence[PropertyAct]) -> AnswerPart | None:
    """None if there is nothing to say, do or remember."""
    return _Lead(letter, _as_anybodys(given, letter) if letter.topics else given).part()


def _as_anybodys(given: Sequence[PropertyAct], letter: PropertyMail) -> list[PropertyAct]:
    """The other sentences are read alone, so that a voucher or a child cannot colour them."""
    rest = _without_topics(letter)
    alone = replace(letter, words=rest, narrowed=None).reading.acts
    return [*alone, *(act for act in given if act.words not in rest)]


def _without_topics(letter: PropertyMail) -> str:
    rest = letter.words
    for topic in letter.topics:
        rest = rest.replace(topic.words, "")
    return rest


@dataclass(frozen=True)
class _Lead:
    letter: PropertyMail
    given: Sequence[PropertyAct]

    @cached_property
    def known(self) -> Prospect | None:
        prospect = self.letter.view.record(Prospect, self.letter.sender)
        return prospect if prospect and self.letter.now - prospect.heard_at < REMEMBERED else None

    @cached_property
    def tour(self) -> Tour | None:
        return upcoming_tour(self.letter)

    @cached_property
    def offered(self) -> OfferedTimes:
        return self.known.offered if self.known else OfferedTimes()

    @cached_property
    def phone(self) -> str:
        return self.letter.phone or (self.known.phone if self.known else "")

    @cached_property
    def units(self) -> list[Unit]:
        return list(self.letter.view.records(Unit))

    @cached_property
    def needs(self) -> Needs:
        letter = self.letter
        subject = "" if letter.is_reply else letter.subject
        return read_needs(self.given, subject, letter.words, self.units, letter.written)

    @cached_property
    def wish(self) -> TourRequest:
        letter, reading = self.letter, self.letter.reading
        slots = [letter.local(slot) for slot in self.offered.slots]
        held = [act for act in reading.held if isinstance(act, acts.Cancel)]
        is_whole = not (reading.unread or held)
        day = self.tour.start.date() if self.tour else None
        given = [
            against(day, act, letter.written) if isinstance(act, acts.Time) else act
            for act in self.given
        ]
        wish = read_wish([*given, *held], letter.written, slots, is_whole=is_whole)
        if not self.tour and self.each(acts.Seek, acts.WantsTour, acts.Time, acts.Yes):
            return with_the_one_time(wish, _without_topics(letter), letter.written)
        # Who names the time of their tour beside another wants the other.
        others = [one for one in wish.wanted if not (self.tour and _is_at(one, self.tour, wish))]
        return replace(wish, wanted=tuple(others)) if others else wish

    @property
    def is_opening(self) -> bool:
        """Whether it begins a conversation, and so gets the vacancies and times unasked."""
        is_fresh = not self.known or not (self.letter.is_reply or self.wish.wanted)
        return is_fresh and not (self.tour or self.each(acts.Cancel, acts.Leave, acts.Status))

    def each(self, *types: type[acts.A]) -> list[acts.A]:
        return [act for act in self.given if isinstance(act, types)]

    def part(self) -> AnswerPart | None:
        letter, shown = self.letter, self._listing()
        units = tuple(unit.name for unit in shown.units) or (self.known.units if self.known else ())
        answers = self._answers(shown)
        arranged = self._arrangement(units)
        facts = [*grounded(LookedUp(*(shown.units or [Unit])), *shown.blocks), *answers.said]
        on_tours = grounded(arranged.grounds, *arranged.blocks)
        # What was done comes first, and what they must answer comes last.
        is_done = bool(arranged.actions) and not arranged.offered.slots
        blocks = [*on_tours, *facts] if is_done else [*facts, *on_tours]
        left = [*answers.for_a_person, *arranged.for_a_person]
        if not self.units and (self.is_opening or self.each(acts.Seek)):
            why = "No units have been imported."
            left.append(ForAPerson(why, translatable("what is available")))
        if self.tour and not arranged.actions:
            when = (f"Their tour is on {moment_words(self.tour.start)}.",)
            left = [replace(one, facts=(*one.facts, *when)) for one in left]
        if not (blocks or left or letter.topics or self.given):
            return None
        prospect = Prospect(
            letter.sender,
            letter.now,
            units,
            arranged.offered,
            answers.is_spared_pet_policy,
            self.phone,
            letter.name,
        )
        told = [f"Listed {', '.join(units) or 'no vacancy'}."] if shown.blocks else []
        told += ["Answered from policy."] if answers.said else []
        told += ["The rest takes a person." if blocks else "It takes a person."] if left else []
        proof = [reference(letter)] if arranged.awaits_proof else []
        return AnswerPart(
            Lane.LEAD,
            " ".join([*told, arranged.reason]).strip() or "The lead needs no answer from Steward.",
            [*grounded(FixedText.COURTESY, *self._welcome()), *blocks, *proof] if blocks else (),
            topic=letter.language.say("Your inquiry at {place}", place=letter.settings.place),
            actions=(*arranged.actions, Keep([prospect])),
            files=arranged.files,
            for_a_person=left,
        )

    def _welcome(self) -> list[Block]:
        settings, say = self.letter.settings, self.letter.language.say
        ours = [settings.place, settings.location, *{unit.building for unit in self.units}]
        if settings.place == settings.name and names_another_building(self.given, ours):
            said = say(
                "Just so you know, you have reached {place}, not the building you named. "
                "Everything here is about {place}.",
                place=settings.place,
            )
            return [paragraph(said)]
        thanks = say("Thanks for your interest in {place}.", place=settings.place)
        return [paragraph(thanks)] * self.is_opening

    def _listing(self) -> VacancyListing:
        needs, seeking = self.needs, self.each(acts.Seek)
        if not self.units or self.wish.withdraws or not (self.is_opening or seeking or needs):
            return VacancyListing((), ())
        told = self.known.units if self.known and not self.is_opening else ()
        is_same_subject = not (needs.units or needs.bedrooms or needs.buildings or needs.budget)
        pool = self.units
        if is_same_subject and not any(map(looks_further, seeking)):
            pool = on_offer([unit for unit in self.units if unit.name in told]) or self.units
        shown = listing(pool, needs, self.letter.today, self.letter.language)
        is_repeated = told and {unit.name for unit in shown.units} <= {*told} and shown.is_as_asked
        # Beside another request, a mere mention of a unit that they know of asks for nothing.
        is_asked = any("?" in act.words or not act.needs for act in seeking)
        is_asked |= len(seeking) == len(self.given)
        return replace(shown, blocks=()) if is_repeated and not is_asked else shown

    def _answers(self, shown: VacancyListing) -> Answers:
        letter = self.letter
        is_spared = any(topic.name == "assistance animals" for topic in letter.topics)
        was_spared = bool(self.known and self.known.is_spared_pet_policy)
        units = self.tour.units if self.tour else [unit.name for unit in shown.units]
        answers = Answers(letter, is_spared or was_spared, letter.settings.location_of(*units))
        model = letter.reader.model
        answers.ask([one for act in self.each(acts.Seek) for one in beyond_the_listing(act, model)])
        answers.ask(self.each(acts.Question), is_listed=bool(shown.blocks))
        if self.is_opening:
            answers.volunteer()
        for act in self.each(acts.Seek):
            if any(lacks_what_is_asked(act, unit) for unit in shown.units):
                left = (f"Left for you: {act.words}",)
                answers.for_a_person.append(
                    ForAPerson("The units on file do not say.", A_QUESTION, left)
                )
        return answers

    def _arrangement(self, units: tuple[str, ...]) -> Arrangement:
        wish, tour = self.wish, self.tour
        unchanged = Arrangement("", offered=self.offered)
        is_ending = wish.cancels or wish.withdraws
        is_answer = bool(self.offered.slots) and wish.agrees
        is_asked = is_answer or is_ending or wish.asks_for_tour or wish.names_a_time
        is_asked |= bool(self.each(acts.Cannot))
        if tour and (kept := self._leaving_as_it_is(tour, is_asked=is_asked)):
            return kept
        if not tour and self.each(acts.Status) and not is_asked:
            return for_a_person("They ask about a tour that is not booked for their address.")
        # A partner who replies to somebody's booking wants that tour moved, and no second one.
        is_anothers = wish.names_a_time and not self.letter.has_answered
        is_a_change = wish.shift or wish.ruled_out or is_anothers
        if not tour and not self.known and self.letter.is_reply and is_a_change:
            return for_a_person("They ask to change a tour that is not booked for their address.")
        if not (is_asked or self.is_opening):
            return unchanged
        if self.units and not on_offer(self.units) and not (tour or is_ending):
            why = "They ask for a tour, and nothing is vacant."
            return for_a_person(why) if is_asked else unchanged
        if not self.letter.settings.tour_hours and not is_asked:
            return unchanged
        return Booking(self.letter, wish, self.offered, tour, units, self.phone).arrange()

    def _leaving_as_it_is(self, tour: Tour, *, is_asked: bool) -> Arrangement | None:
        """None if the mail asks for a change to the tour that stands."""
        wish, language = self.wish, self.letter.language
        is_same = bool(wish.wanted) and all(_is_at(one, tour, wish) for one in wish.wanted)
        is_elsewhen = bool(wish.ruled_out) and not wish.asks_for_tour and not self.offered.slots
        is_elsewhen &= all(one.days and not one.days.fits(tour.day) for one in wish.ruled_out)
        is_ending = wish.cancels or wish.withdraws
        if is_ending or (is_asked and not is_same and not is_elsewhen):
            return None
        stands = standing(tour, language)
        if wish.may_cancel or (self.each(acts.No) and not self.offered.slots):
            how = language.say('To call it off, reply "please cancel my tour".')
            blocks = (paragraph(f"{stands.lines[0]} {how}"),)
            return Arrangement("It is no outright cancellation, so their tour stands.", blocks)
        is_declined = bool(self.offered.slots and self.each(acts.No))
        if self.each(acts.Status) or wish.is_asking or is_declined:
            return Arrangement("Their tour stands.", (stands,))
        return Arrangement("", offered=OfferedTimes() if is_same else self.offered)


def _is_at(mention: TimeMention, tour: Tour, wish: TourRequest) -> bool:
    """Neither "see you Thursday" nor "I'll be there by 1:45" moves a tour."""
    if mention.days and not mention.days.fits(tour.day):
        return False
    if not mention.clock:
        return not (wish.is_asking or wish.leaning)
    clock = mention.clock.latest
    early = tour.start - datetime.combine(tour.day, clock, tour.start.tzinfo) if clock else None
    return early is not None and timedelta() <= early <= _EARLY * (not wish.is_asking)
