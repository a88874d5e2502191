"""What the owners hear without asking: each other's moves, and the month in sum."""

import pytest

from tests.household import ELI, NOOR, approval, one

FILED = "payee,amount,category"


@pytest.fixture
def pair(couple):
    couple.restart(triage="digest")
    return couple


def move(home, sender=NOOR, **options):
    offer = home.ask("Move $50 from Dining to Gifts", sender=sender)
    return home.ask(approval(offer), offer, sender, **options)


def next_digest(home, amount="57.31"):
    home.post_charges(f"FERNHILL MARKET #9,-{amount}")
    return one(home.wait(days=1))


def test_a_move_is_in_the_next_digest_and_in_no_later_one(pair):
    move(pair, headers={"From": f"Noor Haddad <{NOOR}>"})
    digest = next_digest(pair)
    assert digest.to == [NOOR, ELI]
    assert "- Noor on Mar 2: Moved $50.00 from Dining to Gifts." in digest.text
    assert "Moved" not in next_digest(pair, "12.00").text


def test_a_move_that_the_partner_saw_or_that_was_undone_in_time_is_no_news(pair):
    move(pair, headers={"Cc": ELI})
    pair.ask("undo", move(pair))
    assert "Moved" not in next_digest(pair).text


def test_an_undo_of_what_was_told_is_told_too(pair):
    done = move(pair)
    next_digest(pair)
    pair.ask("undo", done)
    told = "on Mar 3, to undo an earlier change: Moved $50.00 from Gifts to Dining."
    assert told in next_digest(pair, "12.00").text


def test_with_no_digest_for_a_week_only_the_partner_gets_a_mail(pair):
    move(pair, ELI)
    assert pair.wait(days=6) == []
    told = one(pair.wait(days=1))
    assert told.to == [NOOR]
    assert told.text.endswith(f"\n- {ELI} on Mar 2: Moved $50.00 from Dining to Gifts.")
    assert pair.wait(days=8) == []


def summaries(home, days):
    return [mail for mail in home.wait(days=days) if mail.subject.endswith("in sum")]


def test_a_month_is_summed_up_once(pair):
    pair.post_charges(
        "FERNHILL MARKET,-100.00,Groceries",
        "FERNHILL MARKET,20.00,Groceries",
        "OTTER CAFE,-9.00,Dining",
        "ACME PAYROLL,1800.00,Income",
        "TRANSFER TO SAVINGS,-500.00,",
        "LARK & WREN,-30.00,",
        header=FILED,
    )
    assert summaries(pair, 1) + summaries(pair, 28) == []
    summary = one(summaries(pair, 1))
    assert (summary.to, summary.subject) == ([NOOR, ELI], "Your March in sum")
    assert summary.text.splitlines()[:6] == [
        "In March you spent $119.00 (February: $103.75). $1,800.00 was filed as income.",
        "",
        "Where it went",
        "- Groceries: $80.00 (February: $58.40)",
        "- Dining: $9.00 (February: $12.25)",
        "- Not filed: $30.00",
    ]
    assert "$30.00 at Lark" in pair.ask("unfiled", summary).text
    assert summaries(pair, 1) == []
    assert summaries(pair, 30) == [], "April had no transactions."


def test_the_summary_can_be_turned_off(pair):
    pair.restart(monthly_summary=False)
    pair.post_charges("OTTER CAFE,-9.00,Dining", header=FILED)
    assert pair.wait(days=30) == []
