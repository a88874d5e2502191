from datetime import date
from itertools import islice

import pytest

from steward.desks.budget.deposits import MonthlyPay, WeeklyPay
from steward.desks.budget.engine.forecast import Forecast, ProblemKind
from steward.desks.budget.envelopes import Budget, Envelope
from tests.household import usd


@pytest.mark.parametrize(
    ("today", "balance", "needs", "share", "due_day", "expected"),
    [
        (2, -15, 0, 25, None, [(ProblemKind.OVERSPENT, 15, "high")]),
        (2, 35, 95, 50, 6, [(ProblemKind.BILL_DUE, 60, "high")]),
        (2, 35, 95, 50, 9, [(ProblemKind.BILL_DUE, 60, "high")]),
        (2, 35, 95, 50, 10, [(ProblemKind.OFF_COURSE, 60, "medium")]),
        (12, 35, 95, 50, 17, [(ProblemKind.BILL_DUE, 10, "high")]),
        (12, 35, 95, 60, 15, []),
        (15, 35, 95, 60, 15, [(ProblemKind.BILL_DUE, 60, "high")]),
        (7, 35, 95, 30, 6, []),
        (2, 0, 95, 40, None, [(ProblemKind.OFF_COURSE, 15, "medium")]),
        (
            2,
            -5,
            95,
            0,
            4,
            [(ProblemKind.OVERSPENT, 5, "high"), (ProblemKind.BILL_DUE, 100, "high")],
        ),
        (2, 95, 95, 0, 2, []),
    ],
)
def test_problems(today, balance, needs, share, due_day, expected):
    budget = Budget((Envelope("Water", usd(balance), usd(needs), usd(share), due_day),), usd(0))
    problems = Forecast(budget, date(2026, 3, today), MonthlyPay((1, 15))).problems()
    assert [(p.trouble, p.gap.decimal, p.severity) for p in problems] == expected


def test_paydays_keep_to_short_months_and_to_the_fortnight():
    def next_three(schedule):
        return [f"{day:%m-%d}" for day in islice(schedule.after(date(2026, 1, 31)), 3)]

    assert next_three(MonthlyPay((15, 31))) == ["02-15", "02-28", "03-15"]
    assert next_three(WeeklyPay(date(2026, 6, 5), 2)) == ["02-13", "02-27", "03-13"]
