"""The settings of a property desk."""

import re
from datetime import date, time
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from steward.core.away import absences, present_for
from steward.core.records import RecordReader
from steward.core.screen import is_among
from steward.core.settings import (
    Address,
    Addresses,
    Amount,
    Currency,
    DeskSettings,
    Mode,
    Senders,
    Settings,
    as_list,
)
from steward.core.urls import SecretUrl, WithSecretUrl
from steward.desks.property.conditions import EMERGENCIES, SAME_DAY, URGENT, Condition, Urgency
from steward.desks.property.leasing.closures import Closures
from steward.desks.property.leasing.hours import TourHours

LISTING_SITES = (
    *("zillow.com", "trulia.com", "hotpads.com", "streeteasy.com", "realtor.com", "redfin.com"),
    *("apartments.com", "forrent.com", "apartmentfinder.com", "apartmentlist.com", "rent.com"),
    *("apartmentguide.com", "rentals.com", "zumper.com", "padmapper.com", "renthop.com"),
    *("dwellsy.com", "rightmove.co.uk", "zoopla.co.uk", "rentals.ca"),
)
"""Their leads are answered with no setting."""

_NO_NAME = re.compile(
    "accounts|admin|contact|desk|emergency|help|hello|info|landlord|leasing|mail|maintenance"
    "|management|manager|office|oncall|owner|pager|property|rentals|super|support|team"
)


def _tour_hours(lines: tuple[str, ...]) -> tuple[str, ...]:
    TourHours.parse(lines)
    return lines


def _as_written(value: object) -> object:
    """TOML reads a date without quotes by itself."""
    lines = [value] if isinstance(value, str | date) else value
    if not isinstance(lines, list | tuple):
        return lines
    return [str(line) if isinstance(line, date) else line for line in lines]


def _closed_dates(lines: tuple[str, ...]) -> tuple[str, ...]:
    Closures.parse(lines)
    return lines


class Lane(StrEnum):
    LEAD = "lead"
    MAINTENANCE = "maintenance"
    EMERGENCY = "emergency"
    RENEWAL = "renewal"
    BALANCE = "balance"
    RESIDENT_QUESTION = "resident_question"
    STAFF = "staff"


class Switch(StrEnum):
    OFF = "off"
    SHADOW = "shadow"
    REVIEW = "review"
    LIVE = "live"


class Collections(Settings):
    due_day: int | None = Field(None, ge=1, le=31)
    """The day of the month on which rent is due."""

    late_fee: Amount | None = None
    """What is charged for rent that is late."""

    grace_days: int = Field(0, ge=0)
    """How many days after the due day the fee applies."""

    how_to_pay: str = ""
    """Sent word for word."""


class CalendarSettings(WithSecretUrl):
    """An iCalendar feed whose busy times no tour may overlap."""

    url: SecretUrl | None = None
    """The feed's address. It is a secret."""


class PropertySettings(DeskSettings):
    team: Addresses = ()
    """Whose verified mail gives orders, besides those named below and the desk's own address."""

    escalate_to: Address
    """The owner of every escalation. Notices, alerts and the digest go here too."""

    backup: Addresses | None = None
    """Who is also reminded of what has waited three days. By default, the next person in `team`."""

    on_call: Addresses = ()
    """Who is paged. By default, `escalate_to`."""

    names: dict[Address, str] = Field(default_factory=dict)
    """What people on the team are called in mail to others."""

    team_monitored: bool = False
    """People read this inbox too, so the quiet rule holds."""

    lanes: dict[Lane, Switch] = Field(default_factory=dict)
    """A lane that is not named follows `mode`, and none goes beyond it."""

    currency: Currency = "USD"
    """Of rents, balances and offers."""

    emergency_phone: str = ""
    """The landlord's own line for what cannot wait."""

    emergency_number: str = "911"
    """The public emergency number."""

    emergencies: tuple[Condition, ...] = EMERGENCIES
    """The conditions that threaten life."""

    urgent: tuple[Condition, ...] = URGENT
    """The conditions that are urgent."""

    same_day: tuple[Condition, ...] = SAME_DAY
    """The routine conditions for which a vendor is asked to come the same day."""

    most_pages: int = Field(8, ge=1, le=96)
    """How often `on_call` is paged about one report, 15 minutes apart."""

    alerts_declined: bool = False
    """You do without an alert channel and a heartbeat, so `doctor` warns and does not fail."""

    alarm_services: Senders = ()
    """Addresses or domains whose mail pages and gets no reply."""

    dispatch_cap: int = Field(20, ge=0)
    """The most work orders sent to vendors in a day."""

    unit_dispatch_cap: int = Field(5, ge=0)
    """The most of those for one unit."""

    vendor_hours: int = Field(24, ge=1)
    """How long a vendor has to answer a routine order."""

    lead_relays: Senders = ()
    """Web forms, and listing sites beyond the known ones, whose verified mail is answered at its
    reply address."""

    portals: Senders = ()
    """Addresses or domains whose verified mail carries a resident's words. They get no reply."""

    tour_hours: Annotated[
        tuple[str, ...], BeforeValidator(as_list), AfterValidator(_tour_hours)
    ] = ()
    """When tours may be booked. With none, a request for a tour goes to a person."""

    closed_dates: Annotated[
        tuple[str, ...], BeforeValidator(_as_written), AfterValidator(_closed_dates)
    ] = ()
    """Days without tours: `2026-11-26`, `2026-08-03 to 2026-08-14`, or `12-25` for every year."""
    tour_minutes: int = Field(30, ge=5, le=240)
    """How long a tour takes."""

    calendars: dict[str, CalendarSettings] = Field(default_factory=dict)
    """The calendars whose busy times tours avoid, each under a name of your choosing."""

    location: str = ""
    """The street address, for invitations and vendors."""

    locations: dict[str, str] = Field(default_factory=dict)
    """Where there are several buildings, the address of each, by its name in your records."""

    stale_days: int = Field(7, ge=0)
    """A balance older than this is not quoted."""

    collections: Collections = Collections()
    """What is told with each balance."""

    outreach_cap: int = Field(300, ge=1)
    """The most notices, offers and reminders in a day. Keep it under your provider's limit."""

    renewal_days: int = Field(90, ge=1, le=366)
    """How long before a lease ends its approved offers are sent, once that is turned on."""

    digest: bool = True
    """Whether the daily mail also lists the silences and notes."""

    digest_at: time = time(7)
    """When the daily mail goes out: the reminder of what waits, and the digest."""

    @model_validator(mode="after")
    def _names_are_the_teams(self) -> Self:
        if unknown := set(self.names) - set(self.trusted):
            raise ValueError(f"names has {min(unknown)}, who is not on the team")
        return self

    @model_validator(mode="after")
    def _emergencies_never_wait(self) -> Self:
        if self.lanes.get(Lane.EMERGENCY) is Switch.REVIEW:
            raise ValueError('lanes.emergency cannot be "review", since an emergency never waits')
        return self

    @property
    def lane_names(self) -> tuple[str, ...]:
        return tuple(Lane)

    @property
    def intents(self) -> tuple[str, ...]:
        return (
            *("lead", "maintenance", "emergency", "renewal", "balance", "resident_question"),
            *("vendor", "document", "staff", "junk", "remark", "yes", "no", "unclear", "automated"),
        )

    def lane_of(self, intent: str) -> str:
        """Only the read-back of a renewal asks an outsider for a yes or a no."""
        others = {"vendor": Lane.MAINTENANCE, "yes": Lane.RENEWAL, "no": Lane.RENEWAL}
        return intent if intent in tuple(Lane) else others.get(intent, Lane.RESIDENT_QUESTION)

    def mode_of(self, lane: str) -> Mode:
        """A lane that is off has the desk's, for the mail that it hands to a person."""
        switch = self.lanes.get(Lane(lane), Switch.LIVE)
        own = self.mode if switch is Switch.OFF else Mode(switch)
        desks = self.working_mode if lane == Lane.EMERGENCY else self.mode
        return min(own, desks, key=tuple(Mode).index)

    def is_off(self, lane: str) -> bool:
        return self.lanes.get(Lane(lane)) is Switch.OFF

    def setting_of(self, lane: str) -> str:
        return f"{self.mode} {self.lanes.get(Lane(lane), '')}"

    @property
    def is_public(self) -> bool:
        return True

    @property
    def is_monitored(self) -> bool:
        return self.team_monitored

    @property
    def relays(self) -> tuple[str, ...]:
        return (*self.listing_sites, *self.portals)

    @property
    def listing_sites(self) -> tuple[str, ...]:
        return (*self.lead_relays, *LISTING_SITES)

    def is_never_answered(self, address: str) -> bool:
        is_a_program = address in self.record_senders or is_among(address, self.portals)
        return super().is_never_answered(address) or (is_a_program and address not in self.trusted)

    def may_be_a_resident(self, address: str) -> bool:
        return address not in (*self.trusted, *self.groups) and not self.is_never_answered(address)

    @cached_property
    def trusted(self) -> tuple[str, ...]:
        named = (self.escalate_to, *self.team, *(self.backup or ()), *self.on_call, self.address)
        return tuple(dict.fromkeys(named))

    @property
    def operators(self) -> tuple[str, ...]:
        return (self.escalate_to,)

    @property
    def backups(self) -> tuple[str, ...]:
        others = tuple(who for who in self.team if who != self.escalate_to)
        return others[:1] if self.backup is None else self.backup

    @property
    def paged(self) -> tuple[str, ...]:
        return self.on_call or self.operators

    @property
    def place(self) -> str:
        """The property's name, fit to follow "at"."""
        return self.name if "name" in self.model_fields_set else "the property"

    @property
    def owner_name(self) -> str:
        return self.name_of(self.escalate_to)

    def name_in_charge(self, store: RecordReader, today: date) -> str:
        """That of the owner of escalations or, while they are away, of their stand-in."""
        return self.name_of(present_for(self.operators, absences(store, today, self.trusted))[0])

    def location_of(self, *units: str) -> str:
        """Among several buildings, a unit's name begins with that of its own, as in `Elm 2A`."""
        found: dict[str, str] = {}
        for unit in units:
            ours = unit.casefold().split()[:-1]
            named = {name: name.casefold().split() for name in self.locations}
            fitting = [name for name, words in named.items() if words == ours] or [
                name
                for name, words in named.items()
                if ours and words[: len(ours)] == ours[: len(words)]
            ]
            found |= {name: self.locations[name] for name in fitting if len(fitting) == 1}
        if len(found) == 1:
            return next(iter(found.values()))
        return self.location or "; ".join(f"{k}: {v}" for k, v in (found or self.locations).items())

    def name_of(self, address: str) -> str:
        """Lower case if it is no proper name."""
        first = re.split(r"[._]", address.partition("@")[0])[0]
        is_a_name = first.isalpha() and len(first) > 2 and not _NO_NAME.fullmatch(first)
        guess = first.capitalize() if is_a_name and address != self.address else "the office"
        return self.names.get(address) or guess

    def urgency_of(self, conditions: frozenset[Condition]) -> Urgency:
        if conditions & set(self.emergencies):
            return Urgency.EMERGENCY
        return Urgency.URGENT if conditions & set(self.urgent) else Urgency.ROUTINE
