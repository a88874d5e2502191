"""Fetching a report of danger before the backlog that it is in."""

import time

import pytest

from steward.adapters.mailboxes import imap_reader
from tests.mailboxes.support import MemoryIntake, watching
from tests.servers.mail import DESK, eventually, letter


class Wary(MemoryIntake):
    hears_of_danger = True

    def may_report_danger(self, opening, *, at_a_glance):
        return b"Subject: gas" in opening or (b"Subject: odd" in opening and not at_a_glance)


@pytest.fixture
def intake(server, tmp_path):
    with watching(server.settings(), tmp_path, Wary()) as intake:
        return intake


def backlog(count):
    return [letter(subject=str(number)) for number in range(count)]


def test_it_comes_first_and_whole_and_the_bookmark_skips_nothing(server, tmp_path, intake):
    bookmarks, take = [], intake.take
    intake.take = lambda raw, at, *more: bookmarks.append(at["uid"]) or take(raw, at, *more)
    mails = backlog(120)
    server.fill([*mails[:30], letter("A long line.\n" * 30_000, subject="gas"), *mails[30:]])
    with watching(server.settings(), tmp_path, intake):
        eventually(lambda: len(intake.taken) == 122)
    on_the_server = [mail.raw for mail in server.mails()]
    assert intake.subjects[0] == "gas"
    assert intake.taken[0] in on_the_server
    assert intake.taken[1:] == on_the_server
    assert bookmarks == list(range(122))


def test_what_takes_a_close_look_comes_next(server, tmp_path, intake):
    server.fill([*backlog(60), letter(subject="odd"), letter(subject="gas")])
    with watching(server.settings(), tmp_path, intake):
        eventually(lambda: len(intake.taken) == 64)
    assert intake.subjects[:2] == ["gas", "odd"]


def test_one_that_arrives_meanwhile_overtakes_too(server, tmp_path, intake, monkeypatch):
    monkeypatch.setattr(imap_reader, "_LOOK_AHEAD_SECONDS", 0)
    take = intake.take

    def take_and_deliver(*mail):
        take(*mail)
        if len(intake.taken) == 3:
            server.deliver(letter(subject="gas"))
        time.sleep(0.02 * ("gas" not in intake.subjects))

    intake.take = take_and_deliver
    server.fill(backlog(100))
    with watching(server.settings(poll_seconds=1500), tmp_path, intake):
        eventually(lambda: len(intake.taken) == 102)
    assert intake.subjects.index("gas") < 100


def test_an_unreadable_mail_hides_no_danger_in_other_batches(server, tmp_path, intake):
    mails = backlog(80)
    server.fill([*mails[:10], letter(subject="gas"), *mails[10:]])
    sorted(server.dovecot.maildir(DESK).glob("cur/*"))[-5].chmod(0)
    with watching(server.settings(), tmp_path, intake):
        eventually(lambda: len(intake.taken) == 81)
    assert (intake.subjects[0], len(intake.aside)) == ("gas", 1)
