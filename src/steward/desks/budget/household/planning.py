"""Turns the updates of one mail into edits that the ledger and the settings allow."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property

from steward.core.matters import Moment
from steward.core.money import Money
from steward.desks.budget import phrases
from steward.desks.budget.edits import CashSpending, Edits, EnvelopeDetails, EnvelopeEdit
from steward.desks.budget.envelopes import UNASSIGNED, Budget, Protection, meant_by, spelling
from steward.desks.budget.household.states import HouseholdChange, QuietEdit
from steward.desks.budget.ledger import Abilities
from steward.desks.budget.pay.usual_pay import UsualPay, usual_pay
from steward.desks.budget.quiet import quiet_until
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.transactions import CARD_PAYMENT, INCOME
from steward.desks.budget.updates import Update, UpdateKind

LONGEST_NAME = 60
LONGEST_QUIET = timedelta(days=92)
_ONLY_IN_OUR_LEDGER = {
    UpdateKind.CASH: "enter cash spending",
    UpdateKind.CREATE: "add an envelope",
    UpdateKind.RENAME: "rename an envelope",
}
_IN_WORDS = {"needs": "the amount", "due_day": "the due day", "protection": "the protection"}


class _Impossible(Exception):
    """Says in whole sentences why an update is left out."""


def beyond_the_ledger(update: Update, abilities: Abilities) -> str | None:
    if abilities.takes_all_edits or update.kind not in _ONLY_IN_OUR_LEDGER:
        return None
    what = _ONLY_IN_OUR_LEDGER[update.kind]
    if update.kind is UpdateKind.CASH and not abilities.files_transactions:
        return f"I cannot {what}: {abilities.title} keeps no transactions for me to add to."
    return f"I cannot {what} in {abilities.title}. Do it there, and I will see it."


@dataclass
class EditPlanner:
    """One for each mail. Each update is planned on what those before it leave."""

    budget: Budget
    settings: BudgetSettings
    abilities: Abilities
    moment: Moment
    remarks: list[str] = field(default_factory=list)
    """Why an update was left out, and what else the owner should know before agreeing."""
    _edits: dict[str, EnvelopeEdit] = field(default_factory=dict)
    _cash: list[CashSpending] = field(default_factory=list)
    _quiet: QuietEdit | None = None

    def plan(self, updates: Sequence[Update]) -> HouseholdChange:
        # An owner's correction of a proposal has to fit in beside all of its other shares.
        for update in sorted(updates, key=lambda one: one.share is None):
            try:
                self._take(update)
            except _Impossible as why:
                self.remarks.append(str(why))
        edits = Edits(tuple(one for one in self._edits.values() if one.adds or one.changed))
        renames = edits.renames
        cash = (replace(c, envelope=renames.get(c.envelope, c.envelope)) for c in self._cash)
        return HouseholdChange(replace(edits, cash=tuple(cash)), self._quiet)

    @cached_property
    def _pay(self) -> UsualPay:
        return usual_pay(self.settings, self.moment)

    def _take(self, update: Update) -> None:
        if why := beyond_the_ledger(update, self.abilities):
            raise _Impossible(why)
        if update.kind in (UpdateKind.QUIET, UpdateKind.WAKE):
            return self._set_quiet(update)
        if update.unclear_day:
            wanted = "day" if update.kind is UpdateKind.CASH else "day of the month"
            raise _Impossible(
                f'I found no {wanted} in "{update.unclear_day}". Please write that request again, '
                'with a day such as "on the 5th".'
            )
        if update.kind is UpdateKind.CREATE:
            zero, name = self.budget.pool.zero, self._free_name(update)
            blank = EnvelopeDetails(name, zero, zero)
            edit = self._edits[name] = EnvelopeEdit(blank, blank, adds=True)
        else:
            edit = self._edit_of(update.envelope or "")
        match update.kind:
            case UpdateKind.CASH:
                return self._spend(update, edit.before.name)
            case UpdateKind.RENAME:
                after = replace(edit.after, name=self._free_name(update, edit))
            case UpdateKind.PROTECT | UpdateKind.UNPROTECT:
                after = self._with_protection(edit.after, update.kind is UpdateKind.PROTECT)
            case _:
                after = self._with_bill(edit.after, update)
        self._check(replace(edit, after=after))
        self._edits[edit.before.name] = replace(edit, after=after)
        return None

    def _edit_of(self, name: str) -> EnvelopeEdit:
        for edit in self._edits.values():
            if name in (edit.before.name, edit.after.name):
                return edit
        if name not in self.budget:
            raise _Impossible(f"There is no envelope called {name} any more.")
        # The settings stand over the ledger, so they are what the owners know the envelope by.
        details = EnvelopeDetails.of(self.settings.laid_over(self.budget)[name])
        return EnvelopeEdit(details, details)

    def _free_name(self, update: Update, renamed: EnvelopeEdit | None = None) -> str:
        name = update.name
        if not name:
            example = "Add an envelope called Pets"
            if renamed:
                example = f"Rename {renamed.after.name} to Odds"
            raise _Impossible(f'What should it be called? Write it like "{example}".')
        if len(name) > LONGEST_NAME:
            raise _Impossible(f"An envelope's name can have at most {LONGEST_NAME} characters.")
        if meant_by(name, [UNASSIGNED, INCOME]) or name.endswith(CARD_PAYMENT):
            raise _Impossible(f"{name} has a meaning of its own to me, so choose another name.")
        own = (renamed.before.name,) if renamed and renamed.after.name != name else ()
        names = [*self.budget.names, *(one.after.name for one in self._edits.values())]
        if taken := meant_by(name, [one for one in names if one not in own]):
            raise _Impossible(f"There is an envelope called {taken[0]} already.")
        return name

    def _spend(self, update: Update, envelope: str) -> None:
        day = update.day or self.moment.today
        id_ = f"{self.moment.token}-{len(self._cash) + 1}"
        amount, payee = update.amount or self.budget.pool.zero, update.payee or ""
        self._cash.append(CashSpending(id_, day, amount, envelope, payee, update.memo or ""))

    def _with_protection(self, details: EnvelopeDetails, is_wanted: bool) -> EnvelopeDetails:
        if is_wanted == (details.protection is not Protection.NONE):
            state = "protected already" if is_wanted else "not protected"
            raise _Impossible(f"{details.name} is {state}.")
        return replace(details, protection=Protection.PROTECTED if is_wanted else Protection.NONE)

    def _with_bill(self, was: EnvelopeDetails, update: Update) -> EnvelopeDetails:
        after = replace(was, due_day=update.due_day or was.due_day)
        if update.share is not None:
            return replace(after, needs=update.amount or was.needs, share=update.share)
        amount = update.amount
        if update.rise is not None:
            so_far = was.needs or was.share * self._pay.deposits_a_month
            if not so_far or (amount := so_far + update.rise).minor < 0:
                example = f"{was.name} is now {abs(update.rise)} a month"
                raise _Impossible(
                    f"I have {was.name} down for {so_far} a month, so I cannot change it by "
                    f'{abs(update.rise)}. Give the whole amount, like "{example}".'
                )
        if amount is not None:
            after = self._with_monthly(after, amount)
        if after == was and update.kind is UpdateKind.BILL and not self._is_planned(was.name):
            raise _Impossible(f"That is how I have {was.name} down already.")
        return after

    def _with_monthly(self, was: EnvelopeDetails, amount: Money) -> EnvelopeDetails:
        """A bill's envelope has to hold the amount. An everyday one only has to be given it."""
        shared_out = Edits(tuple(self._edits.values())).details_on(self.budget).shared_out
        if not shared_out:
            return replace(was, needs=amount)
        deposits = self._pay.deposits_a_month
        after = replace(was, needs=amount) if was.needs or was.due_day else was
        share, usual = amount.divided_up(deposits), self._pay.deposit
        saves_ahead = bool(was.needs) and was.share > was.needs.divided_up(deposits)
        if saves_ahead and share < was.share:
            return after
        if usual is not None and share > was.share and shared_out - was.share + share > usual:
            why = (
                f"To give {was.name} {share} of each deposit, the shares would come to "
                f"{shared_out - was.share + share}, which is more than the usual {usual}."
            )
            if after == was and not self._is_planned(was.name):
                raise _Impossible(f"{why} Lower another envelope's amount first.")
            self.remarks.append(f"{why} So its share stays at {was.share}.")
            return after
        return replace(after, share=share)

    def _is_planned(self, name: str) -> bool:
        return any(one.after.name == name for one in self._edits.values())

    def _check(self, edit: EnvelopeEdit) -> None:
        """What steward.toml or a budget app's target sets would stand over the edit."""
        name, changed, settings = edit.before.name, edit.changed, self.settings
        if edit.adds:
            return
        tables = [own for typed, own in settings.envelopes.items() if meant_by(typed, [name])]
        phases = [one for one in map(settings.phase_named, settings.phases) if one]
        in_a_phase = any(name.casefold() in (*one.needs, *one.shares) for one in phases)
        is_spelt_alike = spelling(name) == spelling(edit.after.name) and not in_a_phase
        if "name" in changed and (tables or in_a_phase) and not is_spelt_alike:
            raise _Impossible(
                f"steward.toml has settings under the name {name}, which a new name would lose. "
                "Remove them there first."
            )
        fixed = [one for one in _IN_WORDS for own in tables if getattr(own, one) is not None]
        phase = settings.phase_named(settings.phase)
        fixed += ["needs"] * bool(phase and name.casefold() in (*phase.needs, *phase.shares))
        for one in fixed:
            if one in changed or (one == "needs" and "share" in changed):
                raise _Impossible(
                    f"steward.toml sets {_IN_WORDS[one]} of {name}, and mail cannot overrule "
                    "that. Change or remove it there."
                )
        if self.budget[name].is_a_target and changed.keys() & {"needs", "due_day"}:
            raise _Impossible(
                f"The amount and day of {name} come from its target in {self.abilities.title}. "
                "Change the target there, and I will follow it."
            )

    def _set_quiet(self, update: Update) -> None:
        today = self.moment.today
        before = quiet_until(self.moment.view, today)
        after = self._last_of_the_quiet(update, today) if update.kind is UpdateKind.QUIET else None
        if after == before:
            raise _Impossible(
                f"I am keeping quiet until {phrases.weekday(after)} already."
                if after
                else "I am not keeping quiet."
            )
        self._quiet = QuietEdit(before, after)

    def _last_of_the_quiet(self, update: Update, today: date) -> date:
        if update.day is None or update.day <= today:
            example = today + timedelta(days=7)
            raise _Impossible(
                f'Until when should I keep quiet? Write it like "Quiet until {example:%B} '
                f'{example.day}".'
            )
        if update.day > today + LONGEST_QUIET:
            raise _Impossible(
                f"I can keep quiet for at most {LONGEST_QUIET.days} days, which is until "
                f"{phrases.day(today + LONGEST_QUIET)}."
            )
        return update.day
