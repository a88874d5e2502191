"""What a landlord imports. Each import replaces all of its kind."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import ClassVar

from steward.core.money import Money
from steward.core.records import Record


class Trade(StrEnum):
    PLUMBING = "plumbing"
    ELECTRICAL = "electrical"
    HVAC = "hvac"
    APPLIANCE = "appliance"
    PEST = "pest"
    LOCKSMITH = "locksmith"
    ROOFING = "roofing"
    ELEVATOR = "elevator"
    GROUNDS = "grounds"
    CLEANING = "cleaning"
    GENERAL = "general"


class Imported(Record):
    is_shared: ClassVar[bool] = True
    changes_rarely: ClassVar[bool] = True


@dataclass(frozen=True, slots=True)
class Unit(Imported):
    name: str
    """As the other records name it: `2A`, or `Elm 2A` among several buildings."""
    building: str = ""
    bedrooms: int | None = None
    bathrooms: Decimal | None = None
    square_feet: int | None = None
    rent: Money | None = None
    available_from: date | None = None
    """None if it is not on offer."""

    @property
    def key(self) -> str:
        return self.name.casefold()


@dataclass(frozen=True, slots=True)
class Tenant(Imported):
    """One address on one lease."""

    unit: str
    name: str
    email: str
    rent: Money | None = None
    lease_start: date | None = None
    lease_end: date | None = None
    building: str = ""
    gone_from: date | None = None
    """The day from which the list said that they would no longer live there."""

    @property
    def key(self) -> str:
        return f"{self.unit}|{self.email or self.name}".casefold()

    @property
    def group(self) -> str:
        return self.email

    @property
    def building_name(self) -> str:
        return self.building or self.unit.rpartition(" ")[0]


@dataclass(frozen=True, slots=True)
class Balance(Imported):
    unit: str
    amount: Money
    """What is owed. A credit is negative."""
    as_of: date
    name: str = ""
    """Whose it is, if the file says."""
    building: str = ""

    @property
    def key(self) -> str:
        return self.unit.casefold()


@dataclass(frozen=True, slots=True)
class Offer(Imported):
    """An approved renewal offer."""

    unit: str
    months: int
    rent: Money
    expires: date | None = None
    is_signed: bool = False
    building: str = ""

    @property
    def key(self) -> str:
        return f"{self.unit}|{self.months:03}".casefold()

    @property
    def group(self) -> str:
        return self.unit.casefold()


@dataclass(frozen=True, slots=True)
class Vendor(Imported):
    """One address for one trade. Of several for a trade, the lowest `rank` is asked."""

    name: str
    trade: Trade
    email: str
    rank: int = 0

    @property
    def key(self) -> str:
        return f"{self.trade}|{self.email}"

    @property
    def group(self) -> str:
        return self.email


@dataclass(frozen=True, slots=True)
class Policy(Imported):
    question: str
    answer: str

    @property
    def key(self) -> str:
        return self.question.casefold()
