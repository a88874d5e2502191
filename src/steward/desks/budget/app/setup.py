"""The questions that `steward init` asks about a budget desk."""

import os
from collections.abc import Iterator
from functools import partial
from typing import Any

from steward.cli.desk_setup import Answers, DeskSetup
from steward.cli.prompts import as_setting, ask, entries_in
from steward.core.money import Money
from steward.desks.budget.app.setup_ledger import ask_about_the_ledger
from steward.desks.budget.app.setup_paydays import ask_about_paydays
from steward.desks.budget.settings import BudgetSettings

_A_DESK = {"address": "budget@home.example", "owners": ["you@home.example"]}
_setting = partial(as_setting, BudgetSettings, _A_DESK)


class BudgetSetup(DeskSetup):
    usual_name = "home"

    def ask(self) -> Answers:
        def owners(text: str) -> list[str]:
            return list(
                BudgetSettings.model_validate(_A_DESK | {"owners": entries_in(text)}).trusted
            )

        def deposit(text: str) -> str | None:
            amount = Money.typed(text, currency)
            if text and amount is None:
                raise ValueError("write an amount like 2000.00, or nothing")
            return amount.plain() if amount else None

        question = "The address that people will write to"
        address = ask(question, "budget@home.example", _setting("address"))
        people = ask("The owners' addresses, with commas between", "you@home.example", owners)
        ledger, currency = ask_about_the_ledger(
            lambda: ask("Currency", "USD", _setting("currency"))
        )
        return {
            "address": address,
            "owners": people,
            "currency": currency,
            "ledger": ledger,
            "deposit": None if ledger else ask("The usual pay deposit (optional)", "", deposit),
        }

    def ask_more(self, answers: Answers, earlier: dict[str, Any]) -> Answers:
        shows_no_pay = answers["ledger"].get("kind") == "sequence"
        return {"schedule": {} if shows_no_pay else ask_about_paydays()}

    def next_steps(self, answers: Answers) -> Iterator[str]:
        desk, ledger = answers["desk"], answers["ledger"]
        secrets = [name for key, name in ledger.items() if key.endswith("_env")]
        yield from (f"export {name}='...'" for name in secrets if name not in os.environ)
        yield (
            f"steward list {desk} envelopes" if ledger else f"steward import {desk} envelopes FILE"
        )
