"""However large a home grows, a list in a mail has a bounded length and counts what it omits."""

from dataclasses import replace

from steward.core.records import Keep
from steward.core.wording import listed
from steward.demo.stage import DESK
from steward.desks.property.repairs.work_orders import WorkOrder
from steward.runtime.commit import committing
from steward.store import records
from tests.household import one
from tests.office import IVY, RENA


def test_a_long_enumeration_counts_the_rest():
    names = [f"n{n}" for n in range(250)]
    assert listed(names[:100]).endswith("n98 and n99")
    assert listed(names, "or").endswith("n98, n99 or 150 more")


def test_the_status_of_many_work_orders(office):
    office.send(IVY, "The kitchen sink is clogged.", "Sink")
    with committing(office.home, office.hosted) as commit:
        (order,) = records.find(commit.connection, DESK, commit.mode, WorkOrder)
        commit.act([Keep([replace(order, id=f"WO-{n}") for n in range(2000, 2400)])])
    status = office.ask(RENA, "Steward, status").text
    assert status.count("\n- ") == 101
    assert "And 301 more. Ask for one by its number or its unit" in status


def test_a_report_of_many_filings_shows_the_newest_and_is_not_repeated(couple):
    couple.grant("Always categorize Fernhill Market as Groceries")
    couple.restart(triage="digest", auto_daily_cap=500)
    assert couple.post_charges(*(f"FERNHILL MARKET #7,-60.{n % 100:02}" for n in range(103))) == []
    digest = one([mail for mail in couple.wait(days=1) if "Filed by" in mail.subject]).text
    assert digest.count("by your rule.") == 100
    assert "Your rules also filed 3 earlier transactions, on Mar 2." in digest
    assert couple.wait(days=1) == []
