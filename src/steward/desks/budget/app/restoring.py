"""What a restore means for a budget that is kept outside Steward."""

from dataclasses import dataclass
from datetime import datetime

from steward.core.grounds import LookedUp
from steward.core.matters import Action, Turn, View
from steward.core.replies import Alert, reply
from steward.core.wording import counted
from steward.desks.budget.fix import states
from steward.mail.document import paragraph
from steward.store import mails, matters, outbox
from steward.store.database import Connection


@dataclass(frozen=True, slots=True)
class Restore:
    """The event under which a restore appears in a matter's history."""


def withdraw_consent(
    connection: Connection, view: View, now: datetime
) -> tuple[list[str], list[Action]]:
    """Ends open offers and approvals. An outside ledger was not restored, so they may be spent."""
    ended, stopped = 0, []
    for matter in view.matters(states.FIX):
        match matter.state:
            case states.Settling():
                continue  # Its transfers are in the journal, and are only watched.
            case states.Offered(offer):
                after = states.Ended(states.FixEnding.EXPIRED, offer)
                ended += 1
            case states.Checking() | states.Applying() | states.Planning(is_approved=True):
                after = states.Ended(states.FixEnding.FAILED, states.offer_in(matter.state))
                stopped.append(after)
            case _:
                continue
        turn = Turn(after, "It may have been carried out after the backup was made.")
        matters.take_turn(connection, matter.id, Restore(), turn, None, now)
        outbox.cancel_calls(connection, matter.id, turn.reason)
        mails.stop_waiting_for(connection, matter.id)
    said = [f"ended {counted(ended, 'offer')} that may have been applied since."] if ended else []
    if not stopped:
        return said, []
    changes = counted(len(stopped), "approved change")
    said.append(f"stopped {changes} that may have been made since. Check the ledger.")
    text = (
        "I was restored from a backup that was made while an approved change was under way. "
        "I cannot tell whether it was made, so I will not make it now. Check the ledger, and "
        "ask again if it is missing."
    )
    told = reply(LookedUp(*stopped), "Check the ledger after the restore", paragraph(text))
    return said, [Alert("restored-change", told)]
