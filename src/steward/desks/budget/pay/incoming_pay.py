"""Takes in the transactions that are pay, and offers to share each out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from steward.core.matters import (
    Action,
    Failed,
    MatterKind,
    Moment,
    Opened,
    Start,
    State,
    Tell,
    Turn,
)
from steward.core.money import Money
from steward.core.records import Keep, RecordChanges, RecordReader
from steward.core.replies import Send
from steward.core.wording import listed
from steward.desks.budget.envelopes import Budget
from steward.desks.budget.fix import offer_wording
from steward.desks.budget.fix.covering import balances_to_cover
from steward.desks.budget.fix.planning import Planner
from steward.desks.budget.fix.proposals import propose
from steward.desks.budget.fix.states import FIX, Offer, Offered, Replaced, offer_in, topic_of
from steward.desks.budget.ledger import Abilities, BudgetRead, ReadBudget
from steward.desks.budget.pay.allocation import request_for
from steward.desks.budget.pay.detection import STILL_NEWS, is_new_pay
from steward.desks.budget.pay.funding import funding_request
from steward.desks.budget.pay.matching import NEAR, Payroll
from steward.desks.budget.pay.records import Pay, Paycheck
from steward.desks.budget.requests import Request, Want
from steward.desks.budget.rules.rules import granted_rules
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.spending import outlook_on
from steward.desks.budget.transactions import INCOME, CategoryLine, Transaction
from steward.desks.budget.triage.charges import CategoryProposal, Charge, ChargeStage

PAY = "pay"


@dataclass(frozen=True, slots=True)
class Offering(State):
    pass


@dataclass(frozen=True, slots=True)
class OffersMade(State):
    is_open: ClassVar[bool] = False


def take_in_pay(
    transactions: Sequence[Transaction],
    draft: RecordChanges,
    moment: Moment,
    settings: BudgetSettings,
) -> None:
    for transaction in (one for one in transactions if one.amount.minor > 0):
        if known := draft.record(Paycheck, transaction.id):
            draft.put(replace(known, transaction=transaction))
        elif is_new_pay(transaction, draft, moment, settings):
            draft.put(Paycheck(transaction, moment.today))


def offer_pay(draft: RecordChanges, moment: Moment, abilities: Abilities) -> list[Start]:
    """The offer of a deposit asks about its transaction too, so that gets no other question."""
    due = list(_due(draft, moment))
    for paycheck, _ in due if abilities.routes_deposits else ():
        charge, paid = draft.record(Charge, paycheck.key), paycheck.transaction
        has_a_rule = any(rule.covers(paid) for rule in granted_rules(draft))
        if charge and charge.stage is ChargeStage.NEW and not has_a_rule:
            proposal = CategoryProposal(
                (CategoryLine(INCOME, paid.amount),), (), "It looks like pay."
            )
            draft.put(replace(charge, stage=ChargeStage.ASKED, since=moment.now, proposal=proposal))
    return [Start(PAY, Offering())] if due else []


def pay_kind(planner: Planner) -> MatterKind:
    def step(state: State, event: object, moment: Moment) -> Turn:
        match event:
            case Opened():
                return Turn(state, "The ledger is read.", [ReadBudget()])
            case BudgetRead(budget) if not planner.abilities.routes_deposits:
                funding = _fund(list(_due(moment.view, moment)), budget, planner, moment)
                return Turn(OffersMade(), "New pay is set against what is lacking.", funding)
            case BudgetRead(budget):
                due = _due(moment.view, moment)
                offers = [
                    _offer(
                        request_for(pay),
                        budget,
                        planner,
                        moment,
                        Keep([replace(paycheck, offered=pay)]),
                    )
                    for paycheck, pay in due
                ]
                return Turn(OffersMade(), f"Paychecks to write about: {len(offers)}.", offers)
            case Failed(reason):
                return Turn(OffersMade(), f"The next daily round tries again. {reason}")
        raise TypeError(f"The offering of pay does not expect {type(event).__name__}.")

    return MatterKind(PAY, step, (Offering, OffersMade))


def _due(store: RecordReader, moment: Moment) -> Iterator[tuple[Paycheck, Pay]]:
    payroll = Payroll(store, moment.today)
    # What an owner's own mail has put on offer needs no second offer while that stands.
    offers = (offer_in(matter.state) for matter in moment.view.matters(FIX))
    deposits = [one for one in offers if one and one.asker and one.request.want is Want.DEPOSIT]
    on_offer = [offer.plans[0].covers for offer in deposits]
    for paycheck in payroll.paychecks:
        pay = payroll.standing(paycheck)
        if not pay.left or pay == paycheck.offered or moment.today - pay.day > STILL_NEWS:
            continue
        if pay.left in on_offer:
            on_offer.remove(pay.left)
            continue
        rest_may_come = pay.worth and pay.worth * 4 < pay.shared * 3
        if not (rest_may_come and moment.today - pay.day <= NEAR):
            yield paycheck, pay


def _fund(
    due: Sequence[tuple[Paycheck, Pay]], budget: Budget, planner: Planner, moment: Moment
) -> list[Action]:
    """Paychecks that come together get one offer, or two would fill the same envelopes."""
    seen = Keep([replace(paycheck, offered=pay) for paycheck, pay in due])
    if not (fresh := [pay for paycheck, pay in due if paycheck.offered is None]):
        return [seen]
    payers = listed(list(dict.fromkeys(one.payer for one in fresh)))
    worth = Money.total((one.worth for one in fresh), budget.pool.currency)
    pay = replace(fresh[-1], payer=payers, worth=worth)
    request = funding_request(pay, outlook_on(budget, planner.settings, moment))
    return [_offer(request, budget, planner, moment, seen) if request else seen]


def _offer(request: Request, budget: Budget, planner: Planner, moment: Moment, seen: Keep) -> Start:
    outlook = planner.outlook(budget, request, moment)
    proposal = propose(request, outlook, planner.abilities, moment.token)
    offer = Offer(request, proposal.plans, None, moment.today, planner.expiry(moment))
    offer = replace(offer, overspent=balances_to_cover(request, outlook))
    scene = offer_wording.OfferContext(request, proposal, outlook, planner.abilities, moment.zone)

    def opening(own: Moment) -> Turn:
        told = offer_wording.offering(scene, offer, own.token)
        actions: list[Action] = [seen]
        actions.append(Send(planner.settings.operators, told))
        actions += [*planner.replacing_pay(request, own), *_guesses(own)]
        return Turn(Offered(offer), f"On offer: {offer_wording.topic(request)}.", actions)

    return Start(FIX, Offered(offer), topic_of(request), opening)


def _guesses(moment: Moment) -> list[Tell]:
    """An offer of the usual amount gives way to the amount that the bank shows."""
    return [
        Tell(matter.id, Replaced())
        for matter in moment.view.matters(FIX, Want.DEPOSIT.value)
        if isinstance(matter.state, Offered)
        and matter.state.offer.request.amount is None
        and matter.state.offer.request.reports_pay
    ]
