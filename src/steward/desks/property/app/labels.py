"""The property desk in replays and golden sets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, timedelta
from typing import ClassVar

import sqlalchemy as sa

from steward.core.matters import View
from steward.core.screen import BULK
from steward.core.settings import Mode
from steward.desks.property.automated_alerts import text_of_notice
from steward.desks.property.conditions import EMERGENCIES
from steward.desks.property.directory import Balance, Offer, Policy, Tenant, Trade, Unit, Vendor
from steward.desks.property.intents import Intent, SenderRole
from steward.desks.property.policies import Removed, Taught
from steward.desks.property.property_mail import tenancies_of
from steward.desks.property.reading.portal_forms import read_form
from steward.desks.property.reading.reader import PropertyReader
from steward.desks.property.reading.sensitive import topics_in
from steward.desks.property.repairs.work_orders import OPEN, WorkOrder
from steward.golden.desk_labels import GUESSED_FROM, DeskLabels
from steward.golden.labels import EMERGENCY
from steward.golden.roles import STRANGER, TEAM, Roles
from steward.mail import Mail, base_subject, is_reply_subject
from steward.models.labels import Model
from steward.runtime.home import HostedDesk
from steward.store import records, schema
from steward.store.database import Connection
from steward.store.view import StoreView

_DUTIES = """\
Steward is a program that reads a landlord's office mail. It replies to a question about a vacant \
home or a tour, to a tenant's repair, balance, renewal or everyday question, and always to an \
emergency. It tells a person of legal threats, discrimination, disputes and invoices in doubt. It \
writes nothing for adverts, automatic mail, thanks, vendors' notices, documents or staff talk, nor \
in a thread that the team has answered."""
_MONITORED = " People read this inbox too, so it leaves to them, in silence, what fits no lane."
_UNMONITORED = " Nobody else reads this inbox, so it passes to a person what fits no lane."
_MEANINGS = {
    "lead": "asks about renting a home from us, or about a tour",
    "maintenance": "reports a fault in their home or building, or asks about a repair",
    "renewal": "asks about renewing or extending their lease",
    "balance": "asks what they owe, or whether their payment came",
    "resident_question": "a resident asks about rules, services or anything else",
    "vendor": "a contractor's or supplier's invoice, quote or appointment",
    "document": "hands in a document or a report, and asks nothing",
    "junk": "an advert, a sales pitch, a newsletter or a scam",
    "remark": "a person's mail that asks for nothing, such as thanks",
    "unclear": "none of these, or you cannot tell",
    EMERGENCY: "reports present danger, such as fire, gas, carbon monoxide or a flood",
    "staff": "someone on the landlord's own team wrote it",
}
_LOOKING = timedelta(days=90)
"""A rent roll often gives only the latest term. Who still wrote after so long had moved in."""


class PropertyLabels(DeskLabels):
    meanings = _MEANINGS
    roles: ClassVar[Mapping[str, str]] = {
        "tenant": "a tenant",
        "vendor": "a vendor",
        STRANGER: DeskLabels.roles[STRANGER],
        TEAM: DeskLabels.roles[TEAM],
    }
    stored = (Unit, Tenant, Balance, Offer, Vendor, Policy, Taught, Removed)
    irrelevant_settings = ("calendars",)
    reads_ahead = True

    def __init__(self, hosted: HostedDesk) -> None:
        super().__init__(hosted)
        self.duties = _DUTIES + (_MONITORED if hosted.desk.settings.is_monitored else _UNMONITORED)

    def senders(self, first_wrote: Mapping[str, date] | None = None) -> Roles:
        if not self.context.database.exists:
            return super().senders()
        with self.hosted.records.view() as view:
            return _Directory(self.hosted.desk.settings.trusted, view, first_wrote or {})

    def guess(self, mail: Mail, role: str) -> str:
        if role == TEAM:
            return Intent.STAFF
        subject = "" if is_reply_subject(mail.subject) else mail.subject[:300]
        words = (mail.words or mail.text)[:GUESSED_FROM]
        reading = PropertyReader(self.hosted.records.model).read(role, subject, words)
        if any(sign.condition in EMERGENCIES for sign in reading.signs):
            return EMERGENCY
        return reading.kind if reading.kind in tuple(Intent) else Intent.UNCLEAR

    def advice_after_sweep(self, counts: Mapping[str, object]) -> Iterator[str]:
        if not counts["tenant"]:
            command = f"steward import {self.hosted.name} tenants FILE"
            yield f"No sender is a known tenant. First run `{command}`."
        if not counts["ours"]:
            yield "None of it is your own sent mail. Sweep that too: what you did next is a label."

    def impose_role(self, sender: str, role: str, day: date) -> None:
        """The records may be years younger than the mail, so the case has the last word."""
        desk = self.hosted.name
        with self.context.database.transaction() as connection:
            view = StoreView(connection, desk, Mode.LIVE, ())
            theirs = sa.delete(schema.records).filter_by(desk=desk, mode="shared", group=sender)
            if role == SenderRole.TENANT:
                if not tenancies_of(sender, view, day):
                    records.keep(connection, desk, Mode.LIVE, [Tenant("unknown", "", sender)])
                return
            connection.execute(theirs.filter_by(kind=Tenant.__name__))
            if role != SenderRole.VENDOR:
                connection.execute(theirs.filter_by(kind=Vendor.__name__))
            elif not view.records(Vendor, group=sender):
                vendor = Vendor(sender, Trade.GENERAL, sender, rank=99)
                records.keep(connection, desk, Mode.LIVE, [vendor])

    def drop_stale(self, connection: Connection, before: date) -> None:
        orders = sa.update(schema.records).filter_by(
            desk=self.hosted.name, mode=Mode.LIVE, kind=WorkOrder.__name__, status=OPEN
        )
        connection.execute(orders.where(schema.records.c.day < before).values(status=None))

    def read_ahead(self, mail: Mail, role: str, model: Model) -> None:
        if role == TEAM:
            return
        subject = "" if is_reply_subject(mail.subject) else base_subject(mail.subject)
        if mail.machine is None:
            words = mail.words or mail.text
            topics_in(f"{subject}\n{words}".strip(), False)
            PropertyReader(model).read(role, subject, words)
        elif mail.machine.kind in BULK:
            form = read_form(mail)
            if form is None or form.is_news or not form.is_labelled:
                PropertyReader(model).read(role, subject, text_of_notice(mail))


class _Directory(Roles):
    """Who an address belonged to on a given day, as far as today's records can tell."""

    def __init__(self, team: Iterable[str], view: View, first_wrote: Mapping[str, date]) -> None:
        """Without `first_wrote`, a lease counts before it begins, as it does for a live desk."""
        super().__init__(team)
        self._first_wrote = first_wrote
        self._vendors = {one.email: "vendor" for one in view.records(Vendor) if one.email}
        self._leases: dict[str, list[Tenant]] = defaultdict(list)
        self._last_let: dict[str, date] = defaultdict(lambda: date.min)
        for lease in view.records(Tenant):
            unit = lease.unit.casefold()
            self._last_let[unit] = max(self._last_let[unit], lease.lease_start or date.min)
            if lease.email:
                self._leases[lease.email].append(lease)
        self.known = self._vendors | dict.fromkeys(self._leases, "tenant") | self.known

    def of(self, address: str, day: date) -> str:
        role = super().of(address, day)
        if role == "tenant" and not any(self._holds(one, day) for one in self._leases[address]):
            return self._vendors.get(address, STRANGER)
        return role

    def _holds(self, lease: Tenant, day: date) -> bool:
        settled = self._first_wrote.get(lease.email, date.min) + _LOOKING
        has_begun = day >= min(lease.lease_start or date.min, settled)
        is_let_again = (lease.lease_end or date.max) <= self._last_let[lease.unit.casefold()] <= day
        return has_begun and not is_let_again
