"""What a fix needs to know of pay: which paycheck a deposit is for, and whether it is a repeat."""

from dataclasses import replace
from datetime import date

from steward.core.grounds import OpenQuestion
from steward.core.matters import Moment
from steward.core.records import Keep
from steward.core.replies import Reply, reply
from steward.desks.budget import phrases
from steward.desks.budget.fix.states import Offer
from steward.desks.budget.pay.matching import Payroll
from steward.desks.budget.pay.records import Deposit, Pay
from steward.desks.budget.requests import Request, Want
from steward.mail.document import paragraph


def request_for(pay: Pay) -> Request:
    return Request(Want.DEPOSIT, amount=pay.left, is_shared=True, is_pay=True, pay=pay)


def with_its_paycheck(request: Request, payroll: Payroll) -> Request:
    """Word of pay is about the paycheck that waits, and the bank knows its amount best."""
    if request.pay is not None:
        now = payroll.pay(request.pay.id) or request.pay
        return request if now == request.pay and now.left.minor > 0 else request_for(now)
    if request.want is not Want.DEPOSIT or not (request.amount or request.reports_pay):
        return request
    pay = payroll.waiting(request.amount)
    if pay is None or not (request.reports_pay or pay.worth == request.amount):
        return request
    return replace(request, amount=pay.worth, is_shared=True, pay=pay)


def repeated(request: Request, payroll: Payroll, today: date) -> Deposit | None:
    if request.pay or request.is_more_pay or not request.reports_pay:
        return None
    return payroll.repeated(request.amount, request.written_on or today, by_command=False)


def overtaken(request: Request, moment: Moment) -> str | None:
    """Why a deposit that was offered may no longer be made."""
    if request.want is not Want.DEPOSIT:
        return None
    payroll = Payroll(moment.view, moment.today)
    if request.pay and (now := payroll.pay(request.pay.id)) and now != request.pay:
        is_shared = now.shared != request.pay.shared
        return "another deposit was recorded" if is_shared else "its transaction has changed"
    return "another deposit was recorded" if repeated(request, payroll, moment.today) else None


def asking_if_it_is_more(earlier: Deposit) -> Reply:
    text = (
        f"Pay of {earlier.amount} was recorded on {phrases.day(earlier.on)} already, so I have "
        'not counted it again. Is this other money? If so, reply "yes" and I will offer to share '
        "it out."
    )
    return reply(OpenQuestion(earlier), "Deposit", paragraph(text))


def nothing_left(pay: Pay) -> str:
    if not pay.worth:
        return f"The money from {pay.payer} is no longer income in the ledger."
    return f"The {pay.worth} from {pay.payer} on {phrases.day(pay.day)} is shared out already."


def keeping(offer: Offer, moment: Moment) -> list[Keep]:
    """The record of a deposit that was just made, or undone."""
    request, plan = offer.request, offer.plans[0]
    if offer.undoing is not None:
        undone = moment.view.record(Deposit, offer.undoing.token)
        return [Keep([replace(undone, is_undone=True)])] if undone else []
    if request.want is not Want.DEPOSIT:
        return []
    pay = request.pay
    deposit = Deposit(
        moment.token,
        plan.covers,
        pay.day if pay else request.written_on or offer.made_on,
        pay.id if pay else None,
        is_pay=not pay.shared if pay else request.is_pay or plan.change.payday is not None,
        is_assumed=request.amount is None,
    )
    return [Keep([deposit])]
