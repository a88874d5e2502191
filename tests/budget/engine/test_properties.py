"""What must hold for every plan, on any budget."""

from datetime import date, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from steward.core.money import Money
from steward.desks.budget.deposits import MonthlyPay, WeeklyPay, route
from steward.desks.budget.engine.forecast import Forecast
from steward.desks.budget.engine.options import Need, options
from steward.desks.budget.engine.plans import PlanMethod
from steward.desks.budget.engine.reversal import reversal
from steward.desks.budget.envelopes import Budget, Envelope, Protection, Reroute

WAYS = (PlanMethod.TRANSFER, PlanMethod.REROUTE, PlanMethod.SHARE)
thorough = settings(max_examples=200)


def cents(low, high):
    return st.integers(low, high).map(lambda minor: Money(minor, "USD"))


def often_zero(high):
    return st.just(Money(0, "USD")) | cents(1, high)


@st.composite
def outlooks(draw):
    envelopes = tuple(
        Envelope(
            f"E{n}",
            draw(cents(-20_000, 90_000)),
            draw(often_zero(60_000)),
            draw(often_zero(30_000)),
            draw(st.none() | st.integers(1, 31)),
            draw(st.sampled_from(Protection)),
        )
        for n in range(draw(st.integers(2, 6)))
    )
    earlier = Reroute(
        "earlier", draw(st.sampled_from([None, "E1"])), "E0", *[Money(700, "USD")] * 2
    )
    budget = Budget(envelopes, draw(often_zero(20_000)), (earlier,) * draw(st.integers(0, 1)))
    schedules = [MonthlyPay((1, 15)), MonthlyPay((31,)), WeeklyPay(date(2026, 1, 2), 2)]
    return Forecast(
        budget,
        draw(st.dates(date(2026, 1, 1), date(2028, 12, 31))),
        draw(st.sampled_from(schedules)),
        draw(st.none() | cents(1, 150_000)),
    )


@st.composite
def cases(draw):
    outlook = draw(outlooks())
    by = outlook.today + timedelta(days=draw(st.integers(0, 31)))
    need = Need(
        "E0", draw(cents(1, 120_000)), by, restore_days=draw(st.none() | st.integers(1, 45))
    )
    return outlook, need, options(need, outlook, "plan", WAYS)


@thorough
@given(cases())
def test_no_plan_creates_or_destroys_money(case):
    outlook, _, plans = case
    for plan in plans:
        after = outlook.after(plan.change)
        for deposits in range(5):
            expected = outlook.budget.total + outlook.deposit * deposits
            assert after.after_deposits(deposits).total == expected


@thorough
@given(cases())
def test_no_plan_takes_a_donor_below_its_need(case):
    outlook, need, plans = case
    for plan in plans:
        after = outlook.after(plan.change)
        assert after.budget.pool.minor >= 0
        for was in outlook.budget.envelopes:
            if was.name == need.envelope:
                continue
            assert after.budget[was.name].balance >= min(was.balance, was.needs)
            assert after.budget[was.name].share.minor >= 0
            deposits = outlook.deposits_until(outlook.deadline(was.name))
            without = outlook.after_deposits(deposits)[was.name].balance
            assert after.after_deposits(deposits)[was.name].balance >= min(without, was.needs)


@thorough
@given(cases())
def test_a_plan_declares_all_the_protected_money_that_it_touches(case):
    outlook, _, plans = case
    for plan in plans:
        after = outlook.after(plan.change)
        poorer = {
            envelope.protection
            for deposits in range(5)
            for envelope in outlook.after_deposits(deposits).envelopes
            if after.after_deposits(deposits)[envelope.name].balance < envelope.balance
        }
        assert poorer - {Protection.NONE} <= plan.takes_from


@thorough
@given(cases())
def test_a_transfer_takes_protected_money_last_and_from_as_few_as_will_do(case):
    outlook, need, plans = case
    budget, order = outlook.budget, list(Protection)
    others = [envelope for envelope in budget.envelopes if envelope.name != need.envelope]
    can_give = sum((envelope.spare for envelope in others), budget.pool)
    transfers = [plan for plan in plans if plan.way is PlanMethod.TRANSFER]
    assert [plan.covers for plan in transfers] == [min(need.amount, can_give)] * bool(can_give)
    for plan in transfers:
        after = plan.change.made_on(budget)
        donors = [budget[move.source] for move in plan.change.moves if move.source]
        assert not (donors and after.pool)
        for donor in donors:
            for other in others:
                if order.index(other.protection) < order.index(donor.protection):
                    assert not after[other.name].spare
                if other.protection is donor.protection and other not in donors:
                    assert other.spare <= donor.spare


@thorough
@given(cases())
def test_a_plan_brings_what_it_says_and_urgent_money_is_transferred(case):
    outlook, need, plans = case
    assert len({plan.way for plan in plans}) == len(plans) <= 3
    if outlook.paydays(1)[0] > need.by and PlanMethod.TRANSFER in [plan.way for plan in plans]:
        assert plans[0].way is PlanMethod.TRANSFER
    for plan in plans:
        deposits = 0 if plan.way is PlanMethod.TRANSFER else len(plan.paydays)
        without = outlook.after_deposits(deposits)["E0"].balance
        assert (
            outlook.after(plan.change).after_deposits(deposits)["E0"].balance
            == without + plan.covers
        )


@given(cases())
def test_plans_are_deterministic_and_can_be_taken_back(case):
    outlook, need, plans = case
    assert options(need, outlook, "plan", WAYS) == plans
    for plan in plans:
        after = plan.change.made_on(outlook.budget)
        assert reversal(plan.change, after).made_on(after) == outlook.budget


@given(outlooks(), cents(1, 500_000))
def test_a_deposit_is_shared_out_to_the_cent(outlook, amount):
    change = route(outlook.budget, amount)
    assert all(credit.amount.minor > 0 for credit in change.credits)
    assert change.made_on(outlook.budget).total == outlook.budget.total + amount
