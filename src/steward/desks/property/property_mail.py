"""A mail as the lanes see it: who wrote, what they said, and in which conversation."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from functools import cached_property

from steward.core.local_time import Dated
from steward.core.matters import View
from steward.core.replies import Origin
from steward.core.translations import Language
from steward.desks.property.directory import Tenant, Unit, Vendor
from steward.desks.property.intents import SenderRole
from steward.desks.property.reading.acts import Alert, Fault, PropertyReading, Unfixed
from steward.desks.property.reading.contact import is_a_name
from steward.desks.property.reading.reader import PropertyReader
from steward.desks.property.reading.sensitive import SensitiveKind, Topic, topics_in
from steward.desks.property.reading.units import unit_named
from steward.desks.property.settings import Lane, PropertySettings
from steward.language.glossary import ENGLISH, language_of
from steward.mail import Attachment

LONGEST_WORDS = 20_000
"""Of a longer mail, the lanes read only so many characters."""

LANGUAGE = "language "
"""Begins the mark by which an answer remembers a language other than English."""


@dataclass(frozen=True)
class PropertyMail(Dated):
    origin: Origin
    """Its `sender` is where an answer goes: for a listing site's mail, the renter."""
    signed: str
    """The name that the mail gives, which proves nothing."""
    role: SenderRole
    """Whose address it claims to be from."""
    is_verified: bool
    subject: str
    """Empty where it only repeats the thread's, and so says nothing new."""
    words: str
    attachments: tuple[Attachment, ...]
    about: tuple[str, ...]
    """What Steward's conversation so far is about: lanes, and the ids of work orders."""
    latest: tuple[str, ...]
    """The same, of only the mail that it answers."""
    is_reply: bool
    """It shows some sign of being a reply to Steward."""
    now: datetime
    zone: tzinfo
    arrived_at: datetime
    written_at: datetime
    settings: PropertySettings
    view: View
    reader: PropertyReader
    phone: str = ""
    """The number that the mail gives, which proves nothing."""
    has_old_subject: bool = False
    """Its subject came with "Re:", and so tells of an earlier mail."""
    has_answered: bool = False
    """It proves that its sender gets our mail at this address."""
    is_capped: bool = False
    is_approved: bool = False
    """A person has approved its draft, and so needs no page."""
    is_relayed: bool = False
    """A listing site passes it on from a renter."""
    answers: str = ""
    """The context to read it in, where its sender's role and its thread do not settle that."""
    unit: str = ""
    """The one that a colleague's order is for, where their mail may name several."""
    via: str = ""
    """For a resident's words that a program passes on, who they are and what vouches for that."""
    may_enter: bool | None = None
    """What a portal's form says of entering while nobody is home."""
    narrowed: PropertyReading | None = None
    """Its reading, once the acts that nothing takes up have become unread."""

    @property
    def sender(self) -> str:
        return self.origin.sender

    @property
    def text(self) -> str:
        return f"{self.subject}\n{self.words}".strip()

    @property
    def context(self) -> str:
        marks = self.latest or self.about
        is_of_a_repair = any(mark.startswith("WO-") for mark in marks)
        if self.answers or self.role is SenderRole.TEAM:
            return self.answers or "team"
        if self.role is SenderRole.VENDOR:
            return "job" if self.is_reply else "vendor"
        if not self.is_reply:
            return SenderRole.TENANT.value if self.via else self.role.value
        return "repair" if is_of_a_repair else "tour" if Lane.LEAD in marks else "account"

    @property
    def _names_us(self) -> bool:
        if self.context != "stranger":
            return False
        units, text = [unit.name for unit in self.view.records(Unit)], self.text[:2000]
        return self.settings.name.casefold() in text.casefold() or bool(unit_named(text, units))

    @property
    def people(self) -> list[str]:
        """The names with which it may greet and sign, in lower case."""
        names = (self.signed, self.settings.owner_name, *(one.name for one in self.tenancies))
        own = [self.settings.name_of(self.sender)] if self.role is SenderRole.TEAM else []
        return " ".join((*names, *own)).lower().split()

    def read_by(self, reader: PropertyReader) -> PropertyReading:
        subject = "" if self.has_old_subject else self.subject
        firms = (
            [one.name for one in self.view.records(Vendor)] if self.role is SenderRole.TEAM else []
        )
        return reader.read(
            self.context, subject, self.words, self.people, names_us=self._names_us, firms=firms
        )

    @cached_property
    def reading(self) -> PropertyReading:
        read = self.read_by(self.reader)
        is_narrowed = self.narrowed is not None and self.narrowed.text == read.text
        return self.narrowed if self.narrowed and is_narrowed else read

    @property
    def is_bare_thanks(self) -> bool:
        return bool(self.words or self.subject) and self.reading.is_small_talk

    @cached_property
    def language(self) -> Language:
        """The one to answer in. A mail too short to tell by is in that of its conversation."""
        marks = (one.removeprefix(LANGUAGE) for one in self.about if one.startswith(LANGUAGE))
        told = language_of(self.words) or language_of(self.text)
        return Language(told or next(marks, ENGLISH))

    @cached_property
    def tenancies(self) -> Sequence[Tenant]:
        """The leases that the sender is proved to be on."""
        is_proved = self.is_verified and self.role is SenderRole.TENANT
        return tenancies_of(self.sender, self.view, self.today) if is_proved else ()

    @cached_property
    def unit_names(self) -> tuple[str, ...]:
        """Every unit in the list of units or on a lease. A name may stand twice."""
        listed = [unit.name for unit in self.view.records(Unit)]
        return (*listed, *[lease.unit for lease in self.view.records(Tenant)])

    @cached_property
    def topics(self) -> tuple[Topic, ...]:
        """What in it must reach a person."""
        return topics_in(self.text, self.reading.has(Fault, Unfixed, Alert))

    @property
    def is_legal(self) -> bool:
        return any(topic.kind is not SensitiveKind.FAIR_HOUSING for topic in self.topics)

    @property
    def name(self) -> str:
        """A display name that is no name, such as a link, is never repeated."""
        if self.tenancies and self.tenancies[0].name:
            return self.tenancies[0].name
        return self.signed if is_a_name(self.signed) else ""

    @property
    def standing(self) -> str:
        if self.via:
            return self.via
        if self.tenancies:
            return f"Verified: the tenant of {', '.join(one.unit for one in self.tenancies)}."
        if self.role is SenderRole.STRANGER:
            proof = "The address is verified" if self.is_verified else "Not verified"
            return f"{proof}, and on no lease."
        whose = {
            SenderRole.TENANT: "a tenant's",
            SenderRole.VENDOR: "a vendor's",
            SenderRole.TEAM: "the team's",
        }
        if self.is_verified:
            return f"Verified: {whose[self.role]} address."
        return f"Not verified: it claims {whose[self.role]} address, and may be forged."


def tenancies_of(address: str, view: View, today: date) -> list[Tenant]:
    """A lease past its end may run on from month to month, until another has begun there."""
    listed = view.records(Tenant, group=address) if address else ()
    leases = [one for one in listed if today < (one.gone_from or date.max)]
    if all((one.lease_end or today) >= today for one in leases):
        return list(leases)
    return _not_succeeded(leases, view.records(Tenant), today)


def residents(view: View, today: date) -> list[Tenant]:
    """Everybody who lives there today."""
    listed = view.records(Tenant)
    leases = (
        one for one in listed if (one.lease_start or today) <= today < (one.gone_from or date.max)
    )
    return _not_succeeded(leases, listed, today)


def _not_succeeded(leases: Iterable[Tenant], listed: Iterable[Tenant], today: date) -> list[Tenant]:
    latest: dict[str, date] = {}
    for one in listed:
        if one.lease_start and one.lease_start <= today:
            unit = one.unit.casefold()
            latest[unit] = max(one.lease_start, latest.get(unit, date.min))
    return [
        one
        for one in leases
        if latest.get(one.unit.casefold(), date.min) < (one.lease_end or date.max)
    ]
