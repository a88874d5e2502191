"""Fetching mail in batches, and getting past the one mail that a server cannot read."""

from collections import Counter
from collections.abc import Iterator, Sequence

from steward.adapters.mailboxes.imap import Fetched, ImapConnection
from steward.core.errors import TryLater

_STRIKES = 2


class Fetcher:
    """Serves one UIDVALIDITY of one folder, and remembers failures from one connection to the next.

    A server that fails on every mail is throttling us or is ill, and its mail must wait. So a
    failure counts against a mail only just after the server has given a later one.
    """

    def __init__(self) -> None:
        self._singly_up_to = 0
        self._suspect = 0
        self._strikes: Counter[int] = Counter()

    def each(
        self,
        connection: ImapConnection,
        uids: Sequence[int],
        section: str,
        *,
        batch: int,
        witness: int | None,
    ) -> Iterator[tuple[int, Fetched | None]]:
        """Each mail that still exists, in order; None for one that the server cannot read.

        `witness` is the newest mail. Without one, every failure counts.
        """
        done = 0
        while done < len(uids):
            first = uids[done]
            group = uids[done : done + (1 if first <= self._singly_up_to else batch)]
            done += len(group)
            if self._strikes[first] >= _STRIKES:
                yield first, None
                continue
            on_trial = first == self._suspect and first != witness
            if on_trial and witness:
                _fetch(connection, [witness], "[]<0.1024>")
            try:
                fetched = _fetch(connection, group, section)
            except TryLater:
                self._strikes[first] += on_trial
                self._suspect = first
                self._singly_up_to = max(self._singly_up_to, group[-1])
                raise
            yield from sorted(fetched.items())


def _fetch(connection: ImapConnection, uids: Sequence[int], section: str) -> dict[int, Fetched]:
    fetched = connection.fetch(uids, section)
    missing = ",".join(str(uid) for uid in uids if uid not in fetched)
    if missing and (withheld := connection.search(f"UID {missing}")):
        raise TryLater(f"the server lists the mail with UID {withheld[0]} but does not give it")
    return fetched
