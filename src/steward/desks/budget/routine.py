"""The desk's one endless matter. It takes in the ledger's news and keeps the daily round."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from steward.core.desk import ROUTINE
from steward.core.grounds import LookedUp
from steward.core.local_time import Present
from steward.core.matters import Action, MatterKind, Moment, Opened, Start, State, TimerFired, Turn
from steward.core.queue import reminders
from steward.core.queue.listing import Queue
from steward.core.records import RecordChanges
from steward.core.replies import Alert, Send, reply
from steward.core.wording import counted, listed
from steward.desks.budget.first_sync import start_first_reading
from steward.desks.budget.household.estimates import start_estimate
from steward.desks.budget.ledger import Abilities, LedgerChanged, Outage, envelope_names
from steward.desks.budget.overspend.check import start_check
from steward.desks.budget.partner_updates import overdue_changes
from steward.desks.budget.pay.incoming_pay import offer_pay, take_in_pay
from steward.desks.budget.pay.missed_payday import missed_payday
from steward.desks.budget.quiet import quiet_until
from steward.desks.budget.receipts.steps import ChargesChanged, join_waiting_receipts
from steward.desks.budget.renames import carry_rules_over, renames_in
from steward.desks.budget.rules.rules import Rule
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.suggest.merchant_types import Trades
from steward.desks.budget.summary import month_summary
from steward.desks.budget.triage.charges import Charge, ChargeStage
from steward.desks.budget.triage.edits import take_in
from steward.desks.budget.triage.new_charges import admit, next_wait_ends
from steward.desks.budget.triage.notification_timing import daily
from steward.mail.document import note, paragraph

_MANY = 1000


@dataclass(frozen=True, slots=True)
class Routine(State):
    next_round: datetime
    wait_ends: datetime | None = None
    """When the first charge that waits for its receipt has waited long enough."""

    @property
    def due_at(self) -> datetime:
        return min(self.next_round, self.wait_ends or self.next_round)


def start_routine(present: Present, settings: BudgetSettings) -> Start:
    routine = Routine(present.next_at(settings.digest_at))
    return Start(ROUTINE, routine, f"{settings.digest_at} {present.zone}")


def routine_kind(
    settings: BudgetSettings, abilities: Abilities, trades: Trades, queue: Queue
) -> MatterKind:
    def step(state: Routine, event: object, moment: Moment) -> Turn:
        draft, next_round = RecordChanges(moment.view), state.next_round
        carry_rules_over(draft, renames_in(moment.view))
        match event:
            case Opened():
                if next_round > moment.now:  # One that is overdue still happens.
                    next_round = moment.next_at(settings.digest_at)
                first = start_first_reading(moment.view, abilities)
                return Turn(Routine(next_round, state.wait_ends), "The daily round is set.", first)
            case LedgerChanged(transactions):
                reason = f"The ledger changed {counted(len(transactions), 'transaction')}."
                actions = _take_news(event, draft, moment, settings, abilities, trades)
            case Outage():
                first = start_first_reading(moment.view, abilities)
                return Turn(state, event.reason, [_alert(event, abilities), *first])
            case TimerFired() if moment.now >= state.next_round:
                reason, next_round = "It is the daily round.", moment.next_at(settings.digest_at)
                if quiet_until(draft, moment.today):
                    reason = "It is the daily round, and the owners have asked for quiet."
                    actions = admit((), draft, moment, settings, trades)
                else:
                    actions = _daily_round(draft, moment, settings, abilities, trades, queue)
            case TimerFired() | ChargesChanged():
                reason = "What waits for a receipt, or for a charge, is looked at again."
                actions = join_waiting_receipts(draft, moment, ())
                actions += admit((), draft, moment, settings, trades)
            case _:
                raise TypeError(f"The routine does not expect {type(event).__name__}.")
        return Turn(Routine(next_round, next_wait_ends(draft)), reason, [draft.keep(), *actions])

    return MatterKind(ROUTINE, step, (Routine,))


def _daily_round(
    draft: RecordChanges,
    moment: Moment,
    settings: BudgetSettings,
    abilities: Abilities,
    trades: Trades,
    queue: Queue,
) -> list[Action]:
    return [
        *offer_pay(draft, moment, abilities),
        *admit((), draft, moment, settings, trades),
        *_daily_mail(draft, moment, settings, trades, queue),
        *overdue_changes(draft, moment, settings),
        *month_summary(draft, moment, settings),
        *missed_payday(draft, moment, settings, abilities),
        *_strays(moment, settings, abilities),
        *start_estimate(draft, moment, abilities),
        *([start_check()] if settings.watch_overspending else []),
    ]


def _daily_mail(
    draft: RecordChanges, moment: Moment, settings: BudgetSettings, trades: Trades, queue: Queue
) -> Sequence[Action]:
    """A digest has numbers of its own, so it only counts what a reminder would list."""
    waiting = sum(map(reminders.calls_for_one, queue.items(moment.view, moment)))
    aside = (
        f"Besides these, the queue has {counted(waiting, 'item')} for you. "
        "The console shows it, as does `steward list DESK queue`."
    )
    digest = daily(draft, moment, settings, trades, aside if waiting else "")
    return reminders.daily(queue, moment, moment.now) if waiting and not digest else digest


def _take_news(
    news: LedgerChanged,
    draft: RecordChanges,
    moment: Moment,
    settings: BudgetSettings,
    abilities: Abilities,
    trades: Trades,
) -> list[Action]:
    arrived, rules_ended = [], []
    if len(news.transactions) > _MANY:
        draft.load_all(Charge)
    for transaction in news.transactions:
        known = draft.record(Charge, transaction.id)
        charge, rule_ended = take_in(transaction, draft, moment)
        if charge.stage is ChargeStage.NEW and (
            known is None or known.stage is ChargeStage.IGNORED
        ):
            arrived.append(charge.key)
        rules_ended += [rule_ended] if rule_ended else []
    actions = join_waiting_receipts(draft, moment, arrived)
    take_in_pay(news.transactions, draft, moment, settings)
    if not quiet_until(draft, moment.today):
        actions += offer_pay(draft, moment, abilities)
        if any(transaction.is_history for transaction in news.transactions):
            actions += start_estimate(draft, moment, abilities)
    arrived = [
        k for k in arrived if (c := draft.record(Charge, k)) and c.stage is not ChargeStage.ASKED
    ]
    if rules_ended:
        told = reply(LookedUp(news, Rule), "A rule has ended", *map(paragraph, rules_ended))
        actions.append(Send(settings.operators, told))
    return [*actions, *admit(arrived, draft, moment, settings, trades)]


def _alert(outage: Outage, abilities: Abilities) -> Alert:
    told = reply(
        LookedUp(outage),
        f"I cannot work with {abilities.title}",
        paragraph(outage.reason),
        paragraph(
            "Nothing is lost. Your requests and new transactions wait, and I will catch up by "
            "myself once it works again."
        ),
        note("`steward doctor` tries the connection."),
    )
    return Alert(f"ledger:{outage.reason}", told)


def _strays(moment: Moment, settings: BudgetSettings, abilities: Abilities) -> list[Alert]:
    """An envelope that is renamed in the ledger would silently lose its protection."""
    names = dict.fromkeys(name for _, name in settings.strays(envelope_names(moment.view)))
    if not names:
        return []
    text = (
        f"steward.toml has settings for {listed(list(names))}, but "
        f"{abilities.title or 'the ledger'} has nothing by that name. Those needs, due days and "
        "protections count for nothing until the names agree."
    )
    return [
        Alert("strays", reply(LookedUp(settings), "A setting names no envelope", paragraph(text)))
    ]
