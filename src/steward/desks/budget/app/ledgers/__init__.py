"""The ledgers that a budget desk can work on. An outside one's libraries load when it is opened."""

from collections.abc import Callable
from datetime import date, datetime, timedelta

from steward.desks.budget.app.ledgers.base import Remote
from steward.desks.budget.app.ledgers.builtin import BuiltInLedger
from steward.desks.budget.app.ledgers.notebook import Notebook
from steward.desks.budget.app.ledgers.outside import OutsideLedger
from steward.desks.budget.ledger_settings import (
    ActualSettings,
    BuiltInSettings,
    LedgerSettings,
    OutsideSettings,
    SequenceSettings,
    YnabSettings,
)
from steward.store.database import Database


def open_ledger(
    settings: LedgerSettings,
    *,
    database: Database,
    desk: str,
    currency: str,
    now: Callable[[], datetime],
    today: Callable[[], date],
) -> BuiltInLedger | OutsideLedger:
    """Calls nothing and reads no secret, so a home opens whatever state its ledger is in."""
    if isinstance(settings, BuiltInSettings):
        return BuiltInLedger(database, desk, currency, now)
    notebook = Notebook(database, desk, settings.identity, currency, now, today)
    every = timedelta(seconds=settings.poll_seconds)
    return OutsideLedger(_remote(settings, notebook), notebook, every, settings.rest)


def _remote(settings: OutsideSettings, notebook: Notebook) -> Remote:
    match settings:
        case YnabSettings():
            from steward.desks.budget.app.ledgers.ynab import Ynab

            return Ynab(settings, notebook)
        case ActualSettings():
            from steward.desks.budget.app.ledgers.actual import Actual

            return Actual(settings, notebook)
        case SequenceSettings():
            from steward.desks.budget.app.ledgers.sequence import Pods

            return Pods(settings, notebook)
    raise TypeError(f"No adapter takes {type(settings).__name__}.")
