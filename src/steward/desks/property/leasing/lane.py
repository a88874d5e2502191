"""The answer to a lead: vacancies, policies and a tour."""

import re
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property

from steward.core.dates import moment_words
from steward.core.records import Keep
from steward.core.replies import Grounds
from steward.desks.property.directory import Unit
from steward.desks.property.leasing.answers import Answers
from steward.desks.property.leasing.booking import (
    Arrangement,
    Booking,
    for_a_person,
    standing,
    tours_of,
    upcoming_tour,
)
from steward.desks.property.leasing.holding import reference
from steward.desks.property.leasing.needs import Needs, names_another_building, read_needs
from steward.desks.property.leasing.questions import About, Question, questions_in
from steward.desks.property.leasing.tours import Offered, Prospect, Tour
from steward.desks.property.leasing.vacancies import Listing, listing, on_offer
from steward.desks.property.leasing.wishes import Wish, read_wish, with_picks_spelled_out
from steward.desks.property.letter import Letter
from steward.desks.property.parts import ForAPerson, Part
from steward.desks.property.settings import Lane
from steward.mail.document import Block, paragraph

REMEMBERED = timedelta(days=30)
"""After so long a silence, a renter is a new lead."""

_OF_THE_LISTING = (About.VACANCY, About.RENT, About.SIZE, About.ROOMS)
_AGAIN = re.compile(
    r"(?i)\b(?:again|another|second|missed|re-?(?:schedule|book)|come (?:back|by|and see)|otra"
    r"|(?:nobody|no one) (?:showed|came|met|was)"
    r"|(?:can|could|like to|want to) (?:\w+ ){0,2}(?:see|tour|view|visit))\b"
)
_LATE = re.compile(r"(?i)\b(?:running|be|am|i.?m|we.?re) (?:\w+ ){0,3}(?:late|behind)\b")
_WIDENS = re.compile(r"(?i)\b(?:else|other|all|any\w*|cheaper|bigger|smaller|larger)\b")


def answer_lead(letter: Letter, text: str) -> Part | None:
    """`text` is the lead's part of the mail. None means that nothing in it was understood."""
    return _Lead(letter, text).part()


@dataclass(frozen=True)
class _Lead:
    letter: Letter
    text: str

    @cached_property
    def known(self) -> Prospect | None:
        prospect = self.letter.view.record(Prospect, self.letter.sender)
        return prospect if prospect and self.letter.now - prospect.heard_at < REMEMBERED else None

    @cached_property
    def tour(self) -> Tour | None:
        return upcoming_tour(self.letter)

    @cached_property
    def offered(self) -> Offered:
        return self.known.offered if self.known else Offered()

    @cached_property
    def phone(self) -> str:
        return self.letter.phone or (self.known.phone if self.known else "")

    @cached_property
    def units(self) -> list[Unit]:
        return list(self.letter.view.records(Unit))

    @cached_property
    def needs(self) -> Needs:
        return read_needs(self.text, self.units, self.letter.written)

    @cached_property
    def wish(self) -> Wish:
        is_expected = bool(self.offered.slots or self.tour)
        slots = [self.letter.local(slot) for slot in self.offered.slots]
        text = with_picks_spelled_out(self.text, slots)
        return read_wish(text, self.letter.written, is_expected=is_expected)

    @cached_property
    def questions(self) -> list[Question]:
        return questions_in(self.text, self.letter.written)

    @property
    def is_opening(self) -> bool:
        """Whether it begins a conversation, and so gets the vacancies and times unasked."""
        is_fresh = not self.known or not (self.letter.is_reply or self.wish.wanted)
        return is_fresh and not (self.tour or self.wish.cancels or self.wish.withdraws)

    def asked(self, *kinds: About) -> list[str]:
        return list(dict.fromkeys(each.words for each in self.questions if each.about in kinds))

    def part(self) -> Part | None:
        letter, shown = self.letter, self._listing()
        units = tuple(unit.name for unit in shown.units) or (self.known.units if self.known else ())
        answers = self._answers(shown)
        arranged = self._arrangement(units)
        facts = [*shown.blocks, *answers.said]
        # What was done comes first, and what they must answer comes last.
        is_done = bool(arranged.actions) and not arranged.offered.slots
        blocks = [*arranged.blocks, *facts] if is_done else [*facts, *arranged.blocks]
        left = [*answers.for_a_person, *arranged.for_a_person]
        if not self.units and (self.is_opening or self.asked(*_OF_THE_LISTING)):
            left.append(ForAPerson("No units have been imported.", "what is available"))
        if self.tour and not arranged.actions:
            when = (f"Their tour is on {moment_words(self.tour.start)}.",)
            left = [one if one.until else replace(one, facts=(*one.facts, *when)) for one in left]
        if not (blocks or left or letter.topics or self.wish.closes or self.wish.withdraws):
            return None
        prospect = Prospect(
            letter.sender,
            letter.now,
            units,
            arranged.offered,
            answers.is_spared_pet_policy,
            self.phone,
        )
        told = [f"Listed {', '.join(units) or 'no vacancy'}."] if shown.blocks else []
        told += ["Answered from policy."] if answers.said else []
        told += ["The rest takes a person." if blocks else "It takes a person."] if left else []
        proof = [reference(letter)] if arranged.awaits_proof else []
        return Part(
            Lane.LEAD,
            " ".join([*told, arranged.reason]).strip() or "The lead needs no answer from Steward.",
            [*self._welcome(), *blocks, *proof] if blocks else (),
            topic=letter.language.say("Your inquiry at {place}", place=letter.settings.place),
            grounds=Grounds.DONE if arranged.actions else Grounds.FACT,
            actions=(*arranged.actions, Keep([prospect])),
            files=arranged.files,
            for_a_person=left,
        )

    def _welcome(self) -> list[Block]:
        settings = self.letter.settings
        ours = [settings.place, settings.location, *(unit.building for unit in self.units)]
        if settings.place == settings.name and names_another_building(self.text, ours):
            said = (
                f"Just so you know, you have reached {settings.place}, not the building you named."
            )
            return [paragraph(f"{said} Everything here is about {settings.place}.")]
        return [
            paragraph(
                self.letter.language.say(
                    "Thanks for your interest in {place}.", place=settings.place
                )
            )
        ] * self.is_opening

    def _listing(self) -> Listing:
        needs, today = self.needs, self.letter.today
        asked = self.asked(*_OF_THE_LISTING)
        if not self.units or self.wish.withdraws or not (self.is_opening or asked or needs):
            return Listing((), ())
        told = self.known.units if self.known and not self.is_opening else ()
        is_same_subject = not (needs.units or needs.bedrooms or needs.buildings or needs.budget)
        pool = self.units
        if is_same_subject and not _WIDENS.search(" ".join(asked)):
            pool = on_offer([unit for unit in self.units if unit.name in told]) or self.units
        shown = listing(pool, needs, today, self.letter.language)
        is_repeated = told and {unit.name for unit in shown.units} <= {*told} and shown.is_as_asked
        unknown = self._unknown(shown)
        is_answered = any(question not in unknown for question in asked)
        return replace(shown, blocks=()) if is_repeated and not is_answered else shown

    def _unknown(self, shown: Listing) -> list[str]:
        """Their questions about facts that the units' records lack."""
        facts = {About.RENT: "rent", About.SIZE: "square_feet", About.ROOMS: "bathrooms"}
        lacking = (
            kind
            for kind, fact in facts.items()
            if any(getattr(unit, fact) is None for unit in shown.units)
        )
        return self.asked(*lacking)

    def _answers(self, shown: Listing) -> Answers:
        letter, settings = self.letter, self.letter.settings
        is_spared = any(topic.name == "assistance animals" for topic in letter.topics)
        was_spared = bool(self.known and self.known.is_spared_pet_policy)
        answers = Answers(letter, is_spared or was_spared)
        open_questions = self.asked(About.OTHER)
        units = self.tour.units if self.tour else [unit.name for unit in shown.units]
        if (location := settings.location_of(*units)) and self.asked(About.PLACE):
            answers.said.append(paragraph(f"You'll find us at {location.rstrip('.')}."))
        else:
            open_questions += self.asked(About.PLACE)
        if self.asked(About.TOUR_LENGTH):
            answers.said.append(
                paragraph(f"We set aside {settings.tour_minutes} minutes for a tour.")
            )
        if self.tour and (late := [one for one in open_questions if _LATE.search(one)]):
            open_questions = [one for one in open_questions if one not in late]
            why = f"They will be late for their tour on {moment_words(self.tour.start)}."
            answers.for_a_person.append(ForAPerson(why, "", until=self.tour.end))
        answers.ask(list(dict.fromkeys(open_questions)))
        if self.is_opening:
            answers.volunteer(self.text)
        for question in self._unknown(shown):
            answers.leave(question, "The units on file do not say.")
        return answers

    def _arrangement(self, units: tuple[str, ...]) -> Arrangement:
        wish, tour = self.wish, self.tour
        unchanged = Arrangement("", offered=self.offered)
        if not tour and self._has_toured() and not (wish.is_additional or _AGAIN.search(self.text)):
            return unchanged  # A time that they name now is for something else.
        if not tour and not self.known and self.letter.is_reply and (wish.moves or wish.cancels):
            return for_a_person("They ask to change a tour that is not booked for their address.")
        if tour and wish.keeps and not wish.shift and not self._names_another_time(tour):
            return Arrangement("Their tour stands.", (standing(tour, self.letter.language),))
        is_answer = bool(self.offered.slots) and (
            wish.agrees or wish.keeps_clock or wish.pick is not None
        )
        is_change = wish.moves or wish.cancels or wish.cannot_come or wish.withdraws
        is_asked = is_answer or is_change or wish.asks_for_others or bool(tour and wish.shift)
        if tour and not is_asked and not self._names_another_time(tour):
            is_wondering = self.asked(About.THEIR_TOUR, About.TOUR) and not self.asked(About.OTHER)
            confirms = any("confirm" in each.sentence for each in wish.wanted)
            blocks = (standing(tour, self.letter.language),) if is_wondering or confirms else ()
            return replace(unchanged, blocks=blocks)
        is_wanted = bool(
            wish.wanted or wish.ruled_out or wish.asks_for_hours or self.asked(About.THEIR_TOUR)
        )
        is_wanted |= wish.asks_for_tour and not (self.offered.slots and self.asked(About.OTHER))
        if not (is_asked or is_wanted or (self.is_opening and not wish.has_toured)):
            return unchanged
        if self.units and not on_offer(self.units) and not (tour or wish.cancels or wish.withdraws):
            is_asked = is_asked or is_wanted
            return (
                for_a_person("They ask for a tour, and nothing is vacant.")
                if is_asked
                else unchanged
            )
        if not self.letter.settings.tour_hours and not (is_asked or is_wanted):
            return unchanged
        return Booking(self.letter, wish, self.offered, tour, units, self.phone).arrange()

    def _has_toured(self) -> bool:
        past = tours_of(self.letter, self.letter.today - REMEMBERED)
        return self.wish.has_toured or any(tour.start <= self.letter.written_at for tour in past)

    def _names_another_time(self, tour: Tour) -> bool:
        """Neither "see you Thursday" nor "I'll be there by 1:45" moves a tour."""
        is_asking = not self.asked(About.THEIR_TOUR)
        for each in self.wish.wanted:
            is_same_day = not each.days or each.days.fits(tour.day)
            is_arrival = re.search(r"\b(?:there|arriv\w+|late|early)\b", each.sentence)
            is_same_time = not each.clock or each.clock.exact == tour.start.time()
            if (
                not is_same_day
                or (is_asking and "?" in each.sentence)
                or not (is_same_time or is_arrival)
            ):
                return True
        return False
