"""Makes a `Ledger` of one that is kept elsewhere: paces the polls, and keeps what they found."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from threading import Thread
from typing import Literal

from steward.core import stored
from steward.core.errors import Refused, TryLater
from steward.desks.budget.app.ledgers.base import Remote
from steward.desks.budget.app.ledgers.mirror import Mirror
from steward.desks.budget.app.ledgers.notebook import Notebook
from steward.desks.budget.app.ledgers.own_details import keep_own_details, with_own_details
from steward.desks.budget.changes import Change
from steward.desks.budget.edits import Edits
from steward.desks.budget.envelopes import Budget
from steward.desks.budget.ledger import (
    ENVELOPE_NAMES,
    Abilities,
    LedgerOutdated,
    NeedsMending,
    Outage,
    PartlyWritten,
    Underway,
)
from steward.desks.budget.transactions import Filing, Transaction
from steward.store import key_values

log = logging.getLogger(__name__)

_Purpose = Literal["read", "write", "poll"]

_A_HICCUP = timedelta(minutes=15)
"""An outage that is shorter than this is not worth a mail."""

_NEARLY = 0.95
"""So that a `tick` from cron that comes a moment early still polls."""


@dataclass(frozen=True, slots=True)
class Trouble:
    since: datetime
    reason: str
    is_serious: bool
    stops_a_write: bool

    def is_ended_by(self, success: _Purpose) -> bool:
        """A ledger may be readable and not writable, or show its balances and nothing else."""
        if self.stops_a_write:
            return success == "write"
        return success == "poll" or not self.is_serious


class OutsideLedger:
    """Inside a commit, as in a dry run, it answers from the last reading and calls nothing."""

    def __init__(
        self, remote: Remote, notebook: Notebook, every: timedelta, rest: timedelta
    ) -> None:
        self._remote = remote
        self._notebook = notebook
        self._mirror = Mirror(notebook)
        self._every = every
        self._rest = rest
        self._poller: Thread | None = None

    @property
    def abilities(self) -> Abilities:
        return self._remote.abilities

    def read(self) -> Budget:
        if self._notebook.database.is_in_transaction:
            if last := self._notebook.recall("budget"):
                return stored.load(last, [Budget])
            raise Refused("It has never been reached. `steward doctor` tells why.")
        with self._calling():
            return self._read()

    def write(self, key: str, change: Change, basis: Budget) -> None:
        with self._calling("write"):
            self._remote.write(key, change, basis)

    def write_edits(self, key: str, edits: Edits) -> None:
        """They are only noted here, and the ledger itself is left as it is."""
        if edits.cash or edits.renames or any(one.adds or one.removes for one in edits.envelopes):
            raise Refused(f"That has to be done in {self.abilities.title} itself.")
        with self._notebook.database.transaction():
            if self._notebook.entry(key, Edits) is None:
                self._notebook.enter(key, edits)
                keep_own_details(edits, self._notebook)

    def changes(self, cursor: str | None) -> tuple[Sequence[Transaction], str | None]:
        """It waits for no poll, or a slow ledger would hold up the mail of every desk."""
        if self._is_due() and not (self._poller and self._poller.is_alive()):
            self._poller = Thread(target=self._poll_apart, name="ledger-poll", daemon=True)
            self._poller.start()
        return self._mirror.since(cursor)

    def transactions(self, ids: Sequence[str]) -> Mapping[str, Transaction]:
        if not self._notebook.database.is_in_transaction:
            with self._calling():
                self._look()
        return self._mirror.get(ids)

    def file(self, key: str, filings: Sequence[Filing]) -> None:
        """It needs no key: once a filing is made, its basis is outdated."""
        with self._calling("write"):
            self._look()
            now = self._mirror.get([filing.basis.id for filing in filings])
            if standing := [one for one in filings if now.get(one.basis.id) == one.basis]:
                self._remote.file(standing)

    def last_seen(self) -> tuple[Budget | None, Sequence[Transaction]]:
        """It calls nothing."""
        last = self._notebook.recall("budget")
        return stored.load(last, [Budget]) if last else None, self._mirror.since(None)[0]

    def outage(self) -> Outage | None:
        trouble = self._trouble()
        return Outage(trouble.since, trouble.reason) if trouble and trouble.is_serious else None

    def poll(self) -> None:
        """Only if one is due. The time of the last is stored, so `tick` keeps the pace too."""
        if self._is_due() and self._remote.can_poll() and self._claim_the_poll():
            with suppress(TryLater), self._calling("poll"):
                self._catch_up()

    def refresh(self) -> Budget:
        """A poll that a person has asked for, so it is made now and raises if it fails."""
        self._claim_the_poll()
        with self._calling("poll"):
            return self._catch_up()

    def examine(self) -> tuple[str, Budget]:
        """For `doctor`: try all that only reads."""
        budget = self.refresh()
        with self._calling():
            return self._remote.describe(), budget

    def _poll_apart(self) -> None:
        try:
            self.poll()
        except Exception:
            log.exception("%s: the ledger could not be polled", self._notebook.desk)

    def _is_due(self) -> bool:
        last, now = self._notebook.recall("polled"), self._notebook.now().timestamp()
        if last is not None and 0 <= now - last < self._every.total_seconds() * _NEARLY:
            return False
        return not self._is_resting(now)

    def _is_resting(self, now: float) -> bool:
        """A ledger that is in trouble is still tried, or its recovery would go unseen for hours."""
        read_at = self._notebook.recall("read_at")
        is_recent = read_at is not None and 0 <= now - read_at < self._rest.total_seconds()
        return is_recent and self._trouble() is None

    def _claim_the_poll(self) -> bool:
        with self._notebook.database.transaction():
            if is_due := self._is_due():
                self._notebook.remember("polled", self._notebook.now().timestamp())
            return is_due

    def _catch_up(self) -> Budget:
        try:
            budget = self._read()
            self._look()
        except Refused as error:  # There is nobody to refuse, so the owners are alerted.
            raise NeedsMending(str(error)) from None
        return budget

    def _read(self) -> Budget:
        budget = with_own_details(self._remote.read(), self._notebook)
        with self._notebook.database.transaction() as connection:
            self._notebook.remember("budget", stored.dump(budget))
            self._notebook.remember("read_at", self._notebook.now().timestamp())
            key_values.remember(connection, self._notebook.desk, ENVELOPE_NAMES, budget.names)
        return budget

    def _look(self) -> None:
        self._mirror.take(self._remote.look(self._mirror.cursor))

    @contextmanager
    def _calling(self, purpose: _Purpose = "read") -> Iterator[None]:
        """No outside ledger can compare and set, so our own calls must not overlap."""
        if self._notebook.database.is_in_transaction:
            raise RuntimeError("A ledger is never called inside a commit.")
        with self._notebook.database.exclusively(f"ledger of {self._notebook.desk}"):
            try:
                yield
            except TryLater as error:
                self._note(error, purpose)
                raise
            except (Refused, LedgerOutdated, PartlyWritten, Underway):  # The ledger has answered.
                self._note(None, purpose)
                raise
            self._note(None, purpose)

    def _note(self, failure: TryLater | None, purpose: _Purpose) -> None:
        """A spell of trouble is told once, and again only if it comes to need something new."""
        earlier, now = self._trouble(), self._notebook.now()
        to_write = purpose == "write"
        if failure is None:
            if earlier is not None and earlier.is_ended_by(purpose):
                self._notebook.remember("trouble", {})
            return
        reason, needs_mending = str(failure), isinstance(failure, NeedsMending)
        if earlier is None or earlier.reason != reason:
            log.warning("%s: %s", self._notebook.desk, reason)
        if earlier is None or (needs_mending and earlier.reason != reason):
            trouble = Trouble(now, reason, needs_mending, to_write)
        else:
            trouble = Trouble(
                earlier.since,
                earlier.reason if earlier.is_serious else reason,
                earlier.is_serious or now >= earlier.since + _A_HICCUP,
                earlier.stops_a_write or to_write,
            )
        self._notebook.remember("trouble", stored.dump(trouble))

    def _trouble(self) -> Trouble | None:
        noted = self._notebook.recall("trouble")
        return stored.load(noted, [Trouble]) if noted else None
