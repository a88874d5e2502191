"""Renewals: only approved offers are quoted, and a choice of term is no signature."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime

from steward.core.desk import Decision
from steward.core.grounds import Completed, LookedUp, OpenQuestion
from steward.core.joint_answers import PendingPart, Slot, grounded
from steward.core.matters import Action, Matter, Moment, Tell, View
from steward.core.money import Money
from steward.core.readbacks import Answered, Consequence, ReadBacks, Withdrawn
from steward.core.records import Keep, Record
from steward.core.replies import Send, reply
from steward.core.translations import Language, translatable
from steward.desks.property import phrases
from steward.desks.property.answer_parts import AnswerPart, ForAPerson
from steward.desks.property.balances import end_of, only_for_the_lease
from steward.desks.property.directory import Offer, Tenant
from steward.desks.property.policies import Fact
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.reading import acts
from steward.desks.property.reading.acts import PropertyAct
from steward.desks.property.reading.clauses import SURE
from steward.desks.property.reading.policy_search import answering
from steward.desks.property.reading.questions import asked_in
from steward.desks.property.reading.renewal_terms import (
    names_another_rent,
    picks_a_term,
    terms_named,
    without_the_term,
)
from steward.desks.property.reading.units import unit_named
from steward.desks.property.settings import Lane, PropertySettings
from steward.language.consent import CERTAIN, Verdict, exact_verdict, has_a_hedge
from steward.mail.document import Block, bullets, paragraph

TERM_READ_BACK = "renewal"

_READ_BACK = "read-back"
_LABEL = translatable("your renewal")
_FOR_THE_TEAM = Language()
_TOPIC = translatable("Your renewal")


@dataclass(frozen=True, slots=True)
class Term:
    unit: str
    months: int
    rent: Money
    expires: date | None
    tenant: str
    language: Language = field(default_factory=Language, compare=False)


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
        self.read_backs = ReadBacks(
            TERM_READ_BACK, Term, self, lambda term: (term.tenant,), lambda term: term.language
        )

    def answer(self, letter: PropertyMail, given: Sequence[PropertyAct]) -> AnswerPart | None:
        if not letter.tenancies:
            return only_for_the_lease(letter, Lane.RENEWAL, letter.language.say("a renewal"))
        units = [lease.unit for lease in letter.tenancies]
        unit = units[0] if len(units) == 1 else unit_named(letter.text, units)
        if unit is None:
            return _refer("The sender has several leases, and does not say which.", ())
        lease = letter.tenancies[units.index(unit)]
        offers = letter.view.records(Offer, group=unit.casefold())
        still_open = open_offers(offers, letter.today)
        if letter.is_legal:
            return _refer("It raises a legal topic, so no offer is quoted.", offers)
        renewing = [act for act in given if isinstance(act, acts.Renew)]
        if _has(given, acts.Leave):
            why = "The tenant seems not to be renewing."
        elif _has(given, acts.MoneyTrouble) or any(
            offers
            and names_another_rent(
                act,
                [*(one.rent for one in offers), *filter(None, [lease.rent] * (not act.is_choice))],
            )
            for act in renewing
        ):
            why = "The tenant asks for terms other than those approved."
        elif renewing or (_has(given, acts.Yes) and still_open and not chosen(unit, letter.view)):
            why = ""
        else:
            return None
        if signed := next((offer for offer in offers if offer.is_signed), None):
            if renewing and not why and all(act.confidence < SURE for act in renewing):
                return _refer("It may be about the renewal, which is signed already.", offers)
            named = {months for act in renewing for months in terms_named(act, [signed.months])}
            wants_a_change = bool(why or named - {signed.months})
            return _signed(signed, lease, letter, wants_a_change=wants_a_change)
        if why:
            return _refer(why, offers)
        if not still_open:
            return _without_an_offer(letter, lease, offers, renewing)
        return self._offer(letter, given, lease, still_open)

    def hear_verdict(self, letter: PropertyMail, linked: Sequence[Matter]) -> Decision | None:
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
        verdict = _verdict(letter, months)
        is_a_nod = any(act.is_a_nod for act in letter.reading.each(acts.Yes))
        if verdict is None or (is_a_nod and not asked[0].state.is_open):
            return None
        answered = Tell(asked[0].id, Answered(letter.origin, verdict))
        return Decision(verdict, "It answers the read-back of a renewal term.", [answered])

    def still_unanswered(self, letter: PropertyMail) -> AnswerPart | None:
        """For a reply to a read-back that asks for other things. A yes beside them is no yes."""
        units = [lease.unit.casefold() for lease in letter.tenancies if _READ_BACK in letter.latest]
        asked = [one for unit in units for one in letter.view.matters(TERM_READ_BACK, unit)]
        if not asked:
            return None
        term = _term(self.read_backs.proposal_in(asked[0].state), letter.language)
        said = paragraph(
            letter.language.say(
                "Your choice of {term} is not recorded yet. To record it, reply YES alone.",
                term=term,
            )
        )
        return AnswerPart(
            Lane.RENEWAL,
            "The read-back is still open.",
            grounded(OpenQuestion(asked[0]), said),
            about=(_READ_BACK,),
        )

    def _offer(
        self,
        letter: PropertyMail,
        given: Sequence[PropertyAct],
        lease: Tenant,
        offers: Sequence[Offer],
    ) -> AnswerPart | None:
        by_months = {offer.months: offer for offer in offers}
        renewing = [act for act in given if isinstance(act, acts.Renew)]
        choosing = [act for act in renewing if act.is_choice]
        stating = [act for act in renewing if picks_a_term(act) and terms_named(act, by_months)]
        named = {months for act in renewing for months in terms_named(act, by_months)}
        picked = {months for act in stating[-1:] for months in terms_named(act, by_months)}
        agrees = any(isinstance(act, acts.Yes) and not act.is_a_nod for act in given)
        if not named and len(offers) == 1 and (choosing or agrees):
            picked = set(by_months)
        if len(picked) == 1 and picked <= by_months.keys() and not _has(given, acts.Hedge):
            return self._choose(letter, by_months[picked.pop()])
        quote = grounded(
            LookedUp(lease, *offers), *quote_offers(lease, offers, letter.language, letter.view)
        )
        if named - by_months.keys():
            return replace(
                _refer("It asks about a term that is not on offer.", offers), pieces=quote
            )
        if choosing and _has(given, acts.Hedge):
            return _refer("The tenant would renew on a condition.", offers)
        if not renewing and (not agrees or _READ_BACK in letter.latest):
            return None
        return AnswerPart(Lane.RENEWAL, "The approved offers are quoted.", quote, _TOPIC)

    def _choose(self, letter: PropertyMail, offer: Offer) -> AnswerPart:
        language = letter.language
        term = Term(offer.unit, offer.months, offer.rent, offer.expires, letter.sender, language)
        if self.is_in_force(term, letter.view):
            said = language.say(
                "Your choice is already {term}, so nothing has changed.", term=_term(term, language)
            )
            return AnswerPart(
                Lane.RENEWAL,
                "That term is chosen already.",
                grounded(LookedUp(Choice, offer), paragraph(said)),
                _TOPIC,
            )
        earlier = letter.view.matters(TERM_READ_BACK, self.topic(term))

        def ask(slot: Slot) -> list[Action]:
            return [self.read_backs.ask(term, letter.now, slot)]

        return AnswerPart(
            Lane.RENEWAL,
            f"The tenant chooses {offer.months} months, which is read back.",
            [PendingPart(ask)],
            _TOPIC,
            [Tell(matter.id, Withdrawn()) for matter in earlier],
            about=(_READ_BACK,),
        )

    def topic(self, proposal: Term) -> str:
        return proposal.unit.casefold()

    def describe(self, proposal: Term, moment: Moment) -> tuple[str, Sequence[Block]]:
        say, term = proposal.language.say, _change(proposal, moment.view, proposal.language)
        understood = say(
            "You would like to renew {unit} for {term}. "
            "Agreeing records your choice. It is not a signature.",
            unit=proposal.unit,
            term=term,
        )
        return say(_TOPIC), (paragraph(understood),)

    def is_in_force(self, proposal: Term, view: View) -> bool:
        before = chosen(proposal.unit, view)
        return before is not None and replace(before, tenant=proposal.tenant) == proposal

    def grant(self, proposal: Term, by: str, moment: Moment) -> Consequence:
        offers, say = moment.view.records(Offer, group=self.topic(proposal)), proposal.language.say
        if any(offer.is_signed for offer in offers):
            return Consequence(
                say("The renewal has been signed meanwhile, so nothing has changed.")
            )
        if not any(_is_of(proposal, offer) for offer in open_offers(offers, moment.today)):
            return Consequence(say("That offer is no longer open, so nothing has changed."))
        change = _change(proposal, moment.view, _FOR_THE_TEAM)
        notice = f"{by} chose {change} for {proposal.unit}. Nothing is signed yet."
        return Consequence(
            say(
                "Your choice of {term} is recorded. The lease still has to be signed.",
                term=_term(proposal, proposal.language),
            ),
            self._record(Choice(proposal, moment.now), notice),
        )

    def refuse(self, proposal: Term, by: str, moment: Moment) -> Consequence:
        offers, say = moment.view.records(Offer, group=self.topic(proposal)), proposal.language.say
        if any(offer.is_signed for offer in offers):
            return Consequence(say("The renewal is signed, so nothing has changed."))
        if not self.is_in_force(proposal, moment.view):
            return Consequence(say("Nothing has changed."))
        notice = f"{by} took back the choice of {_term(proposal)} for {proposal.unit}."
        return Consequence(
            say("Your choice of {term} is taken back.", term=_term(proposal, proposal.language)),
            self._record(Choice(proposal, moment.now, stands=False), notice),
        )

    def _record(self, choice: Choice, text: str) -> list[Action]:
        """Stores the choice, and tells the team of it."""
        notice = reply(Completed(choice), f"Renewal of {choice.term.unit}", paragraph(text))
        return [Keep([choice]), Send(self._settings.operators, notice)]


def chosen(unit: str, view: View) -> Term | None:
    """A choice lasts as long as the offer that it was made from."""
    choice = view.record(Choice, unit.casefold())
    offers = view.records(Offer, group=unit.casefold())
    stands = choice and choice.stands and any(_is_of(choice.term, offer) for offer in offers)
    return choice.term if choice and stands else None


def _is_of(term: Term, offer: Offer) -> bool:
    return (term.months, term.rent, term.expires) == (offer.months, offer.rent, offer.expires)


def open_offers(offers: Sequence[Offer], today: date) -> list[Offer]:
    still_open = [offer for offer in offers if (offer.expires or today) >= today]
    return sorted(still_open, key=lambda offer: -offer.months)


def _has(given: Sequence[PropertyAct], kind: type[PropertyAct]) -> bool:
    return any(isinstance(act, kind) for act in given)


def _verdict(letter: PropertyMail, months: int) -> Verdict | None:
    """Only the term that was read back may stand beside a yes, and nothing beside a no."""
    reading = letter.reading
    if exact := exact_verdict(without_the_term(letter.words, months), letter.name.lower().split()):
        return Verdict(exact)
    answers = reading.each(acts.Yes, acts.No)
    rest = [act for act in reading.acts if act not in answers]
    if not answers or reading.unread or reading.held:
        return None
    if isinstance(answers[-1], acts.No):
        return None if rest else Verdict.NO
    is_plain = all(isinstance(act, acts.Yes) and act.confidence >= CERTAIN for act in answers)
    repeats = all(
        isinstance(act, acts.Renew)
        and act.is_choice
        and not act.ruled_out
        and terms_named(act, ()) <= {months}
        for act in rest
    )
    return Verdict.YES if is_plain and repeats and not has_a_hedge(letter.words) else None


def _term(term: Term | Offer, language: Language = _FOR_THE_TEAM) -> str:
    if term.months == 1:
        return language.say("month to month at {rent} a month", rent=term.rent)
    return language.say("{n} months at {rent} a month", n=term.months, rent=term.rent)


def _change(term: Term, view: View, language: Language) -> str:
    new, before = _term(term, language), chosen(term.unit, view)
    if before is None:
        return new
    return language.say("{new}, in place of {old}", new=new, old=_term(before, language))


def quote_offers(
    lease: Tenant, offers: Sequence[Offer], language: Language, view: View
) -> list[Block]:
    say = language.say
    opening = say("For {unit} we can offer:", unit=lease.unit)
    if lease.lease_end:
        ends = say("Your lease ends on {date}.", date=language.dated(lease.lease_end))
        opening = f"{ends} {opening}"
    lines = (
        say(
            "{term}, open until {date}", term=_term(one, language), date=language.dated(one.expires)
        )
        if one.expires
        else _term(one, language)
        for one in offers
    )
    closing = say("To choose, reply with the term that you want.")
    if before := chosen(lease.unit, view):
        closing = say(
            "You have chosen {term}, and can change that until you sign.",
            term=_term(before, language),
        )
    return [paragraph(opening), bullets(*map(phrases.opening, lines)), paragraph(closing)]


def _without_an_offer(
    letter: PropertyMail, lease: Tenant, offers: Sequence[Offer], asked: Sequence[PropertyAct]
) -> AnswerPart:
    part = _refer(f"There is no open renewal offer for {lease.unit}.", offers)
    if lease.lease_end is None:
        return part
    language, model = letter.language, letter.reader.model
    ends = language.say("Your lease ends on {date}.", date=language.dated(lease.lease_end))
    questions = [one for act in asked for one in asked_in(act, letter.reading)]
    # A wish to leave early is on the same subject, and the date does not answer it.
    fact = Fact("When does my lease end?", "It ends on the date on file.", paragraph(ends))
    if questions and all(answering(one, [fact], model) for one in questions):
        return AnswerPart(
            Lane.RENEWAL,
            "It asks when the lease ends.",
            grounded(LookedUp(lease), paragraph(ends)),
            _TOPIC,
        )
    on_file = f"The lease of {lease.unit} on file ends on {phrases.dated(lease.lease_end)}."
    asking = [replace(one, facts=(on_file, *one.facts)) for one in part.for_a_person]
    return replace(part, for_a_person=asking)


def _signed(
    offer: Offer, lease: Tenant, letter: PropertyMail, *, wants_a_change: bool
) -> AnswerPart:
    said = letter.language.say(
        "Your renewal of {unit} is already signed, for {term}. I cannot change it.",
        unit=offer.unit,
        term=_term(offer, letter.language),
    )
    blocks = [paragraph(said), *map(paragraph, filter(None, [end_of(lease, letter.language)]))]
    why = "The tenant wants to change a signed renewal."
    more = [ForAPerson(why, translatable("the change that you ask for"), _facts([offer]))]
    reason = "The renewal is signed, so nothing changes."
    return AnswerPart(
        Lane.RENEWAL,
        reason,
        grounded(LookedUp(offer, lease), *blocks),
        _TOPIC,
        for_a_person=more * wants_a_change,
    )


def _refer(why: str, offers: Sequence[Offer]) -> AnswerPart:
    asking = ForAPerson(why, _LABEL, _facts(offers))
    return AnswerPart(Lane.RENEWAL, why, topic=_TOPIC, for_a_person=[asking])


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
