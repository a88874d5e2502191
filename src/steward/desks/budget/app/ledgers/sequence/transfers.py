"""Sees the transfers of one approved change through, so that none is ever paid twice.

Each step is in the journal before it is taken.
"""

import uuid
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from steward.desks.budget.app.ledgers.notebook import Notebook
from steward.desks.budget.app.ledgers.sequence.api import (
    SequenceApi,
    SequenceTransfer,
    TransferDeclined,
    code_in,
)
from steward.desks.budget.changes import Move

_KEY_LIFE = timedelta(hours=23)
"""Sequence forgets an idempotency key after 24 hours, and would then pay again."""
_CLOCKS_APART = timedelta(days=1)
_CLAIMS_KEPT = 500

_WHY = {
    "ACCESS_DENIED": "Sequence's key may not move money between those two pods",
    "MAXIMUM_AMOUNT_EXCEEDED": "it is more than Sequence's key may move",
    "TRANSFER_SOURCE_NOT_FOUND": "Sequence no longer has the pod that it is from",
    "TRANSFER_DESTINATION_NOT_FOUND": "Sequence no longer has the pod that it is for",
    "INSUFFICIENT_FUNDS": "the pod held too little by then",
    "INCOMPLETE": "the pod held too little by then",
    "CANCELLED": "it was cancelled in Sequence",
}


@dataclass(frozen=True, slots=True)
class TransferAttempt:
    key: str
    at: datetime
    lookalikes: tuple[str, ...]
    """The transfers of the same amount between the same pods that were there before."""


@dataclass(frozen=True, slots=True)
class Leg:
    move: Move
    source: str
    target: str
    sending: TransferAttempt | None = None
    transfer: str | None = None
    status: str | None = None
    failure: str | None = None

    @property
    def is_made(self) -> bool:
        return self.status == "COMPLETE" and self.failure is None

    @property
    def is_open(self) -> bool:
        """A status that is not known to be final counts as open."""
        return self.sending is not None and not (self.is_made or self.failure)


@dataclass(frozen=True, slots=True)
class Order:
    legs: tuple[Leg, ...]


class TransferRunner:
    def __init__(self, api: SequenceApi, notebook: Notebook, key: str) -> None:
        self._api, self._notebook, self._key = api, notebook, key
        self.legs = list((notebook.entry(key, Order) or Order(())).legs)

    def catch_up(self) -> None:
        """Find out what became of all that was sent. It pays nothing."""
        for number, leg in enumerate(self.legs):
            if not leg.is_open or leg.sending is None:
                continue
            found = self._api.transfer(leg.transfer) if leg.transfer else self._in_history(leg)
            if found is not None:
                self._take(number, found)
            elif not leg.transfer and self._notebook.now() - leg.sending.at >= _KEY_LIFE:
                self._note(number, sending=None)  # It never arrived.

    def send(self, why_not: str | None) -> None:
        """Send what Sequence does not have, in order, unless an earlier transfer has failed."""
        for number, leg in enumerate(self.legs):
            if leg.transfer or leg.failure:
                continue
            if any(other.failure for other in self.legs):
                why_not = why_not or "another transfer of this plan had failed"
            if why_not is None:
                self._start(number)
            elif leg.sending is None:  # One in doubt stays open, as it may yet show up.
                self._note(number, failure=f"I did not send it, as {why_not}")

    def _start(self, number: int) -> None:
        leg, now = self.legs[number], self._notebook.now()
        sending = leg.sending
        if sending is None:
            # This also proves, before any money moves, that the key may follow the transfer.
            earlier = tuple(one.id for one in self._lookalikes(leg, now))
            sending = TransferAttempt(str(uuid.uuid4()), now, earlier)
            self._note(number, sending=sending)
        made: SequenceTransfer | None
        try:
            made = self._api.start(leg.source, leg.target, leg.move.amount.minor, sending.key)
        except TransferDeclined as declined:
            made = self._in_history(leg)  # A refusal of a second try says nothing of the first.
            if made is None:
                self._note(number, failure=_why(declined.code))
                return
        self._take(number, made)

    def _in_history(self, leg: Leg) -> SequenceTransfer | None:
        if leg.sending is None:
            return None
        taken = {*leg.sending.lookalikes, *self._claimed()}
        found = [one for one in self._lookalikes(leg, leg.sending.at) if one.id not in taken]
        return min(found, key=lambda one: one.created_at, default=None)

    def _lookalikes(self, leg: Leg, at: datetime) -> list[SequenceTransfer]:
        return [
            one
            for one in self._api.history(leg.source, at - _CLOCKS_APART)
            if one.source and one.destination and one.execution_mode == "LIVE" and not one.rule_id
            if (one.source.id, one.destination.id) == (leg.source, leg.target)
            if one.amount_in_cents == leg.move.amount.minor
        ]

    def _take(self, number: int, transfer: SequenceTransfer) -> None:
        failure = None
        if transfer.execution_mode != "LIVE":
            failure = "Sequence only simulated it"
        elif transfer.status in ("INCOMPLETE", "ERROR", "CANCELLED"):
            failure = _why(code_in(transfer.error_code or transfer.status))
        with self._notebook.database.transaction():
            if transfer.id not in (claimed := self._claimed()):
                self._notebook.remember("claimed", [*claimed, transfer.id][-_CLAIMS_KEPT:])
            self._note(number, transfer=transfer.id, status=transfer.status, failure=failure)

    def _claimed(self) -> list[str]:
        """Our latest transfers, so that one plan never takes another's for its own."""
        return self._notebook.recall("claimed") or []

    def _note(self, number: int, **changes: object) -> None:
        self.legs[number] = replace(self.legs[number], **changes)  # type: ignore[arg-type]
        self._notebook.enter(self._key, Order(tuple(self.legs)))


def _why(code: str) -> str:
    return _WHY.get(code, f"Sequence reports {code}")
