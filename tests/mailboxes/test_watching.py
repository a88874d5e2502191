import socket
import unicodedata

import pytest
from sqlalchemy.exc import OperationalError

from steward.adapters.mailboxes import imap_reader
from steward.adapters.mailboxes.errors import LoginRefused
from steward.adapters.mailboxes.imap import ImapConnection
from steward.adapters.mailboxes.watcher import pause_after
from steward.core.errors import TryLater
from tests.mailboxes.support import WRONG_SETTINGS, MemoryIntake, watching
from tests.servers.mail import ANA, eventually, letter

NEVER = 1500  # A poll so rare that only IDLE can explain a mail's arrival.


def test_new_mail_is_handed_over_whole_and_old_mail_is_not(server, tmp_path):
    server.deliver(letter(subject="old"))
    with watching(server.settings(poll_seconds=NEVER), tmp_path) as intake:
        server.submit(letter(subject="short"))
        server.deliver(letter("A long line.\n" * 30_000, subject="long"))
        intake.wait_for("long")
    assert intake.taken == [mail.raw for mail in server.mails()[1:]]
    assert intake.interruptions == []


def test_mail_that_came_while_stopped_is_taken_read_or_not_and_flags_stay(server, tmp_path):
    with watching(server.settings(), tmp_path) as intake:
        server.deliver(letter(subject="first"))
        intake.wait_for("first")
    with server.client() as person:
        person.append("INBOX", letter(subject="no heat"), [r"\Seen", r"\Flagged"])
        person.append("INBOX", letter(subject="binned"), [r"\Deleted"])
    with watching(server.settings(), tmp_path, intake):
        assert intake.wait_for("binned") == ["first", "no heat", "binned"]
    flags = [mail.flags for mail in server.mails()]
    assert flags == [set(), {r"\Seen", r"\Flagged"}, {r"\Deleted"}]


@pytest.mark.parametrize("announced", ["with an earlier answer", "with the go-ahead"])
def test_mail_that_arrives_between_looking_and_idling_is_not_slept_through(
    server, tmp_path, monkeypatch, announced
):
    late, wait = [letter(subject="late")], ImapConnection.wait_for_news

    def deliver_first(connection, seconds):
        if late:
            server.deliver(late.pop())
            if announced == "with an earlier answer":
                connection.is_alive()
        return wait(connection, seconds)

    monkeypatch.setattr(ImapConnection, "wait_for_news", deliver_first)
    with watching(server.settings(poll_seconds=NEVER), tmp_path) as intake:
        assert intake.wait_for("late") == ["late"]
    assert intake.interruptions == []


def test_a_server_without_idle_is_polled(start_server, tmp_path):
    server = start_server(dovecot_config="imap_capability = IMAP4rev1")
    with watching(server.settings(poll_seconds=0.1), tmp_path) as intake:
        for subject in ("one", "two"):
            server.deliver(letter(subject=subject))
            intake.wait_for(subject)
    assert (intake.subjects, intake.interruptions) == (["one", "two"], [])


def test_a_cut_connection_and_a_restarted_server_lose_nothing(server, tmp_path):
    with watching(server.settings(poll_seconds=NEVER), tmp_path) as intake:
        server.kick()
        server.deliver(letter(subject="one"))
        intake.wait_for("one")
        server.kick()
        server.dovecot.stop()
        eventually(lambda: any("nothing answers" in reason for reason in intake.interruptions))
        server.dovecot.start()
        server.deliver(letter(subject="two"))
        assert intake.wait_for("two") == ["one", "two"]
        eventually(lambda: intake.is_watching)


@pytest.mark.parametrize("call", ["bookmark", "begin", "was_already_there", "take", "watching"])
def test_a_locked_database_neither_ends_the_watch_nor_skips_a_mail(server, tmp_path, call):
    is_locked = OperationalError("INSERT", ["private"], Exception("database is locked\nprivate"))
    intake, failures = MemoryIntake(), [ValueError("private"), is_locked]
    usual, report = getattr(intake, call), intake.interrupted

    def locked(*arguments):
        if failures:
            raise failures.pop()
        return usual(*arguments)

    def report_and_fail(reason, **_):
        report(reason)
        raise OSError("database is locked")

    setattr(intake, call, locked)
    intake.interrupted = report_and_fail
    with watching(server.settings(), tmp_path, intake):
        server.deliver(letter(subject="one"))
        server.deliver(letter(subject="two"))
        assert intake.wait_for("two") == ["one", "two"]
        # After a failure, the watch is reported only once the waiting mail has been taken.
        eventually(lambda: len(intake.interruptions) == 2)
    assert intake.interruptions == [
        "could not take mail in (OperationalError: database is locked)",
        "could not take mail in (ValueError)",
    ]


def test_an_oversize_mail_is_set_aside_without_being_downloaded(server, tmp_path, monkeypatch):
    monkeypatch.setattr(imap_reader, "MAX_BYTES", 2**20)
    downloaded, fetch = [], ImapConnection.fetch

    def counting(*arguments):
        fetched = fetch(*arguments)
        downloaded.extend(len(mail.content) for mail in fetched.values())
        return fetched

    monkeypatch.setattr(ImapConnection, "fetch", counting)
    with watching(server.settings(), tmp_path) as intake:
        server.deliver(letter("A holiday film.\n" * 100_000, subject="film"))
        server.deliver(letter(subject="gas smell"))
        assert intake.wait_for("gas smell") == ["gas smell"]
    [(headers, reason)] = intake.aside
    assert b"Subject: film" in headers
    assert b"holiday" not in headers
    assert reason == "It is larger than the limit of 1 MiB."
    assert sum(downloaded) < 200_000


def test_a_mail_that_the_server_cannot_read_blocks_nothing(server, tmp_path):
    with watching(server.settings(), tmp_path) as intake:
        pass
    server.fill([letter(subject=subject) for subject in ("before", "damaged", "gas smell")])
    sorted(server.dovecot.maildir("budget@home.test").glob("cur/*"))[1].chmod(0)
    with watching(server.settings(), tmp_path, intake):
        assert intake.wait_for("gas smell") == ["before", "gas smell"]
    assert ["cannot read it (UID 2" in reason for _, reason in intake.aside] == [True]


def test_an_old_mail_that_the_server_cannot_read_does_not_prevent_the_start(server, tmp_path):
    server.fill([letter(subject=subject) for subject in ("sound", "damaged")])
    sorted(server.dovecot.maildir("budget@home.test").glob("cur/*"))[1].chmod(0)
    with watching(server.settings(), tmp_path) as intake:
        server.deliver(letter(subject="new"))
        assert intake.wait_for("new") == ["new"]


def test_nothing_is_set_aside_while_the_server_can_read_no_mail(server, tmp_path, monkeypatch):
    monkeypatch.setattr("steward.adapters.mailboxes.watcher.pause_after", lambda *_: 0)
    with watching(server.settings(), tmp_path) as intake:
        pass
    server.fill([letter(subject=subject) for subject in ("one", "two", "three")])
    files = sorted(server.dovecot.maildir("budget@home.test").glob("cur/*"))
    for file in files:
        file.chmod(0)
    with watching(server.settings(), tmp_path, intake):
        eventually(lambda: len(intake.interruptions) > 8)
        for file in files:
            file.chmod(0o600)
        assert intake.wait_for("three") == ["one", "two", "three"]


def test_a_backlog_comes_in_order(server, tmp_path):
    with watching(server.settings(), tmp_path) as intake:
        pass
    server.fill([letter(subject=str(number)) for number in range(620)])
    with watching(server.settings(), tmp_path, intake):
        eventually(lambda: len(intake.taken) == 620)
    assert intake.taken == [mail.raw for mail in server.mails()]


def test_a_label_is_found_however_its_accents_are_encoded(server, tmp_path):
    with server.client() as person:
        person.create_folder("Büro/Anträge & 家")
        typed = unicodedata.normalize("NFD", "büro/Anträge & 家")
        with watching(server.settings(folder=typed), tmp_path) as intake:
            server.deliver(letter(subject="elsewhere"))
            person.append("Büro/Anträge & 家", letter(subject="labelled"))
            assert intake.wait_for("labelled") == ["labelled"]


def test_a_missing_folder_names_those_that_exist(server, tmp_path):
    with watching(server.settings(folder="Budget"), tmp_path) as intake:
        assert intake.interruptions[0] == (
            'desks.home.mailbox.folder: there is no folder "Budget"; '
            'create it, or choose from "INBOX", "Sent"'
        )


@pytest.mark.parametrize("change", [{"folder": "Sent"}, {"username": ANA}])
def test_another_place_is_a_first_start(server, tmp_path, change):
    with watching(server.settings(), tmp_path) as intake:
        pass
    folder = change.get("folder", "INBOX")
    with server.client(server.settings(**change)["username"]) as person:
        person.append(folder, letter(subject="old"))
        with watching(server.settings(**change), tmp_path, intake):
            person.append(folder, letter(subject="new"))
            assert intake.wait_for("new") == ["new"]


@pytest.mark.parametrize(("change", "told"), WRONG_SETTINGS)
def test_a_wrong_setting_is_told_with_its_cure(server, tmp_path, change, told):
    with watching(server.settings(**change), tmp_path) as intake:
        assert told in intake.interruptions[0]
        assert server.PASSWORD not in intake.interruptions[0]


def test_a_silent_server_times_out_and_does_not_hold_up_a_stop(server, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        port = silent.getsockname()[1]
        patient = server.settings(imap_port=port, timeout_seconds=600)
        with watching(patient, tmp_path, wait=False):
            held, _ = silent.accept()
        held.close()
        with watching(server.settings(imap_port=port, timeout_seconds=0.2), tmp_path) as intake:
            assert "did not answer in time" in intake.interruptions[0]


def test_pauses_grow_to_a_limit_and_are_longer_after_a_refused_login():
    assert [pause_after(n, TryLater()) for n in (1, 2, 3, 5000)] == [0.25, 0.5, 1, 30]
    assert [pause_after(n, LoginRefused()) for n in (1, 2, 3, 5000)] == [30, 60, 120, 600]


def test_the_intake_hears_of_each_poll_and_of_a_refused_login(server, tmp_path):
    with watching(server.settings(poll_seconds=0.05), tmp_path) as intake:
        eventually(lambda: intake.polls >= 3)
        server.kick()
        eventually(lambda: intake.interruptions)
    assert intake.refusals == 0
    with watching(server.settings(username="nobody@home.test"), tmp_path) as intake:
        assert (intake.refusals, intake.polls) == (1, 0)
