"""Withholds the replies to a mail that is past the reply cap. The mail is still acted on."""

from enum import StrEnum

from steward.core.desk import EMERGENCY, Decision
from steward.core.matters import View
from steward.core.replies import Send
from steward.core.screen import Arrival
from steward.store import mails
from steward.store.database import Connection

KEY = "withheld"
"""The key that marks this in a decision's evidence, since a reply may come in a later commit."""


class Withheld(StrEnum):
    ALL = "all"
    CLOSING = "closing"
    """Mail from a matter that is open still goes out, or a bare "yes" could approve an unseen
    offer.
    """


def withheld_for(arrival: Arrival, decision: Decision) -> Withheld | None:
    """Returns which replies to withhold. Safety texts are exempt, as each desk limits them."""
    if not arrival.is_capped or decision.urgency == EMERGENCY:
        return None
    is_runaway = arrival.replies_today > 2 * arrival.settings.reply_cap
    return Withheld.ALL if arrival.settings.is_public or is_runaway else Withheld.CLOSING


def capped_recipient(
    connection: Connection, mail_id: int, send: Send, view: View, matter_id: int | None
) -> str | None:
    """Returns the sender of this mail if `send` is a reply that must be withheld from them."""
    if send.origin is None or send.tag is not None:
        return None
    decisions = mails.decisions_on(connection, mail_id)
    withheld = decisions[-1].evidence.get(KEY) if decisions else None
    if withheld is None or mails.get(connection, mail_id).sender != send.origin.sender:
        return None
    matter = view.matter(matter_id) if withheld == Withheld.CLOSING else None
    return None if matter and matter.state.is_open else send.origin.sender
