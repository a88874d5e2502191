"""A move is several absolute writes, with nothing to hold them together but our journal."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date

from steward.desks.budget.app.ledgers.ynab.responses import Month, milliunits, money
from steward.desks.budget.changes import Change, Move
from steward.desks.budget.envelopes import POOL
from steward.desks.budget.ledger import PartlyWritten


@dataclass(frozen=True, slots=True)
class Target:
    """What one category is assigned, in milliunits."""

    id: str
    name: str
    before: int
    after: int


@dataclass(frozen=True, slots=True)
class Assigning:
    month: date
    currency: str
    targets: tuple[Target, ...]
    """Donors first, so that money in between lies in Ready to Assign and is never counted twice."""
    least_ready: int
    """Ready to Assign may not end below this."""
    written: int = 0
    """How many YNAB has confirmed."""
    in_doubt: bool = False
    """Whether the next may have been written too."""

    @classmethod
    def of(cls, change: Change, month: Month, ids: Mapping[str, str]) -> "Assigning":
        gains = dict.fromkeys(change.paid, 0)
        for move in change.moves:
            gains[move.source] -= milliunits(move.amount)
            gains[move.target] += milliunits(move.amount)
        assigned = _assigned(month)
        targets = tuple(
            Target(ids[name], name, assigned[ids[name]], assigned[ids[name]] + gain)
            for name, gain in sorted(gains.items(), key=lambda pair: pair[1])
            if name is not None and gain
        )
        least_ready = min(month.least_ready + gains.get(POOL, 0), 0)
        return cls(month.month, change.moves[0].amount.currency, targets, least_ready)

    @property
    def left(self) -> tuple[Target, ...]:
        return self.targets[self.written :]

    @property
    def made(self) -> list[Move]:
        gains = (
            (t.name, money(t.after - t.before, self.currency)) for t in self.targets[: self.written]
        )
        return [
            Move(POOL, name, gain) if gain.minor > 0 else Move(name, POOL, -gain)
            for name, gain in gains
        ]

    def advanced(self) -> "Assigning":
        return replace(self, written=self.written + 1, in_doubt=False)

    def has_begun(self, month: Month) -> bool:
        first = self.targets[0]
        return self.written > 0 or (
            self.in_doubt and _assigned(month).get(first.id) != first.before
        )

    def resumed(self, month: Month) -> "Assigning":
        """Raises `PartlyWritten` if finishing would undo, or double, a person's later change."""
        assigned, rest = _assigned(month), self
        while rest.left and assigned.get(rest.left[0].id) == rest.left[0].after:
            rest = rest.advanced()
        for target in rest.left:
            if assigned.get(target.id) != target.before:
                reason = (
                    f"Someone changed {target.name} in YNAB meanwhile, and their amount stands."
                )
                raise PartlyWritten(
                    rest.made, reason, in_doubt=rest.in_doubt and target == rest.left[0]
                )
        wanted = sum(target.after - target.before for target in rest.left)
        if rest.left and month.least_ready - wanted < self.least_ready:
            raise PartlyWritten(rest.made, "Someone assigned that money in YNAB meanwhile.")
        return rest


def _assigned(month: Month) -> dict[str, int]:
    return {category.id: category.budgeted for category in month.categories}
