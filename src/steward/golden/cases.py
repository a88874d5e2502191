"""A golden case: one mail, with all that replay could not learn later."""

from enum import StrEnum

from pydantic import AwareDatetime, Field

from steward.golden.line_model import LineModel
from steward.golden.roles import STRANGER

REVIEWED = "review"
"""The stratum of a case that was picked in review, and not drawn."""


class SyntheticMail(LineModel):
    """A made-up mail. Replay composes it, as an answer to Steward's last mail to its sender.

    `{APPLY A}` in its text stands for the words with which that mail says to approve option A.
    """

    sender: str
    text: str
    subject: str = ""
    headers: dict[str, str] = Field(default_factory=dict)


class Side(StrEnum):
    """Who wrote an earlier mail of the thread."""

    INBOUND = "inbound"
    TEAM = "team"
    """A person, from the desk's own mailbox."""
    STEWARD = "steward"


class Earlier(LineModel):
    mail: str | SyntheticMail
    at: AwareDatetime
    side: Side = Side.INBOUND
    verified: bool = True


class ExpectedWords(LineModel):
    """Words that the mail to one person must hold, and words that it must not."""

    says: tuple[str, ...] = ()
    never: tuple[str, ...] = ()


class Case(LineModel):
    id: str = Field(pattern=r"^\w[\w.-]{0,79}$")
    mail: str | SyntheticMail
    """The name that `GoldenSet.keep_mail` gave the raw mail, or a mail that was made up."""
    at: AwareDatetime
    role: str = STRANGER
    """At that time. It is one of the desk's `DeskLabels.roles`."""
    verified: bool = True
    thread: tuple[Earlier, ...] = ()
    """Oldest first."""
    records: str | None = None
    """The name that `GoldenSet.keep_records` gave them. None if the desk had no records."""
    weight: float = Field(1.0, gt=0)
    """How many mails of the mailbox it stands for."""
    stratum: str = ""
    made_up: bool = False
    held_out: bool = False
    """It is never taught."""
    taught: bool = False
    """The home was taught it, so no gate counts it."""
    told: dict[str, ExpectedWords] = Field(default_factory=dict)
    """By address."""
    recipients: tuple[str, ...] | None = None
    """Exactly who gets a mail. None if the case does not say."""
