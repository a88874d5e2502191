"""Mail is read by the envelopes' names, so it waits for the first reading of an outside ledger."""

from dataclasses import dataclass
from typing import ClassVar

from steward.core.desk import Decision
from steward.core.matters import Failed, MatterKind, Moment, Opened, Start, State, Tell, Turn, View
from steward.desks.budget import guidance
from steward.desks.budget.ledger import ENVELOPE_NAMES, Abilities, BudgetRead, ReadBudget
from steward.desks.budget.owner_mail import OwnerMail

FIRST_READING = "first-reading"


@dataclass(frozen=True, slots=True)
class Unread(State):
    pass


@dataclass(frozen=True, slots=True)
class Read(State):
    is_open: ClassVar[bool] = False


def start_first_reading(view: View, abilities: Abilities) -> list[Start]:
    is_due = abilities.title and view.cached(ENVELOPE_NAMES) is None
    return [Start(FIRST_READING, Unread())] if is_due and not view.matters(FIRST_READING) else []


def without_names(letter: OwnerMail, abilities: Abilities) -> Decision:
    """A mail for a matter whose call is out stays stored, and is decided afresh after it."""
    for matter in letter.view.matters(FIRST_READING):
        return Decision("waiting", "It waits for the ledger.", [Tell(matter.id, Opened())])
    answer = letter.origin.answer(guidance.never_read(abilities))
    return Decision("no_envelopes", "No envelope of the ledger is known.", [answer])


def _step(state: State, event: object, moment: Moment) -> Turn:
    match event:
        case Opened():
            return Turn(state, "The ledger is read for the first time.", [ReadBudget()])
        case BudgetRead():
            return Turn(Read(), "The ledger has been read.")
        case Failed(reason):
            return Turn(Read(), f"The ledger could not be read. {reason}")
    raise TypeError(f"The first reading does not expect {type(event).__name__}.")


FIRST_READING_KIND = MatterKind(FIRST_READING, _step, (Unread, Read))
