"""A question that only a person can answer: asked, chased, and relayed to whoever asked it."""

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
