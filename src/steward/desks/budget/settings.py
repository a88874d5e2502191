"""The settings of a budget desk."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, time
from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from steward.core.money import Money
from steward.core.settings import Address, Amount, Currency, DeskSettings, Settings, as_list
from steward.desks.budget.deposits import MonthlyPay, PaySchedule, WeeklyPay
from steward.desks.budget.envelopes import Budget, Phase, Protection, meant_by, spelling
from steward.desks.budget.ledger_settings import BuiltInSettings, LedgerSettings
from steward.desks.budget.suggest.autonomy import DEFAULT_CEILING

Owner = Annotated[tuple[Address, ...], BeforeValidator(as_list), Field(min_length=1)]


class PhaseSettings(Settings):
    deposit: Amount | None = None
    """The usual deposit during the phase."""

    needs: dict[str, Amount] = Field(default_factory=dict)
    """What envelopes need during the phase, by name."""

    per_deposit: dict[str, Amount] = Field(default_factory=dict)
    """Envelopes' shares of each deposit during the phase, by name."""


class EnvelopeSettings(Settings):
    """What is set here stands in place of what the ledger says."""

    needs: Amount | None = None
    """The balance to hold."""

    due_day: int | None = Field(None, ge=1, le=31)
    """The day of the month by which it is needed."""

    protection: Protection | None = None
    """Protected money gives last, and only with an ALLOW line."""


class BudgetSettings(DeskSettings):
    owners: tuple[Owner, ...] = Field(min_length=1)
    """Who gets figures and gives orders. For someone with several addresses, give a list."""

    currency: Currency = "USD"
    """It cannot change once envelopes are loaded, and must be an outside ledger's own."""

    deposit: Amount | None = None
    """The usual pay deposit. Without it, plans assume that the shares use all of it."""

    paydays: tuple[Annotated[int, Field(ge=1, le=31)], ...] = Field((1, 15), min_length=1)
    """The days of the month on which pay comes. 31 is always the last day."""

    paid_every_weeks: int | None = Field(None, ge=1, le=4)
    """For pay by the week, in place of `paydays`. It needs `paid_on`."""

    paid_on: date | None = None
    """Any one payday, to count the weeks from."""

    due_window_days: int = Field(7, ge=0, le=31)
    """How near a bill must be to count as due."""

    offer_days: int = Field(3, ge=1, le=31)
    """How long an offer stands, and how long after it "undo" needs no new approval."""

    also_noticed: bool = False
    """Whether a reply may add a line on a severe problem that nobody asked about."""

    triage: Literal["digest", "each"] = "digest"
    """Whether new transactions come in one mail a day, or each in a thread of its own."""

    digest_at: time = time(7, 0)
    """When the digest goes out and the daily checks run."""

    patience_days: int = Field(7, ge=1)
    """How long an unanswered transaction is asked about before it is handed back."""

    auto_ceiling: Amount = Decimal(DEFAULT_CEILING)
    """No rule files a transaction larger than this."""

    auto_daily_cap: int = Field(20, ge=1)
    """The most automatic filings in a day. One more pauses them all, and alerts."""

    watch_overspending: bool = True
    """Whether the daily check writes about envelopes that are over, or on course to be."""

    monthly_summary: bool = True
    """Whether the owners get one mail that sums up each month, on the morning after it ends."""

    envelopes: dict[str, EnvelopeSettings] = Field(default_factory=dict)
    """Needs, due days and protection, by the envelope's name."""

    phases: dict[str, PhaseSettings] = Field(default_factory=dict)
    """Named sets of overrides, such as a lean month."""

    phase: str | None = None
    """The phase in force."""

    ledger: LedgerSettings = BuiltInSettings(kind="builtin")
    """Where the budget is kept. Without this table, Steward keeps it itself."""

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if (self.paid_every_weeks is None) != (self.paid_on is None):
            raise ValueError("paid_every_weeks and paid_on go together; set both or neither")
        if self.paid_every_weeks and "paydays" in self.model_fields_set:
            raise ValueError("paydays and paid_every_weeks are two schedules; remove one")
        amounts = {"deposit": self.deposit, "auto_ceiling": self.auto_ceiling}
        amounts |= {f"envelopes.{name}.needs": own.needs for name, own in self.envelopes.items()}
        for name, phase in self.phases.items():
            amounts[f"phases.{name}.deposit"] = phase.deposit
            for table in ("needs", "per_deposit"):
                for envelope, amount in getattr(phase, table).items():
                    amounts[f"phases.{name}.{table}.{envelope}"] = amount
        for key, amount in amounts.items():
            try:
                self.money(amount or Decimal(0))
            except ValueError as error:
                raise ValueError(f"{key} is {amount}, but {error}; round it") from None
        if self.phase is not None and self.phase_named(self.phase) is None:
            raise ValueError(f"phase is {self.phase!r}, which is not under phases; add it there")
        return self

    @property
    def intents(self) -> tuple[str, ...]:
        return (
            *("specific_fix", "generic_fix", "apply", "undo", "cancel", "balance", "scan"),
            *("deposit", "receipt", "rule", "household", "test", "help", "thanks", "chat"),
            *("yes", "no", "unclear", "automated", "stranger", "unverified"),
        )

    @property
    def trusted(self) -> tuple[str, ...]:
        return tuple(address for owner in self.owners for address in owner)

    @property
    def operators(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(owner[0] for owner in self.owners))

    @property
    def has_paydays(self) -> bool:
        """Whether the owners have said when pay comes."""
        return "paydays" in self.model_fields_set or self.paid_on is not None

    @property
    def pay_schedule(self) -> PaySchedule:
        if self.paid_every_weeks and self.paid_on:
            return WeeklyPay(self.paid_on, self.paid_every_weeks)
        return MonthlyPay(self.paydays)

    def same_owner(self, one: str, other: str) -> bool:
        return any(one in owner and other in owner for owner in self.owners)

    def owners_besides(self, address: str) -> list[str]:
        return [owner for owner in self.operators if not self.same_owner(owner, address)]

    def money(self, amount: Decimal) -> Money:
        return Money.of(amount, self.currency)

    def laid_over(self, budget: Budget) -> Budget:
        envelopes = {envelope.name: envelope for envelope in budget.envelopes}
        for typed, own in self.envelopes.items():
            for name in meant_by(typed, budget.names):
                was = envelopes[name]
                envelopes[name] = replace(
                    was,
                    needs=was.needs if own.needs is None else self.money(own.needs),
                    is_a_target=was.is_a_target and own.needs is None,
                    due_day=own.due_day or was.due_day,
                    protection=own.protection or was.protection,
                )
        return replace(budget, envelopes=tuple(envelopes.values()))

    def strays(self, names: Sequence[str]) -> list[tuple[str, str]]:
        """Each table, and the name in it, that fits none of the ledger's envelopes."""
        known = {name.casefold() for name in names}
        found = [("envelopes", typed) for typed in self.envelopes if not meant_by(typed, names)]
        for phase_name, phase in self.phases.items():
            named = (*phase.needs, *phase.per_deposit)
            found += [(f"phases.{phase_name}", n) for n in named if n.casefold() not in known]
        return found if names else []

    def phase_named(self, name: str | None) -> Phase | None:
        for known, phase in self.phases.items():
            if name is not None and spelling(known) == spelling(name):
                return Phase(
                    known,
                    None if phase.deposit is None else self.money(phase.deposit),
                    {key.casefold(): self.money(need) for key, need in phase.needs.items()},
                    {key.casefold(): self.money(part) for key, part in phase.per_deposit.items()},
                )
        return None

    def usual_deposit(self, phase: Phase | None) -> Money | None:
        if phase is not None and phase.deposit is not None:
            return phase.deposit
        return None if self.deposit is None else self.money(self.deposit)
