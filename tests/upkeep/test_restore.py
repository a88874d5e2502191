"""After a restore nothing is answered, sent or paid twice, and no mail is lost."""

import shutil
from datetime import timedelta

import pytest

from steward.core.errors import TryLater
from steward.runtime import effects, work
from steward.runtime.history import find_mails
from steward.runtime.intake import take
from steward.runtime.mailbox_intake import StoreIntake
from steward.store import pauses
from tests.household import ELI, NOOR, approval, one
from tests.ledgers.bench import START
from tests.office import IVY, PLUMBER, RENA, TOMAS, WEI, to
from tests.upkeep.helpers import backed_up, decided, restored

EITHER_WAY = pytest.mark.parametrize("is_lost", [False, True], ids=["tables kept", "tables lost"])


def only_the_notice(mails):
    assert [mail.subject for mail in mails] == ["Some mail needs a look after the restore"]


@EITHER_WAY
def test_answered_mail_is_set_aside_and_later_mail_is_answered(home, is_lost):
    offer = home.ask("Groceries came up $80 short")
    file, before = backed_up(home), home.balances()
    approving = home.write(NOOR, approval(offer), answering=offer)
    home.deliver(approving)
    home.collect()
    unseen = home.write(ELI, "help")
    home.now += timedelta(hours=1)
    restored(home, file, is_database_lost=is_lost)

    home.deliver(approving)  # The mailbox's bookmark is the backup's.
    only_the_notice(home.wait(minutes=1))
    assert home.balances() == before
    home.deliver(unseen)
    assert one(home.collect()).to == [ELI]
    assert [row["intent"] for row in home.rows("set-aside")] == ["restored"]

    work.retry(home.home, one(find_mails(home.home, approving["Message-ID"])))
    assert "Moved $80.00" in one(home.collect()).text


def test_mail_from_a_pipe_that_was_stored_and_not_yet_read_is_answered(home):
    file = backed_up(home)
    take(home.home, home.hosted, home.write(NOOR, "help").as_bytes())
    assert restored(home, file).desks["home"].carried == 1
    assert one(home.wait(minutes=1)).to == [NOOR]


@pytest.mark.sqlite
def test_a_pause_and_a_first_look_at_the_mailbox_outlast_a_restore(home):
    file = backed_up(home)
    StoreIntake(home.home, home.hosted, lambda: None).begin({"uid": 7}, ["old"])
    with home.home.database.transaction() as connection:
        pauses.begin(connection, "home", home.now, is_public=False)
    restored(home, file)
    intake = StoreIntake(home.home, home.hosted, lambda: None)
    assert (intake.bookmark(), intake.was_already_there("old")) == ({"uid": 7}, True)
    assert home.send(NOOR, "help") == []


@pytest.mark.sqlite
def test_a_sent_folder_that_has_lost_its_mail_clears_nothing(home):
    home.ask("help")
    file = backed_up(home)
    home.deliver(answered := home.write(NOOR, "How much is in Dining?"))
    shutil.rmtree(home.path / "sent")
    restored(home, file, is_database_lost=True)
    home.deliver(answered)
    only_the_notice(home.wait(minutes=1))
    assert home.ask("How much is in Hobbies?").to == [NOOR]


@pytest.mark.sqlite
def test_mail_waits_while_sent_cannot_be_read(home, monkeypatch):
    def refuse(*_):
        raise TryLater("the server is down")

    restored(home, backed_up(home))
    with monkeypatch.context() as patch:
        patch.setattr(type(home.hosted.mailbox), "sent_since", refuse)
        assert home.send(NOOR, "help") == []
        assert "the server is down" in home.outcome.reason
    assert one(home.wait(minutes=1)).to == [NOOR]


@EITHER_WAY
@pytest.mark.parametrize("has_left", [True, False], ids=["left since", "never left"])
def test_pending_mail_and_what_follows_from_it_go_out_once(unwatched, is_lost, has_left):
    decided(unwatched, unwatched.write(TOMAS, "The kitchen sink is clogged."))
    file = backed_up(unwatched)
    mails = unwatched.wait(minutes=1) if has_left else []
    restored(unwatched, file, is_database_lost=is_lost)
    mails += unwatched.wait(minutes=1)
    assert [mail.to for mail in mails] == [[PLUMBER], [TOMAS]]
    assert one(unwatched.rows("work-orders"))["stage"] == "sent"


@pytest.mark.sqlite
def test_a_reminder_is_not_repeated_and_the_next_one_comes(unwatched):
    unwatched.send(IVY, "Can I hang a hammock on the balcony?")
    file = backed_up(unwatched)
    assert "March 3" in one(unwatched.wait(days=1)).subject
    restored(unwatched, file, is_database_lost=True)
    assert unwatched.wait(minutes=1) == []
    assert "March 4" in one(to(RENA, unwatched.wait(days=1))).subject


@pytest.mark.sqlite
def test_a_work_orders_number_is_not_used_again(unwatched):
    file = backed_up(unwatched)
    assert "WO-1001" in one(to(PLUMBER, unwatched.send(TOMAS, "The sink is clogged."))).subject
    restored(unwatched, file, is_database_lost=True)
    assert "WO-1002" in one(to(PLUMBER, unwatched.send(WEI, "The toilet is leaking."))).subject


@pytest.fixture(params=["sequence_bench", "ynab_bench"])
def bench(request):
    bench = request.getfixturevalue(request.param)
    bench.home.wait(minutes=5)
    return bench


def test_an_offer_that_was_applied_since_moves_no_money_again(bench):
    home = bench.home
    offer = home.ask("Add $20 to Repairs")
    file = backed_up(home)
    home.send(NOOR, approval(offer), answering=offer)
    home.wait(hours=1)
    once = bench.balances()
    assert once["Repairs"] == START["Repairs"] + 20
    remarks = restored(home, file, is_database_lost=True).desks["home"].remarks
    assert remarks == ["ended 1 offer that may have been applied since."]
    assert "expired" in home.ask(approval(offer), offer).text
    assert bench.balances() == once


@pytest.mark.parametrize("calls_made", [0, 1], ids=["checking", "writing"])
def test_an_approved_change_that_was_under_way_moves_no_money_again(bench, calls_made):
    home = bench.home
    offer = home.ask("Add $20 to Repairs")
    decided(home, home.write(NOOR, approval(offer), answering=offer))
    for _ in range(calls_made):
        effects.carry_out(home.home, one(effects.due(home.home)).id)
    file = backed_up(home)
    home.wait(hours=1), home.wait(hours=1)
    once = bench.balances()
    assert once["Repairs"] == START["Repairs"] + 20
    restored(home, file, is_database_lost=True)
    assert one(home.wait(hours=1)).subject == "Check the ledger after the restore"
    assert bench.balances() == once
