"""One YNAB plan as a ledger. It never asks YNAB to fetch from a bank: that has its own quota."""

import logging
import re
from collections.abc import Sequence, Set
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from steward.core.errors import InDoubt, Refused, TryLater
from steward.desks.budget.app.ledgers.base import BudgetChoice
from steward.desks.budget.app.ledgers.mirror import Sighting
from steward.desks.budget.app.ledgers.notebook import Notebook
from steward.desks.budget.app.ledgers.ynab import responses
from steward.desks.budget.app.ledgers.ynab.api import YnabApi
from steward.desks.budget.app.ledgers.ynab.assignments import Assigning, Target
from steward.desks.budget.app.ledgers.ynab.categories import budget_in, names_in
from steward.desks.budget.app.ledgers.ynab.rate_limit import RateLimit
from steward.desks.budget.app.ledgers.ynab.rows import FLAG, RowReader, row_for
from steward.desks.budget.changes import Change
from steward.desks.budget.envelopes import Budget
from steward.desks.budget.ledger import Abilities, LedgerOutdated, NeedsMending, PartlyWritten
from steward.desks.budget.ledger_settings import YnabSettings, secret_in
from steward.desks.budget.transactions import Filing

log = logging.getLogger(__name__)

_LEARNED_FROM = timedelta(days=730)
_ASKED_ABOUT = timedelta(days=60)
"""Both count back from the day on which the plan is first read."""
_OUTLINE_SECONDS = 3600
_MOST_BAD_ROWS = 10


def plans(url: str, token_env: str) -> list[BudgetChoice]:
    return _plans(YnabApi(url, token_env))


def _plans(api: YnabApi) -> list[BudgetChoice]:
    return [
        BudgetChoice(
            plan.id, plan.name, plan.currency_format.iso_code if plan.currency_format else None
        )
        for plan in api.get(responses.Plans, "/plans").plans
    ]


class Ynab:
    abilities = Abilities(title="YNAB", changes_splits=False)

    def __init__(self, settings: YnabSettings, notebook: Notebook) -> None:
        self._settings = settings
        self._notebook = notebook
        self._plan = f"/plans/{settings.plan}"

    def describe(self) -> str:
        name = self._own_plan().name
        return f'the YNAB plan "{name}"; {self._allowance.used} of 200 requests used this hour'

    def can_poll(self) -> bool:
        try:
            return self._allowance.has_room_to_poll
        except NeedsMending:
            return True  # The poll will say what is wrong.

    def read(self) -> Budget:
        return self._read()[0]

    def write(self, key: str, change: Change, basis: Budget) -> None:
        assigning = self._notebook.entry(key, Assigning)
        if assigning is not None and not assigning.left:
            return
        if assigning is not None and assigning.has_begun(month := self._month(assigning.month)):
            assigning = assigning.resumed(month)
        else:
            budget, month = self._read()
            if not change.sees_the_same_in(basis, budget):
                raise LedgerOutdated
            assigning = Assigning.of(change, month, self._ids())
        self._api.expect(len(assigning.left))
        for target in assigning.left:
            self._notebook.enter(key, replace(assigning, in_doubt=True))
            try:
                self._assign(assigning.month, target)
            except InDoubt:
                raise
            except TryLater:
                self._notebook.enter(key, assigning)
                raise
            except Refused as refusal:
                raise PartlyWritten(assigning.made, str(refusal)) from None
            assigning = assigning.advanced()
        self._notebook.enter(key, assigning)

    def look(self, cursor: Any) -> Sighting:
        cursor = cursor or {"first": str(self._notebook.today()), "accounts": {}, "names": {}}
        first, names = date.fromisoformat(cursor["first"]), self._names()
        # A delta leaves out the rows whose category was only renamed.
        is_renamed = any(names.get(id_, name) != name for id_, name in cursor["names"].items())
        knowledge = None if is_renamed else cursor.get("knowledge")
        found = self._api.get(
            responses.Rows,
            f"{self._plan}/transactions",
            since_date=first - _LEARNED_FROM,
            last_knowledge_of_server=knowledge,
        )
        rows, accounts = found.transactions, cursor["accounts"]
        ends = {end for row in rows for end in (row.account_id, row.transfer_account_id) if end}
        if ends - accounts.keys():
            listed = self._api.get(responses.Accounts, f"{self._plan}/accounts").accounts
            accounts = accounts | {account.id: account.on_budget for account in listed}
        self._note_flags(lost={row.id for row in rows if row.deleted or row.flag_color != FLAG})
        reader = RowReader(names, accounts, first - _ASKED_ABOUT, self._notebook.currency)
        return Sighting(
            [reader.transaction(row) for row in rows],
            is_complete=knowledge is None,
            merged=_matches(rows),
            cursor=cursor
            | {"knowledge": found.server_knowledge, "accounts": accounts, "names": names},
            names=names,
        )

    def file(self, filings: Sequence[Filing]) -> None:
        ids, flagged = self._ids(), set(self._notebook.recall("flagged") or ())
        rows = [row for f in filings if (row := row_for(f, ids, f.basis.id in flagged))]
        self._note_flags(gained={row["id"] for row in rows if row.get("flag_color")})
        for _ in range(_MOST_BAD_ROWS):
            if not rows:
                return
            try:
                self._api.patch(
                    responses.Saved, f"{self._plan}/transactions", {"transactions": rows}
                )
                return
            except Refused as refusal:
                if len(filings) == 1:
                    raise
                # The other rows may or may not have been applied, and sending them again is safe.
                log.warning("%s: %s", self._notebook.desk, refusal)
                bad = re.search(r"index\W{0,3}([0-9]{1,6})", str(refusal))
                if bad is None or int(bad[1]) >= len(rows):
                    return
                del rows[int(bad[1])]

    @property
    def _api(self) -> YnabApi:
        return YnabApi(self._settings.url, self._settings.token_env, self._notebook)

    @property
    def _allowance(self) -> RateLimit:
        return RateLimit(self._notebook, secret_in(self._settings.token_env))

    def _assign(self, month: date, target: Target) -> None:
        path = f"{self._plan}/months/{month}/categories/{target.id}"
        saved = self._api.patch(
            responses.OneCategory, path, {"category": {"budgeted": target.after}}
        )
        if saved.category.budgeted != target.after:
            raise Refused(f"YNAB did not take the new amount for {target.name}.")

    def _read(self) -> tuple[Budget, responses.Month]:
        month = self._month(self._notebook.today().replace(day=1))
        groups = self._groups(month)
        self._notebook.remember("names", names_in(month, groups))
        return budget_in(month, groups, self._notebook.currency), month

    def _month(self, first: date) -> responses.Month:
        """Always by name: YNAB's "current" turns over in UTC, and not with the household."""
        month = self._api.get(responses.OneMonth, f"{self._plan}/months/{first}").month
        months = self._api.get(responses.MonthList, f"{self._plan}/months").months
        month.ready_later = [m.to_be_budgeted for m in months if m.month > first and m.budgeted]
        return month

    def _groups(self, month: responses.Month) -> dict[str, responses.Group]:
        """They seldom change, so they are read once an hour, and the currency is checked then."""
        now, currency = self._notebook.now().timestamp(), self._notebook.currency
        used = sorted({category.category_group_id for category in month.categories})
        outline = self._notebook.recall("outline")
        is_fresh = outline and 0 <= now - outline["at"] < _OUTLINE_SECONDS
        if not is_fresh or outline["for"] != [currency, *used]:
            self._own_plan()
            groups = self._api.get(responses.Groups, f"{self._plan}/categories")
            outline = {"at": now, "for": [currency, *used], **groups.model_dump()}
            self._notebook.remember("outline", outline)
        return {
            group.id: group for group in responses.Groups.model_validate(outline).category_groups
        }

    def _own_plan(self) -> BudgetChoice:
        choices, currency = _plans(self._api), self._notebook.currency
        plan = next((choice for choice in choices if choice.id == self._settings.plan), None)
        if plan is None:
            known = ", ".join(f"{choice.id} ({choice.name})" for choice in choices) or "none"
            raise NeedsMending(
                f"YNAB has no such plan. Set `plan` in steward.toml. It has: {known}."
            )
        if plan.currency not in (None, currency):
            raise NeedsMending(
                f"The YNAB plan is kept in {plan.currency}, and this desk in {currency}. "
                f'Set currency = "{plan.currency}" in steward.toml.'
            )
        return plan

    def _names(self) -> dict[str, str]:
        if self._notebook.recall("names") is None:
            self._read()
        names: dict[str, str] = self._notebook.recall("names")
        return names

    def _ids(self) -> dict[str, str]:
        return {name: id_ for id_, name in self._names().items()}

    def _note_flags(self, *, gained: Set[str] = frozenset(), lost: Set[str] = frozenset()) -> None:
        """Only a flag that we set is ever cleared."""
        before = set(self._notebook.recall("flagged") or ())
        if (after := (before | gained) - lost) != before:
            self._notebook.remember("flagged", sorted(after))


def _matches(rows: Sequence[responses.YnabTransaction]) -> dict[str, str]:
    """When YNAB matches a bank's row to one entered by hand, either may be the one that goes."""
    merged: dict[str, str] = {}
    for row in rows:
        if other := row.matched_transaction_id:
            merged |= {row.id: other} if row.deleted else {other: row.id}
    gone = {row.id for row in rows if row.deleted}
    return {id_: heir for id_, heir in merged.items() if id_ in gone}
