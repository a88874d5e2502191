"""The budget desk in replays and golden sets."""

from collections.abc import Sequence
from functools import cached_property

from steward.desks.budget.app.books import Books
from steward.desks.budget.app.records import books_of
from steward.desks.budget.envelopes import Budget
from steward.desks.budget.ledger import ENVELOPE_NAMES
from steward.desks.budget.reading.rough_intent import guess_intent
from steward.desks.budget.rules.rules import Rule
from steward.desks.budget.transactions import Transaction
from steward.golden.desk_labels import GUESSED_FROM, DeskLabels
from steward.golden.roles import TEAM
from steward.mail import Mail
from steward.store import key_values
from steward.store.database import Connection

_DUTIES = """\
Steward is a program that looks after a household's envelope budget by mail. It replies to what \
a verified owner asks of it. It writes nothing for thanks, talk between the owners, strangers or \
automatic mail. It tells the owners of a mail in an owner's name that is not verified."""
_MEANINGS = {
    "specific_fix": "says that a named envelope is short, or asks to move money",
    "generic_fix": "asks for a fix without saying of what",
    "apply": "approves an option of an offer",
    "undo": "asks to take back a change that was made",
    "cancel": "turns an offer down",
    "balance": "asks how much is in one envelope or in all",
    "scan": "asks whether anything in the budget is off",
    "deposit": "says that pay has come in",
    "receipt": "forwards a receipt",
    "rule": "asks that a payee always be filed in some way",
    "household": "asks to enter cash spending, to change an envelope or a bill, or for quiet",
    "test": "only checks that Steward answers",
    "help": "asks what Steward can do, or fits nothing else",
    "thanks": "only says thanks",
    "chat": "people of the household talk to each other, and not to Steward",
    "unclear": "answers a question of Steward's, but not clearly",
    "stranger": "someone outside the household wrote it",
    "unverified": "it bears the address of someone in the household, but is not verified",
}


class BudgetLabels(DeskLabels):
    duties = _DUTIES
    meanings = _MEANINGS
    team_name = "owner"
    team_setting = "owners"
    stored = (Rule,)
    also_stored = (Budget, Transaction)

    @property
    def decisive(self) -> Sequence[str]:
        """These move money."""
        return ("specific_fix", "apply")

    def guess(self, mail: Mail, role: str) -> str:
        if role != TEAM:
            return ""
        if mail.forward:
            return "receipt"
        words = (mail.words.strip() or mail.subject)[:GUESSED_FROM]
        currency = self._books.settings.currency
        return guess_intent(words, self._envelope_names, currency, self.context.model)

    def snapshot(self) -> list[object]:
        """An outside ledger is taken as it was last seen."""
        budget, transactions = self._books.kept_in.last_seen()
        return [*([budget] if budget else []), *(one for one in transactions if not one.deleted)]

    def restore(self, connection: Connection, kept: Sequence[object]) -> None:
        if budget := next((one for one in kept if isinstance(one, Budget)), None):
            transactions = [one for one in kept if isinstance(one, Transaction)]
            self._books.ledger.begin_with(budget, transactions)
            key_values.remember(connection, self.hosted.name, ENVELOPE_NAMES, budget.names)

    @property
    def _books(self) -> Books:
        return books_of(self.hosted.name, self.hosted.records)

    @cached_property
    def _envelope_names(self) -> Sequence[str]:
        budget = self._books.kept_in.last_seen()[0] if self.context.database.exists else None
        return tuple(budget.names) if budget else ()
