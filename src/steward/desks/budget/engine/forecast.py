"""Where a budget is heading, and the problems on the way."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from enum import StrEnum
from functools import cached_property
from itertools import islice, pairwise, takewhile

from steward.core.money import Money
from steward.desks.budget.changes import Change
from steward.desks.budget.deposits import LAST_DAY, PaySchedule, day_in_month, route
from steward.desks.budget.engine.spending_patterns import Habits
from steward.desks.budget.envelopes import Budget, Phase, Place
from steward.desks.budget.settings import BudgetSettings

_EARLY = timedelta(days=3)
"""Pay that falls on a weekend or a holiday comes this much before its day."""


class ProblemKind(StrEnum):
    """The most severe first."""

    OVERSPENT = "overspent"
    BILL_DUE = "bill due"
    OFF_COURSE = "off course"


_SEVERITY = {
    ProblemKind.OVERSPENT: "high",
    ProblemKind.BILL_DUE: "high",
    ProblemKind.OFF_COURSE: "medium",
}


@dataclass(frozen=True, slots=True)
class Problem:
    envelope: str
    trouble: ProblemKind
    gap: Money
    by: date
    """When the money is needed."""

    @property
    def severity(self) -> str:
        return _SEVERITY[self.trouble]

    @property
    def is_severe(self) -> bool:
        return self.severity == "high"


@dataclass(frozen=True)
class Forecast:
    recorded: Budget
    """As the ledger and the settings have it, before any phase."""
    today: date
    schedule: PaySchedule
    usual_deposit: Money | None = None
    window: timedelta = timedelta(days=7)
    phase: Phase | None = None
    overdue: str | None = None
    """An envelope whose bill an owner says is late."""
    paid: Mapping[str, date] = field(default_factory=dict)
    """By envelope, a coming due day whose bill has been paid."""
    habits: Habits = field(default_factory=dict)
    """They are learned only where donors are to be chosen."""

    @classmethod
    def of(
        cls, budget: Budget, settings: BudgetSettings, today: date, phase: str | None = None
    ) -> "Forecast":
        chosen = settings.phase_named(phase or settings.phase)
        window = timedelta(days=settings.due_window_days)
        deposit = settings.usual_deposit(chosen)
        return cls(
            settings.laid_over(budget), today, settings.pay_schedule, deposit, window, chosen
        )

    @cached_property
    def budget(self) -> Budget:
        return self.recorded.under(self.phase)

    @property
    def deposit(self) -> Money:
        return self.budget.shared_out if self.usual_deposit is None else self.usual_deposit

    def after(self, change: Change) -> "Forecast":
        return replace(self, recorded=change.made_on(self.recorded), usual_deposit=self.deposit)

    def without_targets(self, places: Collection[Place]) -> "Forecast":
        envelopes = tuple(
            replace(e, needs=e.needs.zero) if e.is_a_target and e.name in places else e
            for e in self.recorded.envelopes
        )
        return replace(self, recorded=replace(self.recorded, envelopes=envelopes))

    def paydays(self, count: int) -> tuple[date, ...]:
        return tuple(islice(self._coming(), count))

    def deposits_until(self, day: date) -> int:
        if day not in self._deposits_by:
            coming = takewhile(lambda payday: payday <= day, self._coming())
            self._deposits_by[day] = len(list(coming))
        return self._deposits_by[day]

    def after_deposits(self, count: int) -> Budget:
        """If the usual deposits come and nothing is spent."""
        while len(self._future) <= count:
            last = self._future[-1]
            self._future.append(route(last, self.deposit).made_on(last))
        return self._future[count]

    def least_per_deposit(self, place: Place, count: int) -> Money:
        balances = [self.after_deposits(n).balance(place) for n in range(count + 1)]
        return min(later - earlier for earlier, later in pairwise(balances))

    def deadline(self, name: str) -> date:
        """An envelope with no due day is given a month to reach its need."""
        day = self.budget[name].due_day
        if name == self.overdue:
            return self.today
        if day is None:
            return day_in_month(self.today.day, self.today, 1)
        coming = (day_in_month(day, self.today, months) for months in range(3))
        return next(due for due in coming if due >= self.today and due != self.paid.get(name))

    def margin(self, name: str) -> Money:
        """What it will hold above its need by its deadline; negative if it falls short."""
        if name not in self._margins:
            then = self.after_deposits(self.deposits_until(self.deadline(name)))[name]
            self._margins[name] = then.balance - then.needs
        return self._margins[name]

    def usual_spending(self, name: str) -> Money | None:
        """Of an everyday envelope, until a deposit or the new month fills it again."""
        habit = self.habits.get(name)
        if habit is None or habit.a_day is None:
            return None
        has_a_share = bool(self.budget[name].share)
        until = self.paydays(1)[0] if has_a_share else day_in_month(LAST_DAY, self.today)
        return habit.a_day * (until - self.today).days

    def problems_of(self, name: str) -> list[Problem]:
        """The most severe first."""
        envelope, found = self.budget[name], []
        if envelope.balance.minor < 0:
            found.append(Problem(name, ProblemKind.OVERSPENT, -envelope.balance, self.today))
        if envelope.needs and (gap := (-self.margin(name)).at_least_zero()):
            deadline = self.deadline(name)
            has_a_date = envelope.due_day is not None or name == self.overdue
            is_near = has_a_date and deadline <= self.today + self.window
            trouble = ProblemKind.BILL_DUE if is_near else ProblemKind.OFF_COURSE
            found.append(Problem(name, trouble, gap, deadline))
        return found

    def problems(self) -> list[Problem]:
        found = [problem for name in self.budget.names for problem in self.problems_of(name)]
        return sorted(found, key=lambda p: (list(ProblemKind).index(p.trouble), p.by, -p.gap.minor))

    def with_pay_that_is_due(self) -> "Forecast":
        """As if a deposit of today, or of the last few days, had been recorded if it was not."""
        payday, last_paid = next(self.schedule.after(self.today - _EARLY)), self.recorded.last_paid
        if payday > self.today or (last_paid and last_paid >= payday - _EARLY):
            return self
        return self.after(route(self.budget, self.deposit))

    def _coming(self) -> Iterator[date]:
        """Not today's, which may be in the balances already, nor one that was recorded early."""
        last_paid = self.recorded.last_paid
        return self.schedule.after(max(self.today, last_paid + _EARLY) if last_paid else self.today)

    @cached_property
    def _future(self) -> list[Budget]:
        return [self.budget]

    @cached_property
    def _deposits_by(self) -> dict[date, int]:
        return {}

    @cached_property
    def _margins(self) -> dict[str, Money]:
        return {}
