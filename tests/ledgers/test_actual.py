"""Against the real server, with Actual's own client as the person and as the judge of every sum."""

import io
import random
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from email.utils import format_datetime
from zipfile import ZipFile

import httpx
import pytest

from steward.core.errors import Refused, TryLater
from steward.desks.budget.app.ledgers.actual import plans
from steward.desks.budget.changes import Change, Move
from steward.desks.budget.envelopes import POOL
from steward.desks.budget.ledger import LedgerOutdated, NeedsMending
from steward.desks.budget.transactions import CategoryLine, Filing
from tests.household import usd
from tests.ledgers.actual_bench import PASSWORD_ENV, is_a_write
from tests.ledgers.bench import START, ledger_of

KEY = "a-key"
FIFTY = Change((Move("Dining", "Groceries", usd(50)),))


@pytest.fixture
def bench(actual_bench):
    return actual_bench


def ours(bench):
    budget = ledger_of(bench).read()
    held = {envelope.name: envelope.balance.decimal for envelope in budget.envelopes}
    return held | {"Unassigned": budget.pool.decimal}


def fresh(bench, id_):
    return ledger_of(bench).transactions([id_]).get(id_)


def file(bench, id_, memo="", **parts):
    lines = tuple(CategoryLine(name, -usd(amount)) for name, amount in parts.items())
    filing = Filing(fresh(bench, id_), lines, memo, flagged=False)
    ledger_of(bench).file(KEY, [filing])
    return filing.took(fresh(bench, id_))


def move_fifty(bench, basis):
    ledger_of(bench).write(KEY, FIFTY, basis)


def test_every_balance_of_an_eventful_year_is_actuals_own_in_both_kinds_of_budget(bench):
    chance, app, ids = random.Random(7), bench.app, bench.ids
    names = ["Groceries", "Dining", "Repairs", "Food", "Bills"]
    months = ["2025-10", "2025-11", "2025-12", "2026-01", "2026-02", "2026-03", "2026-04"]
    loan = app("createAccount", {"name": "Loan", "offbudget": True})

    def row(month, name, amount):
        return {"date": f"{month}-02", "amount": amount, "category": ids[name]}

    def eventful():
        for month in months:
            for name in chance.sample(names, 3):
                app("setBudgetAmount", month, ids[name], chance.randrange(30_000))
        app("setBudgetCarryover", "2026-01", ids["Dining"], True)

    rows = [row(month, "Income", 90_000) for month in months]
    rows += [row(m, n, -chance.randrange(-2000, 35_000)) for m in months for n in names]
    parts = [row("2026-02", "Dining", -80_000), row("2026-02", "Food", -111)]
    rows.append({"date": "2026-02-02", "amount": -80_111, "subtransactions": parts})
    app("addTransactions", bench.checking, rows)
    app("addTransactions", loan, [row("2026-03", "Repairs", -77_700)])
    eventful()
    app("holdBudgetForNextMonth", "2025-11", 5000)
    app(
        "send",
        "budget/set-carryover",
        {"startMonth": "2026-03", "category": ids["Income"], "flag": True},
    )
    bench.delete(bench.spend("Mistake", 999, "Groceries"))
    bench.do("deleteCategory", ids["Bills"], ids["Repairs"])
    names.remove("Bills")
    for kind in ("envelope", "tracking"):
        if kind == "tracking":
            bench.set_preference("budgetType", kind)
            eventful()
        for day in (date(2025, 11, 30), date(2026, 1, 1), date(2026, 3, 31), date(2026, 5, 1)):
            bench.home.now = bench.home.now.replace(day.year, day.month, day.day, hour=22)
            theirs = bench.balances()
            ahead = [app("getBudgetMonth", m)["toBudget"] or 0 for m in months if m > bench.month]
            ahead = [max(Decimal(cents) / 100, 0) for cents in ahead]
            theirs["Unassigned"] = min([theirs["Unassigned"], *ahead])
            assert ours(bench) == theirs, (kind, day)


def test_what_is_budgeted_in_a_later_month_is_not_offered(bench):
    bench.do("setBudgetAmount", "2026-05", bench.ids["Dining"], 2500)
    assert ledger_of(bench).read().pool == usd(15)
    bench.do("setBudgetAmount", "2026-04", bench.ids["Dining"], 1500)
    bench.spend("Fernhill Market", 280, "Groceries")
    assert bench.balances()["Unassigned"] == 40
    offer = bench.home.ask("Groceries came up short")
    assert "from Dining" in offer.text
    assert "from To Budget" not in offer.text


def test_a_tracking_budget_moves_between_categories_and_has_nothing_unassigned(bench):
    bench.set_preference("budgetType", "tracking")
    bench.do("setBudgetAmount", bench.month, bench.ids["Dining"], 8000)
    move_fifty(bench, ledger_of(bench).read())
    assert [bench.balances()[name] for name in ("Dining", "Groceries")] == [30, 50]
    assert "tracking" in ledger_of(bench).examine()[0]
    with pytest.raises(Refused, match="no unassigned money"):
        ledger_of(bench).write(
            "b", Change((Move("Dining", POOL, usd(5)),)), ledger_of(bench).read()
        )


def test_names_are_told_apart_hidden_categories_are_left_out_and_a_template_is_a_need(bench):
    trips = bench.app("createCategoryGroup", {"name": "Trips"})
    bench.app("updateCategory", bench.ids["Repairs"], {"name": "Repairs", "hidden": True})
    bench.app("updateNote", bench.ids["Groceries"], "#template 260")
    bench.app("send", "budget/overwrite-goal-template", {"month": bench.month})
    bench.add_category("Dining", 5, trips)
    bench.spend("Fernhill Market", 60, "Groceries")
    budget = ledger_of(bench).read()
    assert (budget["Dining (Everyday)"].balance, budget["Dining (Trips)"].balance) == (
        usd(350),
        usd(5),
    )
    assert "Repairs" not in budget
    assert budget["Groceries"].needs == usd(200)


def test_an_edit_that_arrives_late_with_an_old_date_is_seen(bench):
    """As from a phone that was offline, after a newer file has been uploaded."""
    bench.do("send", "upload-budget")
    assert ours(bench)["Food"] == 0
    bench.late_edit(
        "zero_budgets",
        f"202603-{bench.ids['Food']}",
        month=202603,
        amount=700,
        category=bench.ids["Food"],
    )
    assert ours(bench)["Food"] == 7
    bench.late_edit("zero_budgets", f"202603-{bench.ids['Dining']}", amount=1)
    assert ours(bench) == bench.balances()
    assert ours(bench)["Dining"] == 350


@pytest.mark.parametrize("arrives", [True, False])
def test_a_move_whose_answer_is_lost_is_made_once_and_spares_a_later_edit(bench, arrives):
    def hang_up(request, forward):
        if not is_a_write(request):
            return forward()
        return forward() and None if arrives else None

    basis = ledger_of(bench).read()
    with bench.meddling(hang_up), pytest.raises(TryLater):
        move_fifty(bench, basis)
    bench.home.restart()
    bench.do("setBudgetAmount", bench.month, bench.ids["Dining"], 35_000 if arrives else 10_000)
    if arrives:
        move_fifty(bench, basis)
    else:
        with pytest.raises(LedgerOutdated):
            move_fifty(bench, basis)
    held = bench.balances()
    assert (held["Dining"], held["Groceries"]) == ((350, 250) if arrives else (100, 200))


def test_a_move_that_is_accepted_and_dropped_is_not_taken_for_done(bench):
    def swallow(request, forward):
        return httpx.Response(200) if is_a_write(request) else forward()

    basis = ledger_of(bench).read()
    with bench.meddling(swallow), pytest.raises(TryLater, match="does not show it"):
        move_fifty(bench, basis)
    move_fifty(bench, basis)
    bench.do("send", "sync-reset")
    move_fifty(bench, basis)
    assert ours(bench) == bench.balances()
    assert bench.balances()["Groceries"] == 250


def test_a_clock_that_runs_ahead_writes_nothing(bench):
    def earlier(_, forward):
        response = forward()
        response.headers["Date"] = format_datetime(datetime.now(UTC) - timedelta(minutes=6), True)
        return response

    with bench.meddling(earlier), pytest.raises(NeedsMending, match="clock"):
        move_fifty(bench, ledger_of(bench).read())
    assert bench.balances()["Dining"] == START["Dining"]


def test_a_split_is_made_changed_and_taken_back_and_keeps_what_a_person_wrote(bench):
    id_ = bench.charge("Bigmart", 80, notes="weekly")
    assert file(bench, id_, "weekly", Groceries=50, Dining=30)
    first = bench.row(id_)["subtransactions"][0]
    bench.change(first["id"], notes="milk")
    assert file(bench, id_, "weekly", Groceries=60, Repairs=20)
    assert bench.filed(id_) == {"Groceries": -60, "Repairs": -20}
    assert [part["notes"] for part in bench.row(id_)["subtransactions"]] == ["milk", None]
    with pytest.raises(Refused, match="do not add up"):
        file(bench, id_, Groceries=60, Repairs=19)
    with pytest.raises(Refused, match="no category Grocceries"):
        file(bench, id_, Grocceries=80)
    assert file(bench, id_, "weekly", Dining=80)
    assert (bench.filed(id_), bench.row(id_)["is_parent"]) == ({"Dining": -80}, False)
    assert file(bench, id_, "weekly", Groceries=50, Dining=30)
    assert file(bench, id_, "weekly")
    assert (bench.filed(id_), fresh(bench, id_).payee) == ({}, "Bigmart")
    assert ours(bench) == bench.balances()


def test_a_half_done_split_a_merged_payee_and_a_pending_charge_read_truly(bench):
    parts = [{"amount": -3000, "category": bench.ids["Dining"]}, {"amount": -5000}]
    split = bench.charge("Bigmart", 80, subtransactions=parts)
    held = bench.charge("OTTER CAFE 21", 31, cleared=False, raw_synced_data='{"booked":false}')
    typed = bench.charge("Otter Cafe", 9, cleared=False)
    bench.do("mergePayees", bench.row(typed)["payee"], [bench.row(held)["payee"]])
    assert fresh(bench, split).lines == (
        CategoryLine("Dining", -usd(30)),
        CategoryLine("Uncategorized", -usd(50)),
    )
    assert (fresh(bench, held).payee, fresh(bench, held).pending) == ("Otter Cafe", True)
    assert fresh(bench, typed).takes_a_category


def test_a_note_on_pay_leaves_its_own_income_category(bench):
    group = next(g["id"] for g in bench.app("getCategoryGroups") if g["is_income"])
    bench.ids["Bonus"] = bench.app(
        "createCategory", {"name": "Bonus", "group_id": group, "is_income": True}
    )
    bonus, pay = bench.spend("Acme", -100, "Bonus"), bench.charge("Acme", -900)
    assert file(bench, bonus, "spring", Income=-100)
    assert file(bench, pay, Income=-900)
    assert (bench.filed(bonus), bench.filed(pay)) == ({"Bonus": 100}, {"Income": 900})
    assert ours(bench)["Unassigned"] == Decimal(1040)


def test_an_encrypted_budget_is_read_and_written_and_a_wrong_key_is_named(bench, monkeypatch):
    bench.do("send", "key-make", {"password": "only ours"})
    with pytest.raises(NeedsMending, match="`encryption_password_env`"):
        ledger_of(bench).read()
    bench.connect(encryption_password_env="BUDGET_KEY")
    monkeypatch.setenv("BUDGET_KEY", "a guess")
    with pytest.raises(NeedsMending, match="BUDGET_KEY does not open"):
        ledger_of(bench).read()
    monkeypatch.setenv("BUDGET_KEY", "only ours")
    bench.spend("Otter Cafe", 10, "Dining")
    sent = []
    with bench.meddling(lambda request, forward: sent.append(request.content) or forward()):
        move_fifty(bench, ledger_of(bench).read())
    assert (bench.balances()["Dining"], bench.balances()["Groceries"]) == (290, 250)
    assert not any(b"zero_budgets" in content for content in sent)


def test_a_wrong_password_never_locks_the_household_out(bench):
    with bench.revoked():
        for _ in range(8):
            bench.home.restart()
            with pytest.raises(NeedsMending, match=PASSWORD_ENV):
                ledger_of(bench).read()
    assert bench.proxy.paths.count("/account/login") == 1
    assert ours(bench)["Dining"] == 350


def test_a_session_that_has_ended_is_opened_again(bench):
    ledger_of(bench).read()
    answers = iter([httpx.Response(401, json={"reason": "token-expired"})])
    with bench.meddling(lambda _, forward: next(answers, None) or forward()):
        assert ours(bench)["Dining"] == 350


@pytest.mark.parametrize(
    ("migration", "error", "words"),
    [
        ("INSERT INTO __migrations__ VALUES (1899999999999)", Refused, "stopped writing"),
        ("DROP TABLE zero_budget_months", NeedsMending, "cannot read the budget"),
    ],
)
def test_a_file_of_another_release_is_not_written_to(bench, migration, error, words):
    def migrated(request, forward):
        response = forward()
        if request.url.path != "/sync/download-user-file":
            return response
        with closing(sqlite3.connect(":memory:")) as database:
            database.deserialize(ZipFile(io.BytesIO(response.content)).read("db.sqlite"))
            database.executescript(migration)
            with ZipFile(file := io.BytesIO(), "w") as archive:
                archive.writestr("db.sqlite", database.serialize())
        return httpx.Response(200, content=file.getvalue())

    basis = ledger_of(bench).read()
    bench.home.restart()
    with bench.meddling(migrated), pytest.raises(error, match=words):
        move_fifty(bench, basis)
    assert bench.balances()["Dining"] == START["Dining"]


def test_each_mistake_in_setting_up_is_named(bench, monkeypatch):
    assert (bench.plan, "Our Home") in [
        (c.id, c.name) for c in plans(bench.proxy.url, PASSWORD_ENV)
    ]
    bench.connect(plan=bench.app("send", "load-prefs")["groupId"])
    assert ours(bench)["Dining"] == 350
    bench.set_preference("defaultCurrencyCode", "EUR")
    with pytest.raises(NeedsMending, match="kept in EUR"):
        ledger_of(bench).read()
    bench.connect(plan="no-such-budget")
    with pytest.raises(NeedsMending, match="no budget with the id no-such-budget"):
        ledger_of(bench).read()
    for page in (httpx.Response(200, text="<h1>Sign in</h1>"), httpx.Response(200, json=[])):
        bench.home.restart()
        with (
            bench.meddling(lambda *_, page=page: page),
            pytest.raises(TryLater, match="is not Actual"),
        ):
            ledger_of(bench).read()
    monkeypatch.setitem(sys.modules, "actual.exceptions", None)
    with pytest.raises(NeedsMending, match=r"pip install '\.\[actual\]'"):
        ledger_of(bench).read()
