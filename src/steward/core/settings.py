"""What the settings of every desk and adapter are made of."""

import re
from abc import abstractmethod
from decimal import Decimal, InvalidOperation
from enum import StrEnum
from typing import Annotated

from babel import numbers
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from steward.mail.machine import takes_no_replies

_ADDRESS = re.compile(r"[^\s@<>()\[\],;:\"\\]+@[^\s@<>()\[\],;:\"\\]+")
_SENDER = re.compile(r"(?:[^\s@]+@)?[\w-]+(?:\.[\w-]+)+")
_LARGEST = Decimal(10) ** 12


def _bare_address(text: str) -> str:
    address = text.strip().lower()
    if not _ADDRESS.fullmatch(address):
        raise ValueError(f"{text!r} is not a mail address; write one like ana@example.org")
    return address


def _sender(text: str) -> str:
    sender = text.strip().lower().removeprefix("@")
    if not _SENDER.fullmatch(sender):
        raise ValueError(f"{text!r} is no domain or address; write one like listings.example")
    return sender


def _amount(value: object) -> Decimal:
    try:
        amount = Decimal(str(value))
    except InvalidOperation:
        amount = None
    if amount is None or not amount.is_finite() or not 0 <= amount < _LARGEST:
        raise ValueError(f'{value!r} is not an amount; write one like "2000.00"')
    return amount


def _currency(code: str) -> str:
    if not numbers.is_currency(code.upper()):
        raise ValueError(f"{code!r} is not a currency; write its three letters, like USD or EUR")
    return code.upper()


def as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


Address = Annotated[str, AfterValidator(_bare_address)]
Addresses = Annotated[tuple[Address, ...], BeforeValidator(as_list)]
Senders = Annotated[tuple[Annotated[str, AfterValidator(_sender)], ...], BeforeValidator(as_list)]
Amount = Annotated[Decimal, BeforeValidator(_amount)]
Currency = Annotated[str, AfterValidator(_currency)]


class Settings(BaseModel):
    """A table of steward.toml. A key that it does not know is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Mode(StrEnum):
    SHADOW = "shadow"
    REVIEW = "review"
    LIVE = "live"


WHOLE_DESK = "all"
"""The one lane of a desk that has no others."""


class DeskSettings(Settings):
    address: Address
    """The desk's own mail address."""

    name: str = "Steward"
    """The sender's name on its mail."""

    mode: Mode = Mode.SHADOW
    """In `shadow` it decides and records, and sends and changes nothing. In `review` it
    drafts, and acts once a person approves. In `live` it acts."""

    reply_cap: int = Field(default=50, ge=1)
    """The most mails from one sender that are answered in 24 hours. It ends loops with robots."""

    groups: tuple[Address, ...] = ()
    """Group addresses that deliver to this desk. Their mail is not taken for a mailing list's."""

    record_senders: Senders = ()
    """Addresses or domains whose verified attachments refresh the records. They get no reply."""

    @property
    def working_mode(self) -> Mode:
        """Whose matters and records it works on. Review shares those of live."""
        return Mode.SHADOW if self.mode is Mode.SHADOW else Mode.LIVE

    @property
    def lane_names(self) -> tuple[str, ...]:
        return (WHOLE_DESK,)

    @property
    @abstractmethod
    def intents(self) -> tuple[str, ...]:
        """What a person may say that a mail was. A label may name any other intent too."""

    def lane_of(self, intent: str) -> str:
        return WHOLE_DESK

    def mode_of(self, lane: str) -> Mode:
        return self.mode

    def is_off(self, lane: str) -> bool:
        """Whether the lane hands all its mail to a person."""
        return False

    def setting_of(self, lane: str) -> str:
        """Changes whenever a setting that bears on the lane's mode does."""
        return self.mode

    def name_of(self, address: str) -> str:
        """What a trusted person is called."""
        return address

    @property
    def is_public(self) -> bool:
        """Anyone may write to a public desk, and its team answers mail there too."""
        return False

    @property
    def is_monitored(self) -> bool:
        """Whether people read the desk's inbox too."""
        return False

    @property
    def relays(self) -> tuple[str, ...]:
        """Domains whose verified mail carries a person's words, though it looks automatic."""
        return ()

    def is_never_answered(self, address: str) -> bool:
        """Whether no person reads what is sent to this address."""
        return address not in self.trusted and takes_no_replies(address)

    @property
    @abstractmethod
    def trusted(self) -> tuple[str, ...]:
        """Every address whose verified mail gives orders."""

    @property
    @abstractmethod
    def operators(self) -> tuple[str, ...]:
        """Who is told when something needs a person."""
