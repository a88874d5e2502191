"""A desk's records at one moment, as plain data that a scratch desk can be given."""

from collections.abc import Sequence
from typing import Any

from steward.core import stored
from steward.core.errors import BadInput
from steward.core.settings import Mode
from steward.golden.desk_labels import labels_of
from steward.runtime.home import Home, HostedDesk
from steward.store import records


def snapshot(home: Home, hosted: HostedDesk) -> list[dict[str, Any]]:
    """It only reads the home's database."""
    if not home.database.exists:
        return []
    labels = labels_of(hosted)
    with hosted.records.view() as view:
        found = [record for kind in labels.stored for record in view.records(kind)]
    return [stored.dump(one) for one in (*found, *labels.snapshot())]


def restore(home: Home, hosted: HostedDesk, kept: Sequence[dict[str, Any]]) -> None:
    """Into a scratch desk that has no records yet."""
    labels = labels_of(hosted)
    try:
        loaded: list[Any] = [
            stored.load(one, [*labels.stored, *labels.also_stored]) for one in kept
        ]
    except (ValueError, LookupError, TypeError) as error:
        cause = str(error).splitlines()[0]
        raise BadInput(f"The records of a golden case cannot be read: {cause}") from None
    with home.database.transaction() as connection:
        own = [one for one in loaded if isinstance(one, labels.stored)]
        records.keep(connection, hosted.name, Mode.LIVE, own)
        labels.restore(connection, [one for one in loaded if isinstance(one, labels.also_stored)])
