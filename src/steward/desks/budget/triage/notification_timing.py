"""When new and automatic filings are told: each at once, or in the day's digest."""

from dataclasses import replace
from datetime import timedelta

from steward.core.matters import Moment, Start
from steward.core.records import RecordChanges
from steward.desks.budget.ledger import envelope_names
from steward.desks.budget.partner_updates import changes_for_the_digest
from steward.desks.budget.quiet import quiet_until
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.suggest.merchant_types import Trades
from steward.desks.budget.triage.charges import Charge, ChargeStage, charges_at
from steward.desks.budget.triage.notifications import (
    MOST_AT_ONCE,
    Showing,
    handing_back,
    show,
    the_newest_of,
    with_proposals,
)

_SLACK = timedelta(hours=1)
"""A round starts a moment after its hour, and a write takes a moment: neither counts."""
_WAIT_FOR_A_DIGEST = timedelta(days=3)
"""What is handed back rides in the next digest, and gets a mail of its own only if none comes."""


def announce(
    draft: RecordChanges, moment: Moment, settings: BudgetSettings, trades: Trades
) -> list[Start]:
    """What is told as soon as it is known. With a digest, that is nothing."""
    is_filing = any(moment.now < c.since + _SLACK for c in charges_at(draft, ChargeStage.AUTOMATIC))
    if settings.triage == "digest" or is_filing:
        return []  # While rules are filing, their reports are awaited, to be counted with the rest.
    if quiet_until(draft, moment.today):
        return []
    new, reported = charges_at(draft, ChargeStage.NEW), charges_at(draft, ChargeStage.TO_REPORT)
    if len(new) + len(reported) > MOST_AT_ONCE:
        showings = [
            replace(
                the_newest_of(new, draft, moment.now, envelope_names(moment.view), trades),
                reported=reported,
            )
        ]
    else:
        proposed = with_proposals(new, draft, envelope_names(moment.view), trades)
        showings = [Showing(new=[charge], is_numbered=False) for charge in proposed]
        showings += [Showing(reported=[charge], is_numbered=False) for charge in reported]
    return [show(showing, settings.operators) for showing in showings]


def daily(
    draft: RecordChanges, moment: Moment, settings: BudgetSettings, trades: Trades, aside: str
) -> list[Start]:
    """Hand back what was not answered in time, and send the digest if it has anything new."""
    patience = timedelta(days=settings.patience_days)
    for charge in charges_at(draft, ChargeStage.ASKED):
        if _has_waited(charge, patience, moment):
            draft.put(replace(charge, stage=ChargeStage.LAPSED, since=moment.now))
    new, reported = charges_at(draft, ChargeStage.NEW), charges_at(draft, ChargeStage.TO_REPORT)
    lapsed = charges_at(draft, ChargeStage.LAPSED)
    if settings.triage == "each":
        showing = handing_back(lapsed, settings.patience_days) if lapsed else None
    elif new or reported:
        showing = the_newest_of(new, draft, moment.now, envelope_names(moment.view), trades)
        room = MOST_AT_ONCE - len(showing.new)
        still_open = charges_at(draft, ChargeStage.ASKED)[-room:] if room else []
        showing = replace(
            showing, open=still_open, reported=reported, lapsed=lapsed[-MOST_AT_ONCE:]
        )
    elif any(_has_waited(charge, _WAIT_FOR_A_DIGEST, moment) for charge in lapsed):
        showing = handing_back(lapsed, settings.patience_days)
    else:
        showing = None
    if showing is None:
        return []
    for charge in lapsed[:-MOST_AT_ONCE]:
        draft.put(replace(charge, stage=ChargeStage.HANDED_BACK))
    changes = changes_for_the_digest(draft, moment)
    return [show(replace(showing, aside=aside, changes=changes), settings.operators)]


def _has_waited(charge: Charge, days: timedelta, moment: Moment) -> bool:
    """By the calendar, which the rounds keep to however long its days are."""
    since = moment.local(charge.since)
    return moment.now >= moment.instant(since.date() + days, since.time()) - _SLACK
