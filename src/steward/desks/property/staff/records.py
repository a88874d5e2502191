"""A colleague keeps the records: units, rents, vendors, visits and days without tours."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from steward.core.dates import day_words, moment_words
from steward.core.grounds import Completed, Evidence, LookedUp
from steward.core.matters import Action, Moment, Tell, View
from steward.core.money import Money
from steward.core.readbacks import Consequence, ReadBacks, Withdrawn, is_granted
from steward.core.records import Keep
from steward.core.wording import counted, listed
from steward.desks.property import phrases
from steward.desks.property.answer_parts import AnswerPart
from steward.desks.property.directory import Balance, Unit, Vendor
from steward.desks.property.leasing.tours import BOOKED, NoTours, Tour
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.reading.visits import Visit
from steward.desks.property.repairs import steps, wording
from steward.desks.property.repairs.work_orders import WorkOrder
from steward.desks.property.settings import Lane
from steward.desks.property.staff.wording import said
from steward.mail.document import Block, bullets, paragraph

RECORD_READ_BACK = "record"


@dataclass(frozen=True, slots=True)
class Amendment:
    """One change. It has a unit, a vendor, a work order or some days."""

    by: str
    unit: str = ""
    is_let: bool = False
    free_from: date | None = None
    rent: Money | None = None
    vendor: Vendor | None = None
    order_id: str = ""
    visit: Visit | None = None
    days: tuple[date, ...] = ()
    has_tours: bool = False

    def __str__(self) -> str:
        if self.vendor:
            firm = self.vendor
            return f"{firm.name} ({firm.email}) gets all new {firm.trade} work"
        if self.visit:
            return f"the visit for {self.order_id} is on {self.visit.words()}"
        if self.days:
            days = listed([day_words(day) for day in self.days])
            return f"tours can{'' if self.has_tours else 'not'} be booked for {days}"
        if self.is_let:
            return f"{self.unit} is let, and I no longer offer it"
        free = [f"is on offer from {day_words(self.free_from)}"] if self.free_from else []
        rent = [f"is advertised at {self.rent} a month"] if self.rent else []
        return f"{self.unit} {listed([*free, *rent])}"


class Amending:
    def __init__(self) -> None:
        self.read_backs = ReadBacks(RECORD_READ_BACK, Amendment, self, lambda one: (one.by,))

    def carry_out(self, change: Amendment, letter: PropertyMail, *, is_sure: bool) -> AnswerPart:
        """What the model is not sure of is read back, and so is any change of vendor."""
        earlier = letter.view.matters(RECORD_READ_BACK, self.topic(change))
        withdrawn = [Tell(matter.id, Withdrawn()) for matter in earlier]
        if not is_sure or change.vendor:
            asking = self.read_backs.ask(change, letter.now)
            return AnswerPart(Lane.STAFF, "The change is read back.", actions=[*withdrawn, asking])
        done = _made(change, letter.view, letter.today)
        kept = (one.records for one in done.actions if isinstance(one, Keep))
        results: list[Evidence] = [record for records in kept for record in records]
        results += [steps.VisitSet(change.visit)] if change.visit and done.actions else []
        grounds = Completed(*results) if results else LookedUp(WorkOrder)
        told = said("It changes the records.", grounds, paragraph(done.line))
        return replace(told, actions=[*withdrawn, *done.actions])

    def topic(self, proposal: Amendment) -> str:
        if proposal.vendor:
            return proposal.vendor.trade
        rent = " rent" * (proposal.rent is not None and not proposal.free_from)
        return f"{proposal.unit}{rent}{proposal.order_id}{' '.join(map(str, proposal.days))}"

    def describe(self, proposal: Amendment, moment: Moment) -> tuple[str, Sequence[Block]]:
        understood = f"I have changed nothing yet. Shall I record that {proposal}?"
        told = " The resident would be told." * bool(proposal.visit)
        return f"Record this? {phrases.opening(str(proposal))}", [paragraph(understood + told)]

    def is_in_force(self, proposal: Amendment, view: View) -> bool:
        """A second yes must not undo what was changed since the first."""
        asked = view.matters(RECORD_READ_BACK, self.topic(proposal), only_open=False, most=10)
        return any(
            is_granted(one.state) and self.read_backs.proposal_in(one.state) == proposal
            for one in asked
        )

    def grant(self, proposal: Amendment, by: str, moment: Moment) -> Consequence:
        return _made(proposal, moment.view, moment.today)

    def refuse(self, proposal: Amendment, by: str, moment: Moment) -> Consequence:
        if self.is_in_force(proposal, moment.view):
            return Consequence("It was recorded already. To change it, write what is right now.")
        return Consequence("Nothing has changed.")


def arrears(letter: PropertyMail) -> AnswerPart:
    """It is the team's own record, so the figures are given with their date, however old."""
    balances = letter.view.records(Balance)
    owing = sorted((one for one in balances if one.amount.minor > 0), key=lambda one: -one.amount)
    reason = "It asks who is behind on rent."
    if not balances:
        return said(reason, LookedUp(Balance), paragraph("I have no balances on file."))
    as_of = f"As of {phrases.dated(min(one.as_of for one in owing or balances))}"
    if not owing:
        return said(reason, LookedUp(Balance), paragraph(f"{as_of}, nobody owes anything."))
    total = sum((one.amount for one in owing), owing[0].amount.zero)
    lines = [
        " ".join(filter(None, (f"{one.unit}: {one.amount}", one.name and f"({one.name})")))
        for one in owing
    ]
    opening = f"{as_of}, {total} is owed by {counted(len(owing), 'unit')}:"
    return said(reason, LookedUp(Balance), paragraph(opening), bullets(*lines))


def _made(change: Amendment, view: View, today: date) -> Consequence:
    line, tours = f"{phrases.opening(str(change))}.", view.records(Tour, status=BOOKED, since=today)
    actions: list[Action]
    if firm := change.vendor:
        ranks = [one.rank for one in view.records(Vendor) if one.trade is firm.trade]
        return Consequence(line, [Keep([replace(firm, rank=min(ranks, default=1) - 1)])])
    if change.visit:
        order = view.record(WorkOrder, change.order_id)
        if order is None or not (order.is_open and order.has_vendor) or change.visit.day < today:
            return Consequence(
                f"{change.order_id} no longer waits for that visit, so nothing changed."
            )
        line = f"{wording.vendor_name(order)} comes for {order.id} on {change.visit.words()}."
        return Consequence(line, [steps.tell(order, steps.VisitSet(change.visit), view)])
    if change.days:
        actions = [Keep([NoTours(day, not change.has_tours) for day in change.days])]
        booked = [one for one in tours if one.day in change.days and not change.has_tours]
        return Consequence(f"{line}{_still_booked(booked)}", actions)
    unit = view.record(Unit, change.unit.casefold()) or Unit(change.unit)
    free_from = None if change.is_let else change.free_from or unit.available_from
    actions = [Keep([replace(unit, available_from=free_from, rent=change.rent or unit.rent)])]
    booked = [one for one in tours if change.is_let and one.units == (unit.name,)]
    lease = " The rent on its lease is unchanged." * bool(change.rent and not free_from)
    return Consequence(f"{line}{lease}{_still_booked(booked)}", actions)


def _still_booked(tours: Sequence[Tour]) -> str:
    named = [f"{one.name or one.email} on {moment_words(one.start)}" for one in tours]
    return f" I have not cancelled the tours of {listed(named)}." if named else ""
