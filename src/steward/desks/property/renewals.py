"""Renewals: only approved offers are quoted, and a choice of term is no signature."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from steward.core.answers import Errand, Slot
from steward.core.consent import Verdict, read_verdict
from steward.core.desk import Decision
from steward.core.matters import Action, Matter, Moment, Tell, View
from steward.core.money import Money
from steward.core.readbacks import Answered, Consequence, ReadBacks, Withdrawn
from steward.core.records import Keep, Record
from steward.core.replies import Grounds, Send, reply
from steward.desks.property import phrases, policies
from steward.desks.property.balances import only_for_the_lease
from steward.desks.property.directory import Offer, Tenant
from steward.desks.property.letter import Letter
from steward.desks.property.parts import ForAPerson, Part
from steward.desks.property.reading import renewals as reading
from steward.desks.property.reading.manners import is_bare_thanks
from steward.desks.property.reading.repairs import unit_named
from steward.desks.property.reading.sentences import is_question
from steward.desks.property.settings import Lane, PropertySettings
from steward.mail.document import Block, bullets, paragraph

TERM_READ_BACK = "renewal"

_READ_BACK = "read-back"
_LABEL = "your renewal"
_ITS_END = re.compile(r"(?i)\b(?:when|what (?:day|date))\b.{0,40}\b(?:ends?|up|expires?|over)\b")
_ANSWERED_BY_THE_OFFERS = re.compile(
    r"\b(?:renew\w*|renov\w+|options?|offers?|terms?|rent|price|cost|rate|how much|months?|year"
    r"|deadline|by when|how long|decide|expire\w*|ends?|extend\w*|stay\w*|increase|go"
    r"(?:ing)? up)\b",
    re.IGNORECASE,
)
_BEYOND_THE_OFFERS = re.compile(
    r"\b(?:includ\w+|parking|pets?|deposit|utilit\w+|roommate|add|remove|paint\w*|carpet|early"
    r"|break\w*|sublet\w*|paperwork|sign|signing|send|why)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Term:
    unit: str
    months: int
    rent: Money
    expires: date | None
    tenant: str


@dataclass(frozen=True, slots=True)
class Choice(Record):
    term: Term
    at: datetime
    stands: bool = True

    @property
    def key(self) -> str:
        return self.term.unit.casefold()


class Renewals:
    def __init__(self, settings: PropertySettings) -> None:
        self._settings = settings
        self.read_backs = ReadBacks(TERM_READ_BACK, Term, self, lambda term: (term.tenant,))

    def answer(self, letter: Letter, text: str) -> Part | None:
        if not letter.tenancies:
            return only_for_the_lease(letter, Lane.RENEWAL, "a renewal")
        units = [lease.unit for lease in letter.tenancies]
        unit = units[0] if len(units) == 1 else unit_named(letter.text, units)
        if unit is None:
            return _refer("The sender has several leases, and does not say which.", ())
        lease = letter.tenancies[units.index(unit)]
        offers = letter.view.records(Offer, group=unit.casefold())
        still_open = _open(offers, letter.today)
        if letter.is_legal:
            return _refer("It raises a legal topic, so no offer is quoted.", offers)
        if signed := next((offer for offer in offers if offer.is_signed), None):
            return _signed(signed, text)
        if not still_open:
            return _without_an_offer(lease, offers, text)
        if reading.declines_renewal(text):
            return _refer("The tenant seems not to be renewing.", offers)
        if reading.haggles(text, [offer.rent.decimal for offer in still_open]):
            return _refer("The tenant asks for terms other than those approved.", offers)
        return self._offer(letter, text, lease, still_open)

    def hear_verdict(self, letter: Letter, linked: Sequence[Matter]) -> Decision | None:
        """For a plain yes or no to a read-back, from a verified tenant of its unit."""
        units = [lease.unit.casefold() for lease in letter.tenancies]
        asked = [matter for matter in linked if matter.kind == TERM_READ_BACK]
        if _READ_BACK not in letter.latest:  # One further down the thread is not what they answer.
            asked = [matter for matter in linked[:1] if matter.kind == TERM_READ_BACK]
        elif not asked:
            asked = [one for unit in units for one in letter.view.matters(TERM_READ_BACK, unit)]
        if not asked or asked[0].topic not in units:
            return None
        months = self.read_backs.proposal_in(asked[0].state).months
        words = re.sub(
            rf"(?i)\b(?:to )?(?:the )?{months}[- ]months?(?: lease| term)?", "", letter.words
        )
        verdict = read_verdict(words)
        is_open = asked[0].state.is_open
        others = {one.months for one in letter.view.records(Offer, group=asked[0].topic)} - {months}
        if (
            verdict is Verdict.UNCLEAR
            or reading.terms_named(words)
            or reading.term_chosen(letter.words, [months, *others]) in others
            or (not is_open and is_bare_thanks(words))
        ):
            return None
        answered = Tell(asked[0].id, Answered(letter.origin, verdict))
        return Decision(verdict, "It answers the read-back of a renewal term.", [answered])

    def still_unanswered(self, letter: Letter) -> Part | None:
        """For a reply to a read-back that asks for other things. A yes beside them is no yes."""
        units = [lease.unit.casefold() for lease in letter.tenancies if _READ_BACK in letter.latest]
        asked = [one for unit in units for one in letter.view.matters(TERM_READ_BACK, unit)]
        if not asked:
            return None
        term = _term(self.read_backs.proposal_in(asked[0].state))
        said = paragraph(
            f"Your choice of {term} is not recorded yet. To record it, reply YES alone."
        )
        return Part(Lane.RENEWAL, "The read-back is still open.", [said], about=(_READ_BACK,))

    def _offer(
        self, letter: Letter, text: str, lease: Tenant, offers: Sequence[Offer]
    ) -> Part | None:
        by_months = {offer.months: offer for offer in offers}
        months = reading.term_chosen(letter.words if text == letter.text else text, list(by_months))
        accepts = reading.accepts(text) or read_verdict(text) is Verdict.YES
        if months is None and len(offers) == 1 and accepts:
            months = offers[0].months
        asked = [one for one in policies.questions_in(text) if is_question(one)]
        beyond = [
            q
            for q in asked
            if _BEYOND_THE_OFFERS.search(q) or not _ANSWERED_BY_THE_OFFERS.search(q)
        ]
        others = policies.answer_questions(letter, beyond)
        if months in by_months:
            part = self._choose(letter, by_months[months])
        elif set(reading.terms_named(text)) - set(by_months):
            part = replace(
                _refer("It asks about a term that is not on offer.", offers),
                pieces=_quote(lease, offers, letter.view),
            )
        elif Lane.RENEWAL not in letter.about or len(asked) > len(beyond) or accepts:
            quote = _quote(lease, offers, letter.view)
            part = Part(Lane.RENEWAL, "The approved offers are quoted.", quote, "Your renewal")
        else:
            return None
        return replace(
            part,
            pieces=[*others.pieces, *part.pieces],
            for_a_person=[*part.for_a_person, *others.for_a_person],
        )

    def _choose(self, letter: Letter, offer: Offer) -> Part:
        term = Term(offer.unit, offer.months, offer.rent, offer.expires, letter.sender)
        if self.is_in_force(term, letter.view):
            said = paragraph(f"Your choice is already {_term(term)}, so nothing has changed.")
            return Part(Lane.RENEWAL, "That term is chosen already.", [said], "Your renewal")
        earlier = letter.view.matters(TERM_READ_BACK, self.topic(term))

        def ask(slot: Slot) -> list[Action]:
            return [self.read_backs.ask(term, letter.now, slot)]

        return Part(
            Lane.RENEWAL,
            f"The tenant chooses {offer.months} months, which is read back.",
            [Errand(ask)],
            "Your renewal",
            Grounds.QUESTION,
            [Tell(matter.id, Withdrawn()) for matter in earlier],
            about=(_READ_BACK,),
        )

    def topic(self, proposal: Term) -> str:
        return proposal.unit.casefold()

    def describe(self, proposal: Term, moment: Moment) -> tuple[str, Sequence[Block]]:
        before = chosen(proposal.unit, moment.view)
        instead = f", in place of {_term(before)}" if before else ""
        return "Your renewal", (
            paragraph(
                f"You would like to renew {proposal.unit} for {_term(proposal)}{instead}. "
                "Agreeing records your choice. It is not a signature."
            ),
        )

    def is_in_force(self, proposal: Term, view: View) -> bool:
        before = chosen(proposal.unit, view)
        return before is not None and replace(before, tenant=proposal.tenant) == proposal

    def grant(self, proposal: Term, by: str, moment: Moment) -> Consequence:
        offers = moment.view.records(Offer, group=self.topic(proposal))
        if any(offer.is_signed for offer in offers):
            return Consequence("The renewal has been signed meanwhile, so nothing has changed.")
        if not any(_is_of(proposal, offer) for offer in _open(offers, moment.today)):
            return Consequence("That offer is no longer open, so nothing has changed.")
        before = chosen(proposal.unit, moment.view)
        instead = f", in place of {_term(before)}" if before else ""
        notice = (
            f"{by} chose {_term(proposal)} for {proposal.unit}{instead}. Nothing is signed yet."
        )
        return Consequence(
            f"Your choice of {_term(proposal)} is recorded. The lease still has to be signed.",
            [Keep([Choice(proposal, moment.now)]), self._notice(proposal, notice)],
        )

    def refuse(self, proposal: Term, by: str, moment: Moment) -> Consequence:
        offers = moment.view.records(Offer, group=self.topic(proposal))
        if any(offer.is_signed for offer in offers):
            return Consequence("The renewal is signed, so nothing has changed.")
        if not self.is_in_force(proposal, moment.view):
            return Consequence("Nothing has changed.")
        notice = f"{by} took back the choice of {_term(proposal)} for {proposal.unit}."
        return Consequence(
            f"Your choice of {_term(proposal)} is taken back.",
            [Keep([Choice(proposal, moment.now, stands=False)]), self._notice(proposal, notice)],
        )

    def _notice(self, term: Term, text: str) -> Send:
        notice = reply(Grounds.DONE, f"Renewal of {term.unit}", paragraph(text))
        return Send(self._settings.operators, notice)


def chosen(unit: str, view: View) -> Term | None:
    """A choice lasts as long as the offer that it was made from."""
    choice = view.record(Choice, unit.casefold())
    offers = view.records(Offer, group=unit.casefold())
    stands = choice and choice.stands and any(_is_of(choice.term, offer) for offer in offers)
    return choice.term if choice and stands else None


def _is_of(term: Term, offer: Offer) -> bool:
    return (term.months, term.rent, term.expires) == (offer.months, offer.rent, offer.expires)


def _open(offers: Sequence[Offer], today: date) -> list[Offer]:
    still_open = [offer for offer in offers if (offer.expires or today) >= today]
    return sorted(still_open, key=lambda offer: -offer.months)


def _term(term: Term | Offer) -> str:
    length = "month to month" if term.months == 1 else f"{term.months} months"
    return f"{length} at {term.rent} a month"


def _quote(lease: Tenant, offers: Sequence[Offer], view: View) -> list[Block]:
    ends = f"Your lease ends on {phrases.dated(lease.lease_end)}. " if lease.lease_end else ""
    lines = (
        phrases.opening(_term(offer))
        + (f", open until {phrases.dated(offer.expires)}" if offer.expires else "")
        for offer in offers
    )
    before = chosen(lease.unit, view)
    how = "To choose, reply with the term that you want."
    return [
        paragraph(f"{ends}For {lease.unit} we can offer:"),
        bullets(*lines),
        paragraph(
            f"You have chosen {_term(before)}, and can change that until you sign."
            if before
            else how
        ),
    ]


def _without_an_offer(lease: Tenant, offers: Sequence[Offer], text: str) -> Part:
    part = _refer(f"There is no open renewal offer for {lease.unit}.", offers)
    if lease.lease_end is None:
        return part
    ends = f"The lease of {lease.unit} on file ends on {phrases.dated(lease.lease_end)}."
    asking = [replace(one, facts=(ends, *one.facts)) for one in part.for_a_person]
    if not _ITS_END.search(text):
        return replace(part, for_a_person=asking)
    if re.search(r"(?i)renew|option|offer|extend", text):
        return replace(part, pieces=[paragraph(ends)], for_a_person=asking)
    return Part(Lane.RENEWAL, "It asks when the lease ends.", [paragraph(ends)], "Your lease")


def _signed(offer: Offer, text: str) -> Part:
    said = (
        f"Your renewal of {offer.unit} is already signed, for {_term(offer)}. I cannot change it."
    )
    wants_out = reading.declines_renewal(text) or reading.haggles(text, [offer.rent.decimal])
    wants_another = set(reading.terms_named(text)) - {offer.months}
    why = "The tenant wants to change a signed renewal."
    more = [ForAPerson(why, "the change that you ask for", _facts([offer]))]
    reason = "The renewal is signed, so nothing changes."
    return Part(
        Lane.RENEWAL,
        reason,
        [paragraph(said)],
        "Your renewal",
        for_a_person=more if wants_out or wants_another else [],
    )


def _refer(why: str, offers: Sequence[Offer]) -> Part:
    return Part(
        Lane.RENEWAL,
        why,
        topic="Your renewal",
        for_a_person=[ForAPerson(why, _LABEL, _facts(offers))],
    )


def _facts(offers: Sequence[Offer]) -> tuple[str, ...]:
    return tuple(
        f"{'Signed' if offer.is_signed else 'Approved'} for {offer.unit}: {_term(offer)}"
        + (
            f", until {phrases.dated(offer.expires)}."
            if offer.expires and not offer.is_signed
            else "."
        )
        for offer in offers
    )
