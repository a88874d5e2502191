"""A budget desk's own pages. tests/ledgers/test_contract.py files on each outside ledger."""

import re

from steward.core.errors import TryLater
from tests.console.support import console_on, words_of
from tests.household import ELI, NOOR, one


def filed(client, home, amount, seen="", **fields):
    """Returns the page that follows."""
    data = {name.replace("_", "-"): value for name, value in fields.items()}
    data |= {"form_key": client.form_key, "id": home.transaction(amount)["id"], "seen": seen}
    return client.post("/transactions", data=data)


def undo(client, page, status=200):
    return client.submit(f"/transactions/undo?job={page.url.params['job']}", status)


def test_envelopes_have_totals_and_progress(home):
    home.post_charges("OTTER CAFE,-50", "QUILL BOOKS,-9")
    home.edit(50, "Dining")
    home.wait(minutes=1)
    with console_on(home) as client:
        page = client.read("/envelopes")
    told = ("$4,120.00 in 8 envelopes", "$50.00 spent in March", "$9.00 not filed yet")
    told += ("Overspent by $80.00", "Will be $100.00 short of $1,200.00, due Mar 5")
    assert [part for part in told if part not in page] == []


def test_a_transaction_is_filed_split_and_undone_with_no_mail(couple):
    asking = one(couple.post_charges("FERNHILL MARKET #12,-60"))
    before = couple.balances()
    with console_on(couple) as client:
        assert "File as Groceries" in client.read("/transactions")
        first = filed(client, couple, 60, category_0="Dining")
        assert "under Dining" in words_of(first)
        couple.wait(minutes=1)
        split = {"category_0": "Groceries", "category_1": "Gifts", "amount_1": "15.50"}
        assert "meanwhile" in words_of(filed(client, couple, 60, **split))
        second = filed(client, couple, 60, "Dining", **split)
        assert couple.changes_since(before) == {"Groceries": -44.5, "Gifts": -15.5}
        assert "no longer be undone" in undo(client, first, 400)
        undo(client, second)
        assert couple.changes_since(before) == {"Dining": -60}
        assert "By Administrator" in client.read("/transactions", month="2026-03-01")
    assert couple.collect() == []
    assert "has filed" in couple.ask("ok", asking).text


def test_a_wrong_split_or_a_reconciled_transaction_changes_nothing(couple):
    couple.post_charges("FERNHILL MARKET #12,-60")
    with console_on(couple) as client:
        for fields, cause in (
            ({"amount_0": "50"}, "come to $50.00"),
            ({"amount_0": "61", "category_1": "Pets"}, "come to $61.00"),
            ({"amount_0": "lots"}, "not an amount"),
            ({"category_1": "Pets"}, "One may be blank"),
            ({"category_0": "Yachts"}, "no envelope"),
        ):
            assert cause in words_of(filed(client, couple, 60, **{"category_0": "Gifts"} | fields))
        couple.edit(60, reconciled=True)
        assert "is reconciled" in words_of(filed(client, couple, 60, category_0="Gifts"))
        assert couple.category(60) is None
        filed(client, couple, 60, category_0="Gifts", reconciled="on")
    assert couple.category(60) == "Gifts"


def test_changing_what_a_rule_filed_ends_the_rule_and_tells_the_household(couple):
    couple.grant("Always file Fernhill Market as Groceries")
    couple.post_charges("FERNHILL MARKET #12,-60")
    with console_on(couple) as client:
        filed(client, couple, 60, "Groceries", category_0="Gifts")
    told = one(couple.collect())
    assert (told.to, "stopped filing" in told.text, couple.automatic()) == ([NOOR, ELI], True, [])


def test_a_filing_outlasts_an_outage_of_the_ledger(couple, monkeypatch):
    def stall(*_):
        raise TryLater("It is down.")

    couple.post_charges("FERNHILL MARKET #12,-60")
    with console_on(couple) as client, monkeypatch.context() as outage:
        outage.setattr(couple.hosted.desk.ledger, "file", stall)
        assert "not confirmed" in words_of(filed(client, couple, 60, category_0="Gifts"))
    couple.wait(minutes=5)
    assert couple.category(60) == "Gifts"


def test_in_shadow_an_unseen_transaction_is_listed_and_only_would_be_filed(couple):
    couple.restart(mode="shadow")
    couple.load("transactions", "date,payee,amount\n2026-03-02,QUILL BOOKS,-24\n")
    with console_on(couple) as client:
        assert re.search(r"To file 1 .*Quill Books", client.read("/transactions"))
        assert "If live" in words_of(filed(client, couple, 24, category_0="Gifts"))
        assert "Would be filed by" in client.read("/transactions", month="2026-03-01")
    assert (couple.category(24), couple.collect()) == (None, [])
