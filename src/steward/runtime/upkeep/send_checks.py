"""The last checks before a mail leaves the outbox."""

from steward.runtime.home import Home, HostedDesk
from steward.runtime.upkeep import after_restore
from steward.runtime.upkeep.person import NOBODY
from steward.store.outbox import Effect, EffectStatus


def instead_of_sending(
    home: Home, hosted: HostedDesk, effect: Effect
) -> tuple[EffectStatus, str] | None:
    """Returns the effect's status and reason if its mail must not be sent. May raise `TryLater`."""
    if effect.payload["data"]["to"] == [NOBODY]:
        return EffectStatus.CANCELLED, "Its recipient has been forgotten."
    if after_restore.has_left(home, hosted, effect):
        return EffectStatus.DONE, "It had left before the restore."
    return None
