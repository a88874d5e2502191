"""The stored states of a change to the household. Its read-back is a matter of its own."""

from dataclasses import dataclass
from datetime import date
from typing import ClassVar

from steward.core.matters import State
from steward.core.replies import Origin
from steward.desks.budget.edits import Edits
from steward.desks.budget.requests import Request
from steward.desks.budget.updates import Update

HOUSEHOLD = "household"
HOUSEHOLD_READ_BACK = "household-consent"


@dataclass(frozen=True, slots=True)
class QuietEdit:
    """Each day is the first after the quiet time, and None stands for no quiet time."""

    before: date | None
    after: date | None


@dataclass(frozen=True, slots=True)
class HouseholdChange:
    edits: Edits
    quiet: QuietEdit | None = None

    def __bool__(self) -> bool:
        return bool(self.edits or self.quiet)

    def reversed(self) -> "HouseholdChange":
        quiet = self.quiet and QuietEdit(self.quiet.after, self.quiet.before)
        return HouseholdChange(self.edits.reversed(), quiet)


@dataclass(frozen=True, slots=True)
class HouseholdProposal:
    """What is read back."""

    id: str
    updates: tuple[Update, ...]
    """What it was made from, so that a reply can correct a part of it."""
    change: HouseholdChange
    origin: Origin | None
    """None if Steward proposes it from the history."""
    remarks: tuple[str, ...] = ()
    then: tuple[Request, ...] = ()
    """Moves to an envelope that has its name only once the change is made."""
    is_an_estimate: bool = False
    """It is Steward's proposal from the history, corrected or not, so all owners are asked."""

    @property
    def envelopes(self) -> tuple[str, ...]:
        edits = self.change.edits
        named = [one.after.name for one in edits.envelopes] + [one.envelope for one in edits.cash]
        return tuple(dict.fromkeys(named))


@dataclass(frozen=True, slots=True)
class Preparing(State):
    updates: tuple[Update, ...]
    origin: Origin
    then: tuple[Request, ...] = ()
    is_an_estimate: bool = False


@dataclass(frozen=True, slots=True)
class Incomplete(State):
    """An update lacks something, and we have asked for it."""

    is_open: ClassVar[bool] = False

    updates: tuple[Update, ...]
    then: tuple[Request, ...] = ()
    is_an_estimate: bool = False


@dataclass(frozen=True, slots=True)
class Estimating(State):
    """Needs and shares are worked out from the history."""


@dataclass(frozen=True, slots=True)
class Editing(State):
    proposal: HouseholdProposal
    origin: Origin
    """The mail that agreed to it, or that undoes it."""
    is_an_undo: bool = False

    @property
    def change(self) -> HouseholdChange:
        return self.proposal.change.reversed() if self.is_an_undo else self.proposal.change


@dataclass(frozen=True, slots=True)
class Edited(State):
    is_open: ClassVar[bool] = False

    proposal: HouseholdProposal
    is_undone: bool = False


@dataclass(frozen=True, slots=True)
class Finished(State):
    """Nothing was changed by this matter."""

    is_open: ClassVar[bool] = False


@dataclass(frozen=True, slots=True)
class TakenBack:
    """An owner asks to undo the change."""

    origin: Origin


STATES = (Preparing, Incomplete, Estimating, Editing, Edited, Finished)
