"""What is asked of a model, and all that it can answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

from steward.models.labels import Model


class Role(StrEnum):
    """Who the sender's address belongs to."""

    STRANGER = "stranger"
    TENANT = "tenant"
    VENDOR = "vendor"
    TEAM = "team"


class Intent(StrEnum):
    LEAD = "lead"
    MAINTENANCE = "maintenance"
    RENEWAL = "renewal"
    BALANCE = "balance"
    RESIDENT_QUESTION = "resident_question"
    VENDOR = "vendor"
    DOCUMENT = "document"
    STAFF = "staff"
    JUNK = "junk"
    REMARK = "remark"
    """A person's mail that asks for nothing, such as thanks."""
    UNCLEAR = "unclear"
    """It fits no lane, or the model abstains."""


REQUESTS = tuple(Intent)[:5]
"""The intents that ask for something."""
LEANING = 0.5
"""Where the model abstains, this much weight on a reading counts beside a rule that agrees."""


@dataclass(frozen=True, slots=True)
class Request:
    intent: Intent
    text: str
    """The sentences that ask for it."""
    confidence: float


@dataclass(frozen=True, slots=True)
class Judgement:
    intent: Intent
    confidence: float
    reason: str
    requests: tuple[Request, ...] = ()
    """All that the mail asks of the first five intents, one for each. The first is `intent`."""
    is_sure: bool = True
    """False if the model abstained. Then the intent is `UNCLEAR`."""
    scores: Mapping[Intent, float] = field(default_factory=dict)
    may_be_danger: bool = False
    """It reads as a report of present danger. False clears nothing that a rule has caught."""

    def leans_to(self, *intents: Intent) -> bool:
        return sum(self.scores.get(intent, 0) for intent in intents) >= LEANING


class Judge(Protocol):
    @property
    def model(self) -> Model: ...

    def intent(self, subject: str, text: str, role: Role) -> Judgement: ...
