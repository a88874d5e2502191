"""One word to the owners when a payday passes and no pay is seen."""

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import takewhile

from steward.core.grounds import LookedUp
from steward.core.matters import Moment
from steward.core.records import Record, RecordChanges
from steward.core.replies import Reply, Send, reply
from steward.desks.budget import phrases
from steward.desks.budget.fix.states import FIX, offer_in
from steward.desks.budget.ledger import Abilities
from steward.desks.budget.pay.detection import first_day, may_be_pay
from steward.desks.budget.pay.records import Deposit, Paycheck
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.triage.charges import Charge
from steward.mail.document import note, paragraph

_LEEWAY = timedelta(days=3)
"""A weekend or a holiday moves pay by this much, either way."""
_STALE = timedelta(days=10)
_TWO_PAYDAYS = timedelta(days=45)


@dataclass(frozen=True, slots=True)
class MissedPayday(Record):
    payday: date

    @property
    def key(self) -> str:
        return self.payday.isoformat()


def missed_payday(
    draft: RecordChanges, moment: Moment, settings: BudgetSettings, abilities: Abilities
) -> list[Send]:
    """Paydays that nobody set are a guess, which counts only while pay keeps to it."""
    today = moment.today
    paydays = settings.pay_schedule.after(today - _TWO_PAYDAYS)
    *earlier, payday = takewhile(lambda day: day + _LEEWAY <= today, paydays)
    is_news = first_day(moment) < payday and today - payday <= _STALE
    if not (is_news and abilities.files_transactions):
        return []
    if draft.record(MissedPayday, payday.isoformat()):
        return []
    paid_on = _days_with_pay(draft, moment, settings)
    kept_to_it = any(abs(day - last) <= _LEEWAY for last in earlier[-1:] for day in paid_on)
    if any(day >= payday - _LEEWAY for day in paid_on) or not (settings.has_paydays or kept_to_it):
        return []
    draft.put(MissedPayday(payday))
    return [Send(settings.operators, _word(payday, abilities))]


def _days_with_pay(draft: RecordChanges, moment: Moment, settings: BudgetSettings) -> list[date]:
    """Anything that may be pay counts, so that the word is not sent in error."""
    since = moment.today - _TWO_PAYDAYS - _LEEWAY
    charges, deposits = draft.records(Charge, since=since), draft.records(Deposit, since=since)
    offers = filter(None, (offer_in(matter.state) for matter in moment.view.matters(FIX)))
    return [
        *(charge.day for charge in charges if may_be_pay(charge.transaction, settings)),
        *(deposit.on for deposit in deposits if deposit.is_pay and not deposit.is_undone),
        *(offer.made_on for offer in offers if offer.request.reports_pay and not offer.request.pay),
    ]


def _word(payday: date, abilities: Abilities) -> Reply:
    seen = f"{phrases.weekday(payday)} was a payday, and I have seen no pay"
    text = (
        f"{seen} in {abilities.title}. If it has come, check that the account is up to date there."
    )
    if abilities.routes_deposits:
        text = (
            f'{seen}, so no envelope has had its share. If it has come, reply "the paycheck came '
            'in", or send me a statement.'
        )
    closing = "I will not write about this payday again. Paydays are set in steward.toml."
    subject = f"No pay seen for {phrases.day(payday)}"
    return reply(LookedUp(Paycheck), subject, paragraph(text), note(closing))
