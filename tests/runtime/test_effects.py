"""Whenever the process dies, nothing is lost or done twice."""

from threading import Event

import pytest
from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from steward.adapters.mailboxes.folder import FolderMailbox
from steward.core.errors import InDoubt, Refused, TryLater
from steward.runtime import effects, work
from steward.runtime.home import Home
from tests.household import ELI, NOOR, approval, one


class Killed(BaseException):
    pass


def test_a_death_at_any_commit_moves_the_money_once_and_confirms_once(home):
    for dies_at in range(1, 50):
        before, offer = home.balances(), home.ask("move $1 from Dining to Hobbies")
        mail, commits = home.write(NOOR, approval(offer), answering=offer), iter(range(1, 99))

        def die(_, commits=commits, dies_at=dies_at):
            if next(commits) == dies_at:
                raise Killed

        event.listen(home.home.database.engine, "commit", die)
        try:
            home.deliver(mail)
            break
        except Killed:
            home.restart()
            home.deliver(mail)  # As a mail server would, having seen no exit code.
        finally:
            assert home.changes_since(before) == {"Dining": -1, "Hobbies": 1}
            assert one(home.collect()).text.startswith("Done")
    assert 8 < dies_at < 49


@pytest.fixture
def faults(monkeypatch):
    """Errors for the mailbox to raise, one for each attempt to send."""
    waiting, send = [], FolderMailbox.send

    def faulty(mailbox, raw, recipients, about_to_send):
        if not waiting:
            return send(mailbox, raw, recipients, about_to_send)
        about_to_send()
        raise waiting.pop(0)

    monkeypatch.setattr(FolderMailbox, "send", faulty)
    return waiting


def test_an_outage_is_waited_out(home, faults):
    faults += [TryLater("421 busy")] * 12
    assert home.send(NOOR, "ping") == []
    assert home.wait(seconds=0) == []
    assert [len(home.wait(minutes=15)) for _ in range(12)] == [0] * 10 + [1, 0]


def test_a_mail_in_doubt_is_sent_again_once_and_then_no_more(home, faults):
    faults += [InDoubt("timed out after the body")] * 2
    home.send(NOOR, "ping")
    told = one([mail for _ in range(3) for mail in home.wait(hours=1)])
    assert (told.to, told.subject) == ([ELI], "A mail may not have arrived")
    assert home.rows("outbox")[0]["status"] == "uncertain"


def test_a_mail_in_doubt_that_is_in_sent_is_not_sent_again(home, faults, monkeypatch):
    faults += [InDoubt("timed out after the body")]
    home.send(NOOR, "ping")
    monkeypatch.setattr(FolderMailbox, "has_sent", lambda *_: True)
    assert home.wait(hours=1) == []
    assert home.rows("outbox")[0]["status"] == "sent"


def test_a_refused_mail_is_reported_to_the_other_owner(home, faults):
    faults += [Refused("550 no such user")]
    assert home.ask("ping").to == [ELI]
    assert home.rows("outbox")[0]["error"] == "550 no such user"


def test_an_effect_is_left_to_its_living_holder_and_taken_from_a_dead_one(home, faults):
    faults += [Killed()]
    with pytest.raises(Killed):
        home.send(NOOR, "ping")
    with Home(home.path, clock=lambda: home.now) as other:
        (effect,) = effects.due(other)
        assert not effects.carry_out(other, effect.id)
        home.home.presence.close()
        assert effects.carry_out(other, effect.id)
    assert "Steward is here" in one(home.collect()).text


@pytest.mark.sqlite
def test_a_service_keeps_an_outcome_until_the_database_takes_it(home, monkeypatch):
    work.take(home.home, home.hosted, home.write(NOOR, "ping").as_bytes())
    work.decide_waiting_mail(home.home)
    (effect,), settle = effects.due(home.home), effects._settle

    def full_once(*arguments):
        monkeypatch.setattr(effects, "_settle", settle)
        raise OperationalError("UPDATE", None, OSError("database or disk is full"))

    monkeypatch.setattr(effects, "_settle", full_once)
    assert effects.carry_out(home.home, effect.id, stop=Event())
    assert home.rows("outbox")[0]["status"] == "sent"


def test_a_full_disk_is_waited_out_and_one_surprise_after_it_is_forgiven(home, monkeypatch):
    waiting = [OSError(28, "No space left on device")] * 6 + [KeyError("a bug")]
    perform = home.hosted.desk.perform

    def faulty(*arguments, **options):
        if waiting:
            raise waiting.pop(0)
        return perform(*arguments, **options)

    monkeypatch.setattr(home.hosted.desk, "perform", faulty)
    home.send(NOOR, "How much is in Dining?")
    assert "$350.00" in one([mail for _ in range(7) for mail in home.wait(minutes=15)]).text
