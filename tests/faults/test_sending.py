"""What becomes of one mail when its sending goes wrong, over Dovecot and SMTP."""

import smtplib
import sqlite3
from contextlib import ExitStack
from email import message_from_bytes

import pytest
from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from steward.adapters.mailboxes import sent, smtp
from steward.runtime import effects
from steward.store import outbox
from tests.household import ADDRESS, ENVELOPES, NOOR, SETTINGS, Household
from tests.servers.habits import Habits
from tests.servers.mail import MailServer, eventually
from tests.servers.submission import STALL


class Killed(BaseException):
    pass


@pytest.fixture
def connect(tmp_path, monkeypatch):
    monkeypatch.setenv(MailServer.PASSWORD_ENV, MailServer.PASSWORD)
    monkeypatch.setattr(sent, "PATIENCE_SECONDS", 0)
    with ExitStack() as stack:

        def connect(habits=None):
            server = stack.enter_context(MailServer([ADDRESS], habits=habits))
            mailbox = server.settings(ADDRESS, authserv_id="mx.home.example")
            home = Household(tmp_path, SETTINGS | {"mailbox": mailbox})
            stack.callback(lambda: home.home.close())
            home.load("envelopes", ENVELOPES)
            return home, server

        yield connect


@pytest.fixture
def impatience(monkeypatch):
    """Shortens only the wait after the body, so that a busy machine times nothing else out."""
    ask = smtplib.SMTP.docmd

    def ask_in_haste(client, command, *more):
        if command == ".":
            client.sock.settimeout(0.5)
        return ask(client, command, *more)

    monkeypatch.setattr(smtplib.SMTP, "docmd", ask_in_haste)


def ids_of_answers(server):
    answers = [mail for mail in server.smtp.accepted if mail.recipients == [NOOR]]
    return [message_from_bytes(mail.raw)["Message-ID"] for mail in answers]


def status(home):
    return home.rows("outbox")[0]["status"]


@pytest.mark.usefixtures("impatience")
def test_a_timeout_after_the_body_is_looked_up_in_sent_and_not_sent_again(connect):
    home, server = connect(Habits(files_sent_after=0))
    server.smtp.after_body.append(STALL)
    home.send(NOOR, "ping")
    assert status(home) == "pending"
    assert "handed over" in home.rows("outbox")[0]["error"]
    server.wait_for_mails(ADDRESS, 1, "Sent")
    home.wait(hours=1)
    assert (status(home), len(ids_of_answers(server))) == ("sent", 1)
    assert len(server.mails(ADDRESS, "Sent")) == 1


@pytest.mark.usefixtures("impatience")
def test_a_timeout_with_nothing_in_sent_gets_one_more_try_and_is_then_uncertain(connect):
    home, server = connect()
    server.smtp.after_body += [STALL, STALL]
    home.send(NOOR, "ping")
    for _ in range(4):
        home.wait(hours=1)
    eventually(lambda: len(ids_of_answers(server)) >= 2)
    first, second = ids_of_answers(server)
    assert (status(home), first) == ("uncertain", second)


def test_deaths_before_the_last_line_leave_no_doubt(connect, monkeypatch):
    home, server = connect()
    ask = smtp.SmtpConnection._ask

    def die_at_data(connection, command):
        if command == "DATA":
            raise Killed
        return ask(connection, command)

    with monkeypatch.context() as patch:
        patch.setattr(smtp.SmtpConnection, "_ask", die_at_data)
        for attempt in (lambda: home.send(NOOR, "ping"), lambda: home.wait(hours=1)):
            with pytest.raises(Killed):
                attempt()
            home.restart()
    home.wait(hours=1)
    assert (status(home), len(ids_of_answers(server))) == ("sent", 1)


def test_a_refusal_stands_though_the_disk_fills_as_it_comes(connect):
    home, server = connect()
    failures, tries = [], []

    def refuse(mail, envelope):
        if mail.recipients != [NOOR]:
            return None
        tries.append(mail)
        failures.append(OperationalError("", (), sqlite3.OperationalError("disk I/O error")))
        return "554 5.7.1 Refused"

    def fail(_):
        if failures:
            raise failures.pop()

    server.smtp.fate_of = refuse
    event.listen(home.home.database.engine, "begin", fail)
    home.send(NOOR, "ping")
    home.wait(hours=1)
    assert (status(home), len(tries)) == ("failed", 1)


def test_a_worker_whose_mail_was_taken_over_does_not_send_it(connect):
    home, server = connect()

    def take_over(envelope):
        with home.home.database.transaction() as connection:
            for effect in effects.due(home.home):
                outbox.update(connection, effect.id, status=outbox.EffectStatus.DONE)

    server.smtp.on_recipient = take_over
    home.send(NOOR, "ping")
    assert server.smtp.accepted == []
