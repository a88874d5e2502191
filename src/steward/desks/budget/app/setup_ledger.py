"""The part of `steward init` that connects a ledger."""

import os
import sys
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import typer
from pydantic import TypeAdapter

from steward.cli.output import say
from steward.cli.prompts import ask, one_of
from steward.core.errors import Refused, TryLater
from steward.desks.budget.app.ledgers import open_ledger
from steward.desks.budget.app.ledgers.base import BudgetChoice
from steward.desks.budget.app.ledgers.outside import OutsideLedger
from steward.desks.budget.ledger import NeedsMending
from steward.desks.budget.ledger_settings import LedgerSettings, Url, YnabSettings
from steward.store.database import Database

Table = dict[str, str]


def ask_about_the_ledger(ask_currency: Callable[[], str]) -> tuple[Table, str]:
    """Returns the `ledger` table, which is empty for the built-in one, and the currency."""
    kinds = ("builtin", *_CONNECT)
    say('With "builtin" Steward keeps the budget itself, from files that you import.')
    while (kind := ask(f"The ledger ({', '.join(kinds)})", kinds[0], one_of(kinds))) != "builtin":
        before = dict(os.environ)
        try:
            table, known_currency = _CONNECT[kind]()
            currency = known_currency or ask_currency()
            _try_out(table, currency)
            return table, currency
        except (TryLater, Refused) as error:
            say(f"  {error}")
        finally:  # A secret that was typed is used for this one connection.
            os.environ.clear()
            os.environ.update(before)
    return {}, ask_currency()


def _ynab() -> tuple[Table, str | None]:
    from steward.desks.budget.app.ledgers.ynab import plans

    say("YNAB makes a personal access token under Account Settings, Developer Settings.")
    variable = _secret("The token", "STEWARD_YNAB_TOKEN")
    plan = _pick(plans(YnabSettings.model_fields["url"].default, variable))
    return {"kind": "ynab", "plan": plan.id, "token_env": variable}, plan.currency


def _actual() -> tuple[Table, str | None]:
    from steward.desks.budget.app.ledgers.actual import plans

    url = ask("The server's address", "http://localhost:5006", TypeAdapter(Url).validate_python)
    variable = _secret("The server's password", "STEWARD_ACTUAL_PASSWORD")
    plan = _pick(plans(url, variable))
    table = {"kind": "actual", "url": url, "plan": plan.id, "password_env": variable}
    if plan.is_encrypted:
        table["encryption_password_env"] = _secret(
            "The budget's own password", "STEWARD_ACTUAL_ENCRYPTION_PASSWORD"
        )
    return table, plan.currency


def _sequence() -> tuple[Table, str | None]:
    variable = _secret("A Platform API key", "STEWARD_SEQUENCE_TOKEN")
    return {"kind": "sequence", "token_env": variable}, "USD"


_CONNECT = {"ynab": _ynab, "actual": _actual, "sequence": _sequence}


def _secret(question: str, variable: str) -> str:
    if os.environ.get(variable, "").strip():
        say(f"Using {variable}.")
    else:
        typed = typer.prompt(f"{question} (it is not saved)", hide_input=sys.stdin.isatty())
        os.environ[variable] = typed.replace("\0", "")
    return variable


def _pick(choices: Sequence[BudgetChoice]) -> BudgetChoice:
    if not choices:
        raise NeedsMending("That account has no budget yet. Make one there first.")
    numbers = [str(number) for number in range(1, len(choices) + 1)]
    for number, choice in zip(numbers, choices, strict=True):
        say(f"  {number}. {choice.name}{f' ({choice.currency})' if choice.currency else ''}")
    picked = ask("Which plan", "1" if len(choices) == 1 else None, one_of(numbers))
    return choices[numbers.index(picked)]


def _try_out(table: Table, currency: str) -> None:
    with TemporaryDirectory() as folder:
        database = Database(Path(folder) / "trial.db")
        try:
            ledger = open_ledger(
                TypeAdapter(LedgerSettings).validate_python(table),
                database=database,
                desk="ledger",
                currency=currency,
                now=lambda: datetime.now(UTC),
                today=lambda: datetime.now(UTC).astimezone().date(),
            )
            if isinstance(ledger, OutsideLedger):
                say(f"Connected, and found {len(ledger.read().envelopes)} envelopes.")
        finally:
            database.close()
