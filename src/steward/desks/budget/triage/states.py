"""A sheet is one mail about transactions. It remembers what that mail showed, so that "ok" and
"2" mean what their writer saw, however late they come."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import ClassVar

from steward.core.matters import State
from steward.core.records import RecordReader
from steward.core.replies import Origin
from steward.desks.budget.fix.states import Planning
from steward.desks.budget.questions.lookup import Looking
from steward.desks.budget.splits import Parts
from steward.desks.budget.transactions import Filing, Lines
from steward.desks.budget.triage.charges import Charge

SHEET = "sheet"


class FilingAction(StrEnum):
    FILE = "file"
    UNFILE = "unfile"
    NOTE = "note"
    """Only the memo changes."""
    DISMISS = "dismiss"
    """It is not spending, and needs no category."""


@dataclass(frozen=True, slots=True)
class FilingInstruction:
    number: int
    act: FilingAction
    lines: Lines = ()
    memo: str = ""
    rule: str | None = None
    """The key of the rule that gives it, where no owner does."""
    overrules_edit: bool = False
    may_change_reconciled: bool = False


class FilingConflict(StrEnum):
    EDITED = "edited"
    RECONCILED = "reconciled"


@dataclass(frozen=True, slots=True)
class HeldInstruction:
    """An instruction that waits for one more word."""

    instruction: FilingInstruction
    snag: FilingConflict
    until: datetime


@dataclass(frozen=True, slots=True)
class SheetItem:
    number: int
    id: str
    proposed: Lines = ()
    """What "ok" agrees to, if this item is named."""
    is_asked: bool = False
    """This very mail asked about it, so a bare answer is about it too."""
    is_reported: bool = False
    """This very mail said that it was filed, so a bare "undo" is about it."""
    memo: str = ""
    """A reason given in a reply that left the category open."""
    held: HeldInstruction | None = None
    is_a_wild_guess: bool = False
    """Its proposal is agreed to only by an answer that is about it alone."""
    had: Lines = ()
    """Its categories before the change that was reported, which "undo" goes back to."""


@dataclass(frozen=True, slots=True)
class Sheet:
    items: tuple[SheetItem, ...]
    is_numbered: bool
    waiting: Parts = ()
    """Its mail asked which transaction is to be filed like this."""
    choices: tuple[int, ...] = ()
    """The numbers that it named in that question, if it named any."""
    unconfirmed: tuple[int, ...] = ()
    """Its mail asked whether these were meant to be filed as proposed."""

    def __getitem__(self, number: int) -> SheetItem:
        return next(item for item in self.items if item.number == number)

    def charges(self, store: RecordReader) -> dict[int, Charge]:
        """By number."""
        found = ((item.number, store.record(Charge, item.id)) for item in self.items)
        return {number: charge for number, charge in found if charge is not None}


@dataclass(frozen=True, slots=True)
class Shown(State):
    is_open: ClassVar[bool] = False

    sheet: Sheet


@dataclass(frozen=True, slots=True)
class Job:
    """Instructions to carry out, and what else the mail that reports on them has to say."""

    sheet: Sheet
    instructions: tuple[FilingInstruction, ...]
    origin: Origin | None = None
    remarks: tuple[str, ...] = ()
    question: str | None = None
    afterwards: tuple[Looking | Planning, ...] = ()
    """What else its mail asked for, which needs the balances as the filings leave them."""
    is_watched: bool = False
    """Its owner is shown the result at once, so it is mailed only if there is more to say."""


@dataclass(frozen=True, slots=True)
class Checking(State):
    job: Job


@dataclass(frozen=True, slots=True)
class Write:
    instruction: FilingInstruction
    filing: Filing


@dataclass(frozen=True, slots=True)
class Writing(State):
    job: Job
    writes: tuple[Write, ...]
    done: tuple[str, ...] = ()
    """What was done that needed no write, in words."""


STATES = (Shown, Checking, Writing)
