"""Who may write to a property desk, and what a mail as a whole may be."""

from enum import StrEnum


class SenderRole(StrEnum):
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
    """It fits no lane, or the model is unsure."""


REQUESTS = tuple(Intent)[:5]
"""The intents that ask for something."""
