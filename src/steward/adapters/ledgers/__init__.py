"""The ledgers that a budget desk can work on. An outside one's libraries load when it is opened."""

from collections.abc import Callable
from datetime import date, datetime, timedelta

from steward.adapters.ledgers.base import Remote
from steward.adapters.ledgers.builtin import BuiltInLedger
from steward.adapters.ledgers.notebook import Notebook
from steward.adapters.ledgers.outside import OutsideLedger
from steward.adapters.ledgers.settings import (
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
            from steward.adapters.ledgers.ynab import Ynab

            return Ynab(settings, notebook)
        case ActualSettings():
            from steward.adapters.ledgers.actual import Actual

            return Actual(settings, notebook)
        case SequenceSettings():
            from steward.adapters.ledgers.sequence import Pods

            return Pods(settings, notebook)
    raise TypeError(f"No adapter takes {type(settings).__name__}.")
