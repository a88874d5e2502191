"""A draft is all that Steward would do about a mail, held until a person approves it."""

from steward.core.drafts.states import (
    DRAFT,
    Approve,
    Approving,
    Asker,
    CarriedOut,
    Closed,
    DraftEnding,
    DraftMail,
    Outdated,
    Reject,
    Urgent,
    Waiting,
)
from steward.core.drafts.steps import review_kinds

__all__ = [
    "DRAFT",
    "Approve",
    "Approving",
    "Asker",
    "CarriedOut",
    "Closed",
    "DraftEnding",
    "DraftMail",
    "Outdated",
    "Reject",
    "Urgent",
    "Waiting",
    "review_kinds",
]
