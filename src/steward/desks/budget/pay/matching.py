"""Matches paychecks with deposits, so that no pay is shared out twice.

The match is worked out afresh each time, so it does not matter which came first, or was undone.
"""

from collections.abc import Callable
from datetime import date, timedelta

from steward.core.money import Money
from steward.core.records import RecordReader
from steward.desks.budget.pay.records import Deposit, Pay, Paycheck
from steward.desks.budget.suggest import payee_name

NEAR = timedelta(days=5)
"""How far apart a paycheck and the word of it may be. Weekly pay is further apart."""
_LATE = timedelta(days=14)
_REMEMBERED = timedelta(days=90)


class Payroll:
    """The pay and the deposits of the last months."""

    def __init__(self, store: RecordReader, today: date) -> None:
        self._today, since = today, today - _REMEMBERED
        paychecks = store.records(Paycheck, since=since)
        self.paychecks = sorted(paychecks, key=lambda one: (not one.worth, one.day, one.key))
        deposits = store.records(Deposit, since=since - NEAR)
        self.deposits = sorted((one for one in deposits if not one.is_undone), key=lambda d: d.on)
        self._shared = {one.key: one.worth.zero for one in self.paychecks}
        self._loose: list[Deposit] = []
        self._match()

    def standing(self, paycheck: Paycheck) -> Pay:
        payer, shared = payee_name(paycheck.transaction.payee), self._shared[paycheck.key]
        return Pay(paycheck.key, paycheck.day, payer, paycheck.worth, shared)

    def pay(self, id_: str) -> Pay | None:
        return next((self.standing(one) for one in self.paychecks if one.key == id_), None)

    def waiting(self, amount: Money | None) -> Pay | None:
        """The fresh paycheck, not yet shared out, that word of this amount is about."""
        fresh = (one for one in reversed(self.paychecks) if self._today - one.seen_on <= NEAR)
        found = [pay for pay in map(self.standing, fresh) if pay.worth and not pay.shared]
        if amount is None:
            return next(iter(found), None)
        alike = (pay for pay in found if _is_about(amount, pay.worth))
        return min(alike, key=lambda pay: abs(pay.worth - amount), default=None)

    def repeated(self, amount: Money | None, day: date, *, by_command: bool) -> Deposit | None:
        """The deposit that word of this pay would make a second time.

        Whoever runs the command twice means it, unless the bank shows that there was only one.
        """
        for deposit in reversed(self.deposits):
            is_meant = by_command and deposit.is_by_command and deposit in self._loose
            if not deposit.is_pay or is_meant or abs(deposit.on - day) > NEAR:
                continue
            if amount is None or _is_about(amount, deposit.amount):
                return deposit
            if deposit.is_assumed and _is_about(amount, deposit.amount, parts=4):
                return deposit
        return None

    def _match(self) -> None:
        """The surest pairs first. A deposit follows a paycheck that is merged into another."""
        worth = {one.key: one.worth for one in self.paychecks}
        for deposit in self.deposits:
            if deposit.paycheck and worth.get(deposit.paycheck):
                self._shared[deposit.paycheck] += deposit.amount
            elif deposit.paycheck is None or deposit.paycheck in worth:
                self._loose.append(deposit)
        self._pair(lambda deposit, left: deposit.amount == left, NEAR)
        self._pair(lambda deposit, left: deposit.is_pay and _is_about(deposit.amount, left), NEAR)
        self._pair(lambda deposit, left: deposit.amount == left, _LATE)
        for deposit in list(self._loose):
            if deposit.paycheck:
                self._give(deposit, deposit.paycheck)
            elif deposit.is_assumed and deposit.is_pay:
                self._spread(deposit)

    def _pair(self, fits: Callable[[Deposit, Money], bool], late: timedelta) -> None:
        for paycheck in self.paychecks:
            left = (paycheck.worth or paycheck.transaction.amount) - self._shared[paycheck.key]
            for deposit in self._loose:
                is_in_time = -NEAR <= deposit.on - paycheck.day <= late
                is_free = deposit.paycheck is None or (
                    paycheck.worth and abs(deposit.on - paycheck.day) <= NEAR
                )
                if is_in_time and is_free and fits(deposit, left):
                    self._give(deposit, paycheck.key)
                    break

    def _spread(self, deposit: Deposit) -> None:
        """The usual amount stands for whatever pay came then, in one paycheck or in several."""
        near = (one for one in self.paychecks if abs(deposit.on - one.day) <= NEAR)
        unshared = [pay for pay in map(self.standing, near) if pay.left > pay.left.zero]
        unshared.sort(key=lambda pay: abs(pay.left - deposit.amount))
        rest = deposit.amount
        for pay in unshared:
            part = rest if pay is unshared[-1] else min(rest, pay.left)
            self._shared[pay.id] += part
            rest -= part
        if unshared:
            self._loose.remove(deposit)

    def _give(self, deposit: Deposit, id_: str) -> None:
        self._shared[id_] += deposit.amount
        self._loose.remove(deposit)


def _is_about(said: Money, exact: Money, parts: int = 40) -> bool:
    """People round their pay, by up to one part in forty."""
    return abs(said - exact) * parts <= exact
