"""What is worth keeping from mail that gets no reply."""

from dataclasses import dataclass
from datetime import date, datetime

from steward.core.money import Money
from steward.core.records import Record
from steward.core.safe_quoting import without_shouting
from steward.core.wording import listed
from steward.desks.property import phrases
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.reading.acts import Time
from steward.desks.property.reading.paperwork import read_papers
from steward.desks.property.reading.visits import visit_in
from steward.desks.property.repairs.reports import unit_of
from steward.desks.property.repairs.work_orders import WorkOrder, ids_in, orders_named


@dataclass(frozen=True, slots=True)
class Note(Record):
    id: str
    """The day on which it was kept, and its number on that day."""
    at: datetime
    sender: str
    is_verified: bool
    subject: str
    unit: str = ""
    work_order: str = ""
    invoice: str = ""
    amount: Money | None = None
    due: date | None = None
    appointment: str = ""
    expires: date | None = None
    files: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return self.id

    @property
    def day(self) -> date:
        return date.fromisoformat(self.id[:10])

    def summary(self) -> str:
        facts = (
            self.invoice and f"invoice {self.invoice}",
            self.amount and str(self.amount),
            self.due and f"due {phrases.dated(self.due)}",
            self.appointment and f"visit on {self.appointment}",
            self.expires and f"expires {phrases.dated(self.expires)}",
            self.files and f"with {listed(self.files)}",
            self.unit and f"unit {self.unit}",
            self.work_order,
        )
        doubt = "" if self.is_verified else " (not verified)"
        said = ", ".join(str(fact) for fact in facts if fact) or "nothing more"
        return without_shouting(f'{self.sender}{doubt}, "{self.subject}": {said}')


def note_of(letter: PropertyMail, order: WorkOrder | None = None) -> Note | None:
    """None where there is nothing to keep."""
    order = order or next(iter(orders_named(ids_in(letter.text), letter.view)), None)
    files = tuple(phrases.shortened(one.filename, 80) for one in letter.attachments if one.filename)
    facts = read_papers(letter.subject, letter.words, letter.written)
    visit = visit_in(letter.reading.each(Time), letter.written)
    dates = (facts.due, visit, facts.expires)
    if not (facts.invoice_number or facts.amount or any(dates) or files):
        return None
    try:
        amount = Money.of(facts.amount, letter.settings.currency) if facts.amount else None
    except ValueError:
        amount = None  # It is in some other currency.
    earlier = len(letter.view.records(Note, since=letter.today))
    return Note(
        f"{letter.today} {earlier:06}",
        letter.arrived_at,
        letter.sender,
        letter.is_verified,
        phrases.shortened(letter.origin.subject, 120),
        order.unit if order else unit_of(letter),
        order.id if order else "",
        facts.invoice_number or "",
        amount,
        facts.due,
        visit.words() if visit else "",
        facts.expires,
        files[:10],
    )
