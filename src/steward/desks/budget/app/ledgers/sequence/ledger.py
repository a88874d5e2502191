"""Pods as envelopes, and moves as real transfers."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from steward.core.errors import Refused, TryLater
from steward.core.money import Money
from steward.desks.budget.app.ledgers.mirror import Sighting
from steward.desks.budget.app.ledgers.notebook import Notebook
from steward.desks.budget.app.ledgers.sequence.api import SequenceAccount, SequenceApi
from steward.desks.budget.app.ledgers.sequence.transfers import Leg, TransferRunner
from steward.desks.budget.changes import Change
from steward.desks.budget.envelopes import Budget, Envelope
from steward.desks.budget.fix.notices import moved
from steward.desks.budget.ledger import (
    Abilities,
    LedgerOutdated,
    NeedsMending,
    PartlyWritten,
    Underway,
)
from steward.desks.budget.ledger_settings import SequenceSettings
from steward.desks.budget.transactions import Filing

_SMALLEST = Money(100, "USD")
_OFF = "Real transfers are off. Setting `transfer_cap` in steward.toml turns them on."


class Pods:
    def __init__(self, settings: SequenceSettings, notebook: Notebook) -> None:
        self._notebook, self._api = notebook, SequenceApi(settings)
        cap = settings.transfer_cap
        self._cap = None if cap is None else Money.of(cap, "USD")
        self.abilities = Abilities(
            title=settings.title,
            moves_real_money=True,
            why_no_moves=_OFF if cap is None else None,
            smallest_move=_SMALLEST,
            largest_move=self._cap,
            files_transactions=False,
        )

    def describe(self) -> str:
        pods = self._pods()
        if self._cap is None:
            return f"{len(pods)} pods; real transfers are off"
        for pod in pods.values():  # No request shows a key's permissions, so this one is tried.
            self._api.history(pod.id, self._notebook.now())
        return f"{len(pods)} pods; one approval may move up to {self._cap} of real money"

    def can_poll(self) -> bool:
        return True

    def read(self) -> Budget:
        return self._budget(self._pods())

    def write(self, key: str, change: Change, basis: Budget) -> None:
        courier = TransferRunner(self._api, self._notebook, key)
        courier.catch_up()
        if not any(leg.sending or leg.failure for leg in courier.legs):
            courier.legs = self._legs_for(change, basis)
        courier.send(self._why_not(change))
        legs = courier.legs
        if any(leg.is_open for leg in legs):
            raise Underway(awaits_approval=any(leg.status == "PENDING_APPROVAL" for leg in legs))
        if failures := [
            f"The transfer of {moved(leg.move)} failed: {leg.failure}."
            for leg in legs
            if leg.failure
        ]:
            raise PartlyWritten([leg.move for leg in legs if leg.is_made], " ".join(failures))

    def look(self, cursor: Any) -> Sighting:
        return Sighting()

    def file(self, filings: Sequence[Filing]) -> None:
        raise Refused("Sequence has no categories to file under.")

    def _legs_for(self, change: Change, basis: Budget) -> list[Leg]:
        if change != Change(change.moves) or None in change.paid:
            raise Refused("In Sequence I can only move money from one pod to another.")
        if why_not := self._why_not(change):
            raise Refused(f"I sent nothing, as {why_not}.")
        pods = self._pods()
        if not change.sees_the_same_in(basis, self._budget(pods)):
            raise LedgerOutdated
        legs = [(move, pods[move.source or ""], pods[move.target or ""]) for move in change.moves]
        for move, source, target in legs:
            if not (source.can_be_source and target.can_be_destination):
                raise Refused(f"Sequence allows no transfer from {move.source} to {move.target}.")
        return [Leg(move, source.id, target.id) for move, source, target in legs]

    def _why_not(self, change: Change) -> str | None:
        """Asked before every sending, for the settings may have changed since the approval."""
        if self._cap is None:
            return "real transfers are off"
        if sum((move.amount for move in change.moves), self._cap.zero) > self._cap:
            return f"it moves more than the `transfer_cap` of {self._cap}"
        if any(move.amount < _SMALLEST for move in change.moves):
            return f"Sequence moves no less than {_SMALLEST}"
        return None

    def _pods(self) -> dict[str, SequenceAccount]:
        if self._notebook.currency != "USD":
            raise NeedsMending("Sequence holds dollars. Set this desk's `currency` to USD.")
        listed = (one for one in self._api.accounts() if one.type == "POD")
        pods = [pod for one in listed if (pod := self._api.account(one.id))]
        names = {pod.id: " ".join(pod.name.split()) or "Unnamed" for pod in pods}
        uses = Counter(name.casefold() for name in names.values())
        for id_, name in names.items():
            names[id_] = name if uses[name.casefold()] == 1 else f"{name} ({id_[:4]})"
        return {names[pod.id]: pod for pod in pods}

    def _budget(self, pods: dict[str, SequenceAccount]) -> Budget:
        return Budget(tuple(_envelope(name, pod) for name, pod in pods.items()), _SMALLEST.zero)


def _envelope(name: str, pod: SequenceAccount) -> Envelope:
    target = Money(pod.savings_target_in_cents or 0, "USD").at_least_zero()
    return Envelope(name, _balance(name, pod), target, target.zero, is_a_target=bool(target))


def _balance(name: str, pod: SequenceAccount) -> Money:
    """One that is unknown is never taken for zero."""
    if pod.balance is not None and not pod.balance.error:
        for cents in (pod.balance.available_balance_in_cents, pod.balance.balance_in_cents):
            if cents is not None:
                return Money(cents, "USD")
    raise TryLater(
        f"Sequence gives no balance for the pod {name}. To go on without that pod, take it off "
        "the key's READ_ACCOUNTS."
    )
