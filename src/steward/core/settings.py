"""What the settings of every desk and adapter are made of."""

import re
from abc import abstractmethod
from enum import StrEnum
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

_ADDRESS = re.compile(r"[^\s@<>()\[\],;:\"\\]+@[^\s@<>()\[\],;:\"\\]+")


def _bare_address(text: str) -> str:
    address = text.strip().lower()
    if not _ADDRESS.fullmatch(address):
        raise ValueError(f"{text!r} is not a mail address; write one like ana@example.org")
    return address


Address = Annotated[str, AfterValidator(_bare_address)]


class Settings(BaseModel):
    """A table of steward.toml. A key that it does not know is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)


class Mode(StrEnum):
    SHADOW = "shadow"
    LIVE = "live"


class DeskSettings(Settings):
    address: Address
    """The desk's own mail address."""

    name: str = "Steward"
    """The sender's name on its mail."""

    mode: Mode = Mode.SHADOW
    """In `shadow` it decides and records, and sends and changes nothing. In `live` it acts."""

    reply_cap: int = Field(default=50, ge=1)
    """The most mails from one sender that are answered in 24 hours. It ends loops with robots."""

    groups: tuple[Address, ...] = ()
    """Group addresses that deliver to this desk. Their mail is not taken for a mailing list's."""

    @property
    def relays(self) -> tuple[str, ...]:
        """Domains whose verified mail carries a person's words, though it looks automatic."""
        return ()

    @property
    @abstractmethod
    def trusted(self) -> tuple[str, ...]:
        """Every address whose verified mail gives orders."""

    @property
    @abstractmethod
    def operators(self) -> tuple[str, ...]:
        """Who is told when something needs a person."""
