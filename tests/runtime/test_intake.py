from steward.desks.budget.desk import BudgetDesk
from steward.runtime import work
from steward.runtime.history import find_mails
from steward.runtime.intake import take
from steward.store import mails
from tests.household import ELI, NOOR, approval, one


def intents(home, *raws):
    return [work.receive(home.home, home.hosted, raw).intent for raw in raws]


def test_a_mail_is_known_by_its_id_whatever_the_way_it_came(home):
    raw = home.write(NOOR, "ping").as_bytes()
    again = b"X-Delivered-To: elsewhere\n" + raw.replace(b"\r\n", b"\n")
    assert intents(home, raw, raw, again) == ["test", "duplicate", "duplicate"]
    assert len(home.collect()) == 1


def test_the_same_words_under_a_new_id_are_a_new_mail(home):
    assert intents(home, *(home.write(NOOR, "ping").as_bytes() for _ in "12")) == ["test", "test"]


def test_other_words_under_a_reused_id_are_a_new_mail(home):
    reused = {"Message-ID": "<1@home.example>"}
    ping, scan = (home.write(NOOR, text, headers=reused).as_bytes() for text in ("ping", "scan"))
    assert intents(home, ping, scan, ping) == ["test", "scan", "duplicate"]


def test_a_letter_without_an_id_is_known_by_its_content(home):
    def letter():
        mail = home.write(NOOR, "Groceries is short")
        del mail["Message-ID"]
        return mail.as_bytes()

    assert intents(home, letter(), letter()) == ["specific_fix", "duplicate"]
    assert len(home.rows("matters")) == 1
    home.wait(hours=1)
    assert intents(home, letter()) == ["specific_fix"]


def test_a_broken_mail_is_set_aside_and_blocks_nothing(home):
    good = home.write(NOOR, "ping").as_bytes()
    assert intents(home, b"From: <<\xff\x00\nSub", b"", good) == ["set_aside", "set_aside", "test"]
    assert "From header" in home.rows("set-aside")[0]["reason"]
    assert one(home.collect()).to == [NOOR]


def test_a_mail_that_raises_is_kept_reported_and_can_be_retried(home, monkeypatch):
    mail = home.write(NOOR, "Groceries is short")
    with monkeypatch.context() as patched:
        patched.setattr("steward.runtime.commit.new_token", lambda: 1 / 0)
        assert "ZeroDivisionError" in home.deliver(mail).reason
        assert one(home.collect()).to == [NOOR, ELI]
        assert "Steward is here" in home.ask("ping").text
    stored = find_mails(home.home, mail["Message-ID"])[0]
    with home.home.database.reading() as connection:
        assert mails.raw(connection, stored.id) == mail.as_bytes()
    work.retry(home.home, stored)
    assert "APPLY A" in one(home.collect()).text


def test_a_step_that_raises_on_a_result_is_reported_and_blocks_nothing(home, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(BudgetDesk, "perform", lambda *_, **__: "nonsense")
        assert home.ask("scan").subject == "A conversation is stuck"
    assert "TypeError" in home.rows("matters")[0]["error"]
    assert "problems" in home.ask("scan").text


def test_mail_stored_before_a_crash_is_handled_in_order_afterwards(home):
    before, offer = home.balances(), home.ask("Groceries is short")
    for sender, words in ((NOOR, approval(offer)), (ELI, approval(offer)), (ELI, "undo")):
        take(home.home, home.hosted, home.write(sender, words, answering=offer).as_bytes())
    home.restart()
    openings = [mail.text.split()[0] for mail in home.wait(minutes=1)]
    assert openings == ["Done:", "Nothing", "Undone:"]
    assert home.balances() == before


def test_a_retry_reports_only_what_it_sent_itself(home):
    assert len(home.send(NOOR, "help", forged=True)) == 1
    assert work.retry(home.home, find_mails(home.home, "1")[0]).mails == ()
