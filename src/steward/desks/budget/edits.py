"""Edits to a ledger that move no money between envelopes: their details, and cash spending."""

from dataclasses import dataclass, fields, replace
from datetime import date
from typing import Any

from steward.core.money import Money
from steward.desks.budget.changes import Change, Credit
from steward.desks.budget.envelopes import Budget, Envelope, Protection, meant_by


@dataclass(frozen=True, slots=True)
class EnvelopeDetails:
    """All of an envelope but its balance."""

    name: str
    needs: Money
    share: Money
    due_day: int | None = None
    protection: Protection = Protection.NONE

    @classmethod
    def of(cls, envelope: Envelope) -> "EnvelopeDetails":
        return cls(**{field.name: getattr(envelope, field.name) for field in fields(cls)})


@dataclass(frozen=True, slots=True)
class EnvelopeEdit:
    before: EnvelopeDetails
    after: EnvelopeDetails
    adds: bool = False
    """The envelope is new, so `before` is blank but for its name."""
    removes: bool = False
    """It takes back an edit that added the envelope."""

    @property
    def changed(self) -> dict[str, Any]:
        """The new value of each field that differs."""
        names = (field.name for field in fields(EnvelopeDetails))
        after = {name: getattr(self.after, name) for name in names}
        return {name: value for name, value in after.items() if value != getattr(self.before, name)}

    def reversed(self) -> "EnvelopeEdit":
        return EnvelopeEdit(self.after, self.before, adds=self.removes, removes=self.adds)

    def obstacle(self, budget: Budget) -> str | None:
        name, new_name = self.before.name, self.after.name
        others = [one for one in budget.names if self.adds or one != name]
        if (self.adds or name != new_name) and (taken := meant_by(new_name, others)):
            return f"there is an envelope called {taken[0]} by now"
        if self.adds:
            return None
        if name not in budget:
            return f"there is no envelope called {name} any more"
        if any(getattr(budget[name], one) != getattr(self.before, one) for one in self.changed):
            return f"{name} has been changed since"
        is_routed = any(name in (one.source, one.target) for one in budget.reroutes)
        return f"{name} is in use" if self.removes and (budget[name].balance or is_routed) else None


@dataclass(frozen=True, slots=True)
class CashSpending:
    id: str
    day: date
    amount: Money
    """Positive."""
    envelope: str
    payee: str
    memo: str = ""
    is_taken_back: bool = False


@dataclass(frozen=True, slots=True)
class Edits:
    envelopes: tuple[EnvelopeEdit, ...] = ()
    cash: tuple[CashSpending, ...] = ()
    """Its envelopes have the names that the other edits leave them with."""

    def __bool__(self) -> bool:
        return bool(self.envelopes or self.cash)

    @property
    def renames(self) -> dict[str, str]:
        """The new name, by the former one."""
        own = (one for one in self.envelopes if not one.adds and "name" in one.changed)
        return {one.before.name: one.after.name for one in own}

    def reversed(self) -> "Edits":
        return Edits(
            tuple(one.reversed() for one in self.envelopes),
            tuple(replace(one, is_taken_back=not one.is_taken_back) for one in self.cash),
        )

    def obstacle(self, budget: Budget) -> str | None:
        """Why the edits can no longer be made on this budget, or None if they can."""
        if found := next(filter(None, (one.obstacle(budget) for one in self.envelopes)), None):
            return found
        after = self.details_on(budget)
        gone = (one for one in self.cash if not one.is_taken_back and one.envelope not in after)
        return next((f"there is no envelope called {one.envelope} any more" for one in gone), None)

    def details_on(self, budget: Budget) -> Budget:
        """With the envelopes edited, and no cash spent."""
        envelopes, zero = {one.name: one for one in budget.envelopes}, budget.pool.zero
        for edit in self.envelopes:
            name = edit.before.name
            if edit.removes:
                del envelopes[name]
            else:
                was = Envelope(name, zero, zero, zero) if edit.adds else envelopes[name]
                envelopes[name] = replace(was, **edit.changed)
        renames = self.renames
        reroutes = tuple(
            replace(
                one,
                source=one.source and renames.get(one.source, one.source),
                target=renames.get(one.target, one.target),
            )
            for one in budget.reroutes
        )
        return replace(budget, envelopes=tuple(envelopes.values()), reroutes=reroutes)

    def made_on(self, budget: Budget) -> Budget:
        after = self.details_on(budget)
        credits = tuple(
            Credit(one.envelope, one.amount if one.is_taken_back else -one.amount)
            for one in self.cash
            if one.envelope in after
        )
        return Change(credits=credits).made_on(after)
