"""An escalation puts a question to a person on the team, and relays their answer to the asker."""

from steward.core.escalations.states import (
    ESCALATION,
    AskerAdded,
    Closed,
    Open,
    OwnerReplyKind,
    OwnerWrote,
    Referral,
    Relaying,
    Reminded,
    Settled,
)
from steward.core.escalations.steps import RELAY, Escalations

__all__ = [
    "ESCALATION",
    "RELAY",
    "AskerAdded",
    "Closed",
    "Escalations",
    "Open",
    "OwnerReplyKind",
    "OwnerWrote",
    "Referral",
    "Relaying",
    "Reminded",
    "Settled",
]
