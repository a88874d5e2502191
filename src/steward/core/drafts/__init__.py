"""In review mode, a draft holds all that Steward would do about a mail until it is approved."""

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
