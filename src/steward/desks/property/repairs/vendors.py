"""A vendor's mail about an order. Its date goes to the resident, and the rest to the team."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta

from steward.core.desk import Decision
from steward.core.escalations import Escalations, Referral
from steward.core.grounds import LookedUp
from steward.core.matters import Action
from steward.core.records import Keep
from steward.core.replies import Quiet, Send, reply
from steward.core.safe_quoting import theirs
from steward.desks.property.conditions import Urgency
from steward.desks.property.intents import Intent, SenderRole
from steward.desks.property.notes import note_of
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.reading import acts
from steward.desks.property.reading.acts import OfAThing, PropertyReading
from steward.desks.property.reading.clauses import SURE
from steward.desks.property.reading.renewal_terms import names_a_sum
from steward.desks.property.reading.same_fault import is_named_in
from steward.desks.property.reading.visits import choices_in, keeps_the_hours, spares, visit_in
from steward.desks.property.repairs import reports, steps, wording
from steward.desks.property.repairs.matching import defects_of, names, successor
from steward.desks.property.repairs.status_updates import audience_of
from steward.desks.property.repairs.work_orders import (
    OPEN,
    PROGRESS,
    QUESTION,
    Defect,
    WorkOrder,
    ids_in,
    orders_named,
)
from steward.language.times.mentions import mentions
from steward.mail.document import paragraph

_NO_DATE = "The vendor's mail gives no date, and does not say that it is done."
_ALL_OF_IT = 0.9
_SOON_AFTER = timedelta(days=3)
_UNDERSTOOD = (
    *(acts.Time, acts.Cannot, acts.Fixed, acts.Unfixed, acts.Decline, acts.Price),
    *(acts.Invoice, acts.Prepare, acts.Detail, acts.Yes),
)


def orders_of_vendor(letter: PropertyMail) -> list[WorkOrder]:
    """Those that the mail speaks of, if its sender is their vendor."""
    typed, view = orders_named(ids_in(letter.text), letter.view), letter.view
    # A colleague's words to the vendor start a thread that only its subject ties to the order.
    in_thread = orders_named(letter.about, view) or orders_named(
        ids_in(letter.origin.subject), view
    )
    meant = [order for order in typed or in_thread if _is_vendor(letter, order)]
    if meant or typed or letter.role is not SenderRole.VENDOR:
        return meant
    unit = reports.unit_of(letter).casefold()
    theirs = [one for one in view.records(WorkOrder, status=OPEN) if _is_vendor(letter, one)]
    meant = [one for one in theirs if (one.group == unit if unit else _is_news_of(one, letter))]
    return meant if len(meant) == 1 else []


def _is_news_of(order: WorkOrder, letter: PropertyMail) -> bool:
    """An advert names such things too."""
    if not any(is_named_in(letter.words, one.thing) for one in order.defects):
        return False
    reading = letter.reading
    return reading.kind != "junk" and reading.has(acts.Time, acts.Fixed, acts.Unfixed)


def hear_vendor(
    letter: PropertyMail, orders: list[WorkOrder], escalations: Escalations
) -> Decision:
    return _Hearing(letter, letter.reading.held_back(), orders, escalations).decide()


def _is_vendor(letter: PropertyMail, order: WorkOrder) -> bool:
    """A colleague of the vendor counts, if they answer the mail that the vendor got."""
    if order.vendor is None or order.was_reported_by(letter.sender):
        return False
    same_firm = letter.sender.rpartition("@")[2] == order.vendor.email.rpartition("@")[2]
    is_colleague = same_firm and order.id in letter.about and letter.role is not SenderRole.TENANT
    return letter.sender == order.vendor.email or is_colleague


@dataclass
class _Hearing:
    letter: PropertyMail
    reading: PropertyReading
    orders: list[WorkOrder]
    escalations: Escalations
    actions: list[Action] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """Why it takes a person."""
    is_dated: bool = False
    is_news: bool = False
    """The team hears of it, though it needs no decision."""

    @property
    def order(self) -> WorkOrder:
        return self.orders[0]

    def decide(self) -> Decision:
        letter, reading = self.letter, self.reading
        note = note_of(letter, self.order)
        has_news = reading.has(acts.Time, acts.Cannot, acts.Fixed, acts.Decline, acts.Prepare)
        if reading.is_small_talk:
            pass
        elif not letter.is_verified:
            self.doubts.append("It claims to be from the vendor, so I did not act on it.")
        elif self.orders[1:] and has_news:
            self.doubts.append("It speaks of several orders, and I cannot tell which is meant.")
        else:
            self._hear()
        urgency = self._page()
        reasons = [f"It is from the vendor of {self.order.id}.", *self.reasons]
        reasons += ["A note is kept."] if note else []
        ending = self._refer() if self.doubts else self._let_the_team_know()
        actions = [Keep([note] if note else []), *self.actions, ending]
        reason = " ".join([*reasons, *self.doubts])
        return Decision(Intent.VENDOR, reason, actions, urgency=urgency, reading=reading)

    def _hear(self) -> None:
        reading, order = self.reading, self.order
        has_more = any(not isinstance(act, _UNDERSTOOD) for act in reading.acts)
        if order.has_vendor:
            event = self._visit()
            event = self._progress() or event
            self.actions += [steps.tell(order, event, self.letter.view)] if event else []
        elif self._takes_back_done():
            dated = self._visit()
            reopen = steps.Reopen(dated if isinstance(dated, steps.VisitSet) else None)
            self.actions.append(steps.tell(order, reopen, self.letter.view))
            self.reasons.append("They take back that it is done, so it is open again.")
            self.is_news = True
        elif reading.has(acts.Time) or (order.is_open and reading.has(acts.Fixed)):
            lapse = "is no longer theirs" if order.is_open else "is closed"
            self.doubts.append(f"The order {lapse}, so the resident was not told of this.")
        elif reading.has(acts.Unfixed) and not order.is_open:
            self.doubts.append("The order is closed, and the vendor says that work is left.")
        self._instructions()
        findings = " ".join(act.words for act in reading.each(acts.Detail))
        is_priced = names_a_sum(findings, self.letter.settings.currency)
        if reading.has(acts.Price) or (is_priced and not reading.has(acts.Invoice)):
            self.doubts.append("The vendor names a price, which only you can accept.")
        if has_more:
            self.doubts.append("The vendor has a question or news for you.")
        if reading.unread:
            self.doubts.append("I did not understand all of it." if self.reasons else _NO_DATE)

    def _takes_back_done(self) -> bool:
        """Only their own word, only soon after, and not once the fault has been reported anew."""
        letter, order, reading = self.letter, self.order, self.reading
        is_theirs = order.closed_by == wording.vendor_name(order)
        is_recent = order.closed_at is not None and letter.now - order.closed_at < _SOON_AFTER
        said = [act for act in reading.each(acts.Time, acts.Unfixed) if act.confidence >= SURE]
        if not (is_theirs and is_recent and said) or reading.has(acts.Fixed, acts.Invoice):
            return False
        return successor(order, letter.view.records(WorkOrder, status=OPEN), letter) is order

    def _visit(self) -> object | None:
        letter, reading, order = self.letter, self.reading, self.order
        times = reading.each(acts.Time)
        visit = visit_in(
            times, letter.written, order.visit_day or (order.wish.day if order.wish else None)
        )
        if visit and visit.is_over(letter.local(letter.now)):
            self.doubts.append(
                f"The vendor meant to come on {visit.words()}. That had passed when I read "
                "their mail, so the resident was not told."
            )
        elif visit:
            is_now = any(one.is_now for one in times)
            if not visit.has_hours:  # The hours that were spoken of before may stand.
                if order.hours and keeps_the_hours(times):
                    visit = replace(order.hours, day=visit.day, is_firm=visit.is_firm)
                elif order.wish and order.wish.day == visit.day and reading.has(acts.Yes):
                    visit = order.wish
            return self._dated(steps.VisitSet(visit, is_now))
        elif order.wish and reading.has(acts.Yes) and not times and not reading.has(acts.Hedge):
            return self._dated(steps.VisitSet(replace(order.wish, is_firm=True)))
        elif choices := choices_in(times, letter.written, letter.local(letter.now)):
            self.is_news = True
            return self._dated(steps.VisitSet(choices[0], others=tuple(choices[1:])))
        elif times:
            self.doubts.append("The vendor names no one day that I can pass on.")
        ruled_out = [words for one in reading.each(acts.Cannot) for words in one.ruled_out]
        if reading.has(acts.Cannot) and not visit:
            if order.visit_day and not spares(order.visit_day, ruled_out, letter.written):
                self.reasons.append("They cannot come.")
                return steps.VisitCalledOff()
            self.doubts.append(_NO_DATE)
        return None

    def _dated(self, event: steps.VisitSet) -> steps.VisitSet:
        self.is_dated = True
        self.reasons.append("Its date is passed on.")
        return event

    def _progress(self) -> object | None:
        """An order closes only when every one of its faults is done."""
        reading, order = self.reading, self.order
        done, declined = reading.each(acts.Fixed), reading.each(acts.Decline)
        before = defects = defects_of(order, self.letter.reader)
        is_in_part = bool(done or self.is_dated) or (
            all(act.thing for act in declined)
            and 0 < len(self._named(declined, before)) < len(before)
        )
        if declined and not is_in_part:
            self.reasons.append("They cannot take it.")
            return steps.Declined(words=reports.quoted(declined))
        if declined:
            refused = self._named(declined, defects) if defects[1:] else []
            defects = tuple(
                replace(one, is_declined=True) if one in refused else one for one in defects
            )
            defects += () if refused else (Defect(declined[0].thing, "", is_declined=True),)
            self.doubts.append(
                "The vendor declines a part of the order, which needs somebody else."
            )
        theirs = [one for one in defects if not (one.is_done or one.is_declined)]
        goes_on = reading.has(acts.Unfixed, acts.Time, acts.Price, acts.Hedge)
        # Beside one thing that is mended, other news may well be of a thing that is not.
        goes_on |= reading.has(acts.Other) and self._leaves_a_thing_out(done, theirs)
        # Beside a thing that is named, only a clear word stands for all the others.
        bar = _ALL_OF_IT if any(act.thing for act in done) else 0
        is_of_all = any(not act.thing and act.confidence >= bar for act in done)
        is_whole = not goes_on and (len(theirs) < 2 or is_of_all)
        mended = theirs if done and is_whole else self._named(done, theirs) if theirs[1:] else []
        defects = tuple(replace(one, is_done=True) if one in mended else one for one in defects)
        self.actions += [Keep([replace(order, defects=defects)])] if defects != before else []
        if done and not goes_on and mended == theirs:
            if any(one.is_declined for one in defects):
                return steps.Declined(is_the_rest=True)
            self.reasons.append("They report it done, so it is closed.")
            return steps.Close(wording.vendor_name(order))
        if (done or reading.has(acts.Unfixed)) and not self.is_dated:
            self.doubts.append("The work seems not to be all done, and I read no new date.")
        return None

    def _leaves_a_thing_out(self, done: Sequence[OfAThing], defects: Sequence[Defect]) -> bool:
        things = [Defect(thing, "") for one in defects for thing in one.thing.split(", ") if thing]
        names_each = bool(done) and all(act.thing for act in done)
        return names_each and len(self._named(done, things)) < len(things)

    def _named(self, said: Sequence[OfAThing], defects: Sequence[Defect]) -> list[Defect]:
        return [one for one in defects if any(names(act, one, self.letter) for act in said)]

    def _instructions(self) -> None:
        """A vendor's own words reach a resident only once a person has approved them."""
        letter, order = self.letter, self.order
        if not (said := [one for one in self.reading.each(acts.Prepare) if not self._is_moot(one)]):
            return
        audience = audience_of(order, letter, letter.settings, is_coming=True)
        residents = [one for one in audience if one.sender not in letter.settings.trusted]
        if not residents:
            self.doubts.append("The vendor has instructions for whoever is there.")
            return
        vendor, why = wording.vendor_name(order), "The vendor has instructions for the resident."
        is_the_first = residents[0].sender == order.reporters[0].sender and order.name
        referral = Referral(
            residents[0],
            order.name if is_the_first else residents[0].sender,
            letter.standing,
            f"{vendor} has instructions for {wording.place_of(order)} ({order.id})",
            reports.quoted(said),
            why,
            letter.arrived_at,
            wording.facts(order, letter)[:1],
            (order.id, QUESTION),
            written_at=letter.written_at,
            draft=f'{vendor} asks: "{reports.quoted(said)}"',
        )
        self.reasons.append(why)
        self.actions.append(self.escalations.refer(referral, letter.view))

    def _is_moot(self, act: acts.Prepare) -> bool:
        """With the work done early, doubtful words on the day of its visit only call that off."""
        day = self.order.visit_day
        if not (day and day > self.letter.today and self.reading.has(acts.Fixed)):
            return False
        named = (one.days for one in mentions(act.words, self.letter.written) if one.days)
        return act.confidence < SURE and any(days.fits(day) for days in named)

    def _page(self) -> Urgency | None:
        """For an urgent fault that the vendor has found. Danger was dealt with before."""
        letter, order = self.letter, self.order
        found = [sign.condition for sign in self.reading.signs]
        urgent = [one for one in letter.settings.urgent if one in found]
        if not urgent or (order.is_open and order.urgency is not Urgency.ROUTINE):
            return None
        as_urgent = replace(order, urgency=Urgency.URGENT)
        report = reports.for_paging(letter, letter.words, as_urgent, urgent, "Its vendor says so.")
        self.actions += reports.urgent_page(report, letter)
        self.reasons.append("It reports an urgent fault, so on-call is paged.")
        return Urgency.URGENT

    def _let_the_team_know(self) -> Action:
        """Findings need no decision. Where people read the inbox, they have them already."""
        letter, order = self.letter, self.order
        has_findings = self.reading.has(acts.Detail, acts.Unfixed) or (
            self.is_dated and self.reading.has(acts.Fixed)
        )
        has_findings |= self.reading.has(acts.Cannot) and not self.is_dated
        has_findings |= self.is_news
        if not has_findings or letter.settings.team_monitored:
            return Quiet(needs_a_look=has_findings)
        opening = f"{wording.vendor_name(order)} writes this on {wording.named(order)}:"
        closing = paragraph(*self.reasons, "Nothing is needed from you.")
        blocks = (paragraph(opening), theirs(letter.words), closing)
        return Send(
            letter.settings.operators,
            reply(LookedUp(order, letter.reading), f"News of {order.id}", *blocks),
        )

    def _refer(self) -> Action:
        letter, orders, vendor = self.letter, self.orders, wording.vendor_name(self.order)
        facts = [fact for one in orders for fact in wording.facts(one, letter)[: 2 - one.is_open]]
        is_only_progress = not any(not isinstance(act, _UNDERSTOOD) for act in self.reading.acts)
        sort = PROGRESS if is_only_progress else QUESTION
        referral = Referral(
            letter.origin,
            vendor,
            letter.standing,
            f"{vendor} on {self.order.id}",
            letter.words,
            " ".join(dict.fromkeys(self.doubts)),
            letter.arrived_at,
            (*facts, *self.reasons, "None of these words have gone to the resident."),
            # One that is about nothing but its order ends when that has a date.
            (self.order.id,)
            if self.doubts == [_NO_DATE]
            else (Intent.VENDOR, sort, *(one.id for one in orders)),
            written_at=letter.written_at,
        )
        return self.escalations.refer(referral, letter.view)
