"""As much of YNAB's replies as is used. Amounts are milliunits."""

import datetime

from pydantic import BaseModel

from steward.core.money import Money
from steward.language.currencies import decimals


def milliunits(amount: Money) -> int:
    return int(amount.decimal.scaleb(3))


def money(milli: int, currency: str) -> Money:
    """YNAB can hold a fraction of a cent, which it never shows."""
    return Money(round(milli, decimals(currency) - 3) * 10 ** decimals(currency) // 1000, currency)


class Currency(BaseModel):
    iso_code: str


class YnabPlan(BaseModel):
    id: str
    name: str
    currency_format: Currency | None = None


class Plans(BaseModel):
    plans: list[YnabPlan]


class YnabAccount(BaseModel):
    id: str
    on_budget: bool


class Accounts(BaseModel):
    accounts: list[YnabAccount]


class Group(BaseModel):
    id: str
    name: str
    hidden: bool


class Groups(BaseModel):
    category_groups: list[Group]


class Category(BaseModel):
    id: str
    category_group_id: str
    name: str
    hidden: bool
    internal: bool
    deleted: bool
    budgeted: int
    balance: int
    goal_type: str | None = None
    goal_target: int | None = None
    goal_target_date: datetime.date | None = None
    goal_day: int | None = None
    goal_cadence: int | None = None
    goal_cadence_frequency: int | None = None
    goal_under_funded: int | None = None
    goal_overall_funded: int | None = None
    goal_snoozed_at: str | None = None


class OneCategory(BaseModel):
    category: Category


class Month(BaseModel):
    month: datetime.date
    to_be_budgeted: int
    categories: list[Category]
    ready_later: list[int] = []
    """Ready to Assign in each later month that has assignments. `MonthList` gives these."""

    @property
    def least_ready(self) -> int:
        return min([self.to_be_budgeted, *self.ready_later])


class MonthSummary(BaseModel):
    month: datetime.date
    budgeted: int
    to_be_budgeted: int


class MonthList(BaseModel):
    months: list[MonthSummary]


class OneMonth(BaseModel):
    month: Month


class Subtransaction(BaseModel):
    amount: int
    category_id: str | None = None
    category_name: str | None = None
    transfer_account_id: str | None = None
    deleted: bool


class YnabTransaction(Subtransaction):
    id: str
    date: datetime.date
    account_id: str
    account_name: str
    payee_name: str | None = None
    import_payee_name: str | None = None
    memo: str | None = None
    cleared: str
    approved: bool
    flag_color: str | None = None
    matched_transaction_id: str | None = None
    subtransactions: list[Subtransaction]


class Rows(BaseModel):
    transactions: list[YnabTransaction]
    server_knowledge: int


class Saved(BaseModel):
    transaction_ids: list[str]
