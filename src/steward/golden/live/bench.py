"""What makes a desk a bench: nobody whom it could write to would be surprised."""

from collections.abc import Collection, Sequence

import sqlalchemy as sa

from steward.core.errors import BadInput
from steward.core.screen import is_among
from steward.core.settings import Mode
from steward.golden.desk_labels import labels_of
from steward.runtime.home import Home, HostedDesk
from steward.store.schema import letters, outbox

_MOST_NAMED = 5


def check_bench(home: Home, hosted: HostedDesk, sender: str, may_mail: Collection[str]) -> None:
    """Raises `BadInput`. Each of `may_mail` is an address or a domain."""
    settings = hosted.desk.settings
    if hosted.mailbox_settings.kind == "folder":
        raise BadInput(f"{hosted.name} has a folder for a mailbox, so no real mail can reach it.")
    if sender == settings.address:
        raise BadInput(f"The second mailbox is {hosted.name}'s own, {sender}. Use another account.")
    if hosted.records.outside_ledger:
        raise BadInput(
            f"{hosted.name} has a real ledger, in which a scenario could move money. "
            "Give the bench desk the built-in ledger."
        )
    labels = labels_of(hosted)
    known = dict.fromkeys(_answered(home, hosted), "answered before")
    known |= {who: labels.name_of(role) for who, role in labels.senders().known.items()}
    allowed = [sender, settings.address, *(one.strip().lower().lstrip("@") for one in may_mail)]
    if others := sorted(who for who in known if not is_among(who, allowed)):
        named = ", ".join(f"{who} ({known[who]})" for who in others[:_MOST_NAMED])
        more = f" and {len(others) - _MOST_NAMED} more" if len(others) > _MOST_NAMED else ""
        raise BadInput(
            f"A scenario could make {hosted.name} send real mail to {named}{more}. "
            "Nothing was sent. Use a bench desk with invented records, or pass --may-mail for each "
            "address or domain that may get such mail."
        )
    if hosted.mode is not Mode.LIVE:
        raise BadInput(
            f'{hosted.name} is in shadow, so it never replies. A bench has mode = "live".'
        )


def _answered(home: Home, hosted: HostedDesk) -> Sequence[str]:
    """A real desk with no records still has its leads, whose tours a scenario could touch."""
    query = sa.select(letters.c.answers).join(outbox).where(outbox.c.desk == hosted.name).distinct()
    with home.database.reading() as connection:
        return connection.scalars(query.where(letters.c.answers.is_not(None))).all()
