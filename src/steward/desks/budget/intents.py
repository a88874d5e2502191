"""The rungs of the ladder. A mail that does several things is named for the highest."""

from enum import StrEnum


class Intent(StrEnum):
    APPLY = "apply"
    TEST = "test"
    UNDO = "undo"
    CANCEL = "cancel"
    THANKS = "thanks"
    DEPOSIT = "deposit"
    BALANCE = "balance"
    SPECIFIC_FIX = "specific_fix"
    HOUSEHOLD = "household"
    SCAN = "scan"
    GENERIC_FIX = "generic_fix"
    HELP = "help"
