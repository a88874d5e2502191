"""What the desk counts on, of every ledger."""

from decimal import Decimal

import pytest

from steward.desks.budget.app import filing as orders
from steward.desks.budget.changes import Change, Move
from steward.desks.budget.envelopes import POOL
from steward.desks.budget.ledger import LedgerOutdated
from steward.desks.budget.transactions import CategoryLine, Filing
from tests.household import ELI, NOOR, approval, one, usd
from tests.ledgers.bench import START, ledger_of

EVERY = ["builtin", "ynab", "actual", "sequence"]
FILING = [kind for kind in EVERY if kind != "sequence"]
OUTSIDE = [kind for kind in EVERY if kind != "builtin"]

KEY = "0b0e7c52-7d3f-4d0c-9a51-3f1f6a2c8e14"
FIFTY = Change((Move("Dining", "Groceries", usd(50)),))
AFTER_FIFTY = START | {"Dining": 300, "Groceries": 250}


def on(kinds):
    return pytest.mark.parametrize("bench", kinds, indirect=True)


@pytest.fixture
def bench(request):
    bench = request.getfixturevalue(f"{request.param}_bench")
    bench.home.restart(triage="each")
    assert bench.home.wait(minutes=5) == []
    return bench


def fresh(bench, id_):
    return ledger_of(bench).transactions([id_])[id_]


def filing(basis, memo="", **parts):
    lines = tuple(CategoryLine(name, -usd(amount)) for name, amount in parts.items())
    return Filing(basis, lines, memo, flagged=False)


def held(bench):
    return {name: balance for name, balance in bench.balances().items() if name in START}


@on(EVERY)
def test_balances_are_read_to_the_cent(bench):
    bench.spend("Fernhill Market", "0.07", "Groceries")
    budget = ledger_of(bench).read()
    assert budget["Groceries"].balance == usd("199.93")
    assert budget["Dining"].balance == usd(350)
    assert budget.balance("Unassigned" if "Unassigned" in budget else POOL) == usd(40)


@on(EVERY)
def test_a_move_is_made_once_however_often_it_is_written(bench):
    basis = ledger_of(bench).read()
    ledger_of(bench).write(KEY, FIFTY, basis)
    bench.home.restart()
    ledger_of(bench).write(KEY, FIFTY, basis)
    assert held(bench) == AFTER_FIFTY


@on(FILING)
def test_unassigned_money_and_an_envelope_give_in_one_change(bench):
    moves = (Move(POOL, "Repairs", usd(40)), Move("Dining", "Repairs", usd("12.34")))
    ledger_of(bench).write(KEY, Change(moves), ledger_of(bench).read())
    after = {"Unassigned": 0, "Dining": Decimal("337.66"), "Repairs": Decimal("112.34")}
    assert held(bench) == START | after


@on(EVERY)
def test_nothing_is_written_on_an_outdated_reading(bench):
    basis = ledger_of(bench).read()
    bench.spend("Otter Cafe", 320, "Dining")
    with pytest.raises(LedgerOutdated):
        ledger_of(bench).write(KEY, FIFTY, basis)
    assert held(bench) == START | {"Dining": 30}


@on(EVERY)
def test_a_move_is_asked_for_and_approved_by_mail(bench):
    offer = bench.home.ask("Move $50 from Dining to Groceries")
    assert held(bench) == START
    done = bench.home.send(NOOR, approval(offer), answering=offer) + bench.home.wait(minutes=5)
    assert done[-1].text.startswith("Done")
    assert held(bench) == AFTER_FIFTY


@on(EVERY)
def test_shadow_mode_and_a_dry_run_write_nothing(bench):
    home = bench.home
    offer = home.ask("Move $50 from Dining to Groceries")
    preview = home.preview(home.write(NOOR, approval(offer), answering=offer))
    assert preview.mails[-1].text.startswith("Done")
    home.restart(mode="shadow")
    assert home.send(NOOR, "Move $50 from Dining to Groceries") == []
    assert home.send(NOOR, approval(home.outcome.mails[0])) == []
    assert home.outcome.mails[-1].text.startswith("Done")
    assert held(bench) == START


@on(FILING)
def test_each_change_to_a_transaction_is_news_once(bench):
    def news(cursor):
        bench.home.wait(minutes=5)
        return ledger_of(bench).changes(cursor)

    _, cursor = news(None)
    id_ = bench.charge("Alder Depot", "42.10")
    (new,), cursor = news(cursor)
    assert (new.id, new.payee, new.amount, new.lines) == (id_, "Alder Depot", -usd("42.10"), ())
    assert news(cursor) == ([], cursor)
    bench.categorise(id_, "Repairs")
    (edited,), cursor = news(cursor)
    assert edited.lines == (CategoryLine("Repairs", -usd("42.10")),)
    assert edited.version > new.version
    bench.delete(id_)
    (gone,), cursor = news(cursor)
    assert (gone.id, gone.deleted) == (id_, True)


@on(FILING)
def test_a_filing_and_a_split_are_made_once_and_read_back(bench):
    plain, mixed = bench.charge("Alder Depot", "42.10"), bench.charge("Bigmart", 80)
    filings = [
        filing(fresh(bench, plain), "hinges", Repairs="42.10"),
        filing(fresh(bench, mixed), Groceries=50, Dining=30),
    ]
    for _ in range(2):
        ledger_of(bench).file(KEY, filings)
    assert all(one.took(fresh(bench, one.basis.id)) for one in filings)
    assert bench.filed(mixed) == {"Groceries": -50, "Dining": -30}
    assert held(bench) == START | {"Groceries": 150, "Dining": 320, "Repairs": Decimal("17.90")}


@on(FILING)
def test_a_filing_never_overwrites_a_later_edit(bench):
    id_ = bench.charge("Alder Depot", 42)
    late = filing(fresh(bench, id_), Repairs=42)
    bench.categorise(id_, "Dining")
    ledger_of(bench).file(KEY, [late])
    assert bench.filed(id_) == {"Dining": -42}
    assert not late.took(fresh(bench, id_))


@on(FILING)
def test_a_charge_is_asked_about_filed_and_unfiled_by_mail(bench):
    id_ = bench.charge("Alder Depot", 42)
    done = bench.home.ask("Repairs", one(bench.home.wait(minutes=5)))
    assert bench.filed(id_) == {"Repairs": -42}
    assert bench.home.wait(minutes=5) == []
    bench.home.ask("undo", done)
    assert bench.filed(id_) == {}


@on(OUTSIDE)
@pytest.mark.parametrize("trouble", ["outage", "revoked"])
def test_trouble_loses_nothing_alerts_once_and_is_caught_up(bench, trouble):
    home = bench.home
    offer = home.ask("Move $50 from Dining to Groceries")
    with getattr(bench, trouble)():
        assert home.send(NOOR, approval(offer), answering=offer) == []
        mails = home.wait(minutes=20) + home.wait(minutes=20)
        home.restart()
        alert = one(mails + home.wait(days=1))
    assert alert.to == [NOOR, ELI]
    assert "Nothing is lost" in alert.text
    assert held(bench) == START
    assert (home.wait(minutes=20) + home.wait(minutes=5))[-1].text.startswith("Done")
    assert held(bench) == AFTER_FIFTY


@on(FILING)
def test_a_person_files_undoes_and_splits_without_a_mail(bench):
    id_ = bench.charge("Alder Depot", 30)
    bench.home.wait(hours=2)
    home, hosted = bench.home.home, bench.home.hosted
    job = orders.file(home, hosted, orders.FilingRequest(id_, "", [("Dining", "")]), NOOR)
    assert bench.filed(id_) == {"Dining": -30}
    orders.undo(home, hosted, job, ELI)
    assert bench.filed(id_) == {}
    job = orders.file(
        home, hosted, orders.FilingRequest(id_, "", [("Dining", "10"), ("Repairs", "")]), NOOR
    )
    assert bench.filed(id_) == {"Dining": -10, "Repairs": -20}
    may_be_undone = orders.result_of(home, hosted, job).may_be_undone
    assert may_be_undone == ledger_of(bench).abilities.changes_splits
    assert bench.home.collect() == []
