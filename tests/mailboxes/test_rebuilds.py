"""Old mail stays unanswered, and new mail is seen, whatever happens to the UIDs."""

import pytest

from steward.adapters.mailboxes.fingerprints import mark_of
from steward.mail import identify
from tests.mailboxes.support import watching
from tests.servers.mail import eventually, letter


def old_letters(count):
    return [
        *(letter(subject=f"old {number}") for number in range(count)),
        letter(subject="old without an id", Message_ID=None),
        letter("Battery low", subject="Alarm", Message_ID=None, Date=None),
    ]


def test_a_change_of_uidvalidity_under_a_running_watch(server, tmp_path):
    server.fill(old_letters(2))
    with watching(server.settings(), tmp_path) as intake:
        server.change_uidvalidity(7)
        server.deliver(letter(subject="new"))
        assert intake.wait_for("new") == ["new"]
        eventually(lambda: intake.saved["uidvalidity"] == 7)


@pytest.mark.parametrize("count", [2, 120])
def test_a_rebuilt_mailbox_gives_its_new_letters_only_though_one_has_uid_1(server, tmp_path, count):
    old = old_letters(count)
    server.fill(old)
    with watching(server.settings(), tmp_path) as intake:
        pass
    moved = [b"Received: by new.test\n" + raw.replace(b"\r\n", b"\n") for raw in reversed(old)]
    look_alike = letter("Smoke detected", subject="Alarm", Message_ID=None, Date=None)
    server.rebuild([letter(subject="first"), *moved, look_alike, letter(subject="last")])
    assert identify(server.mails()[0].raw).subject == "first"
    with watching(server.settings(), tmp_path, intake):
        assert intake.wait_for("last") == ["first", "Alarm", "last"]
    assert b"Smoke" in intake.taken[1]


def test_old_mail_that_is_copied_back_later_is_still_old(server, tmp_path):
    old = old_letters(1)
    server.fill(old)
    with watching(server.settings(), tmp_path) as intake:
        server.rebuild([])
        for raw in [*old, letter(subject="new")]:
            server.deliver(raw)
        assert intake.wait_for("new") == ["new"]


def test_a_restored_backup_with_the_same_uidvalidity_hides_no_new_mail(server, tmp_path):
    old = old_letters(3)
    server.fill(old)
    with watching(server.settings(), tmp_path) as intake:
        pass
    server.rebuild([old[0], letter(subject="new")], uidvalidity=intake.saved["uidvalidity"])
    with watching(server.settings(), tmp_path, intake):
        assert intake.wait_for("new") == ["new"]


def test_a_taken_letter_without_an_id_comes_again_with_the_same_identity(server, tmp_path):
    with watching(server.settings(), tmp_path) as intake:
        server.deliver(letter(subject="no id", Message_ID=None))
        intake.wait_for("no id")
        server.rebuild([letter(subject="new"), server.mails()[0].raw, letter(subject="last")])
        assert intake.wait_for("last") == ["no id", "new", "no id", "last"]
    assert identify(intake.taken[0]).digest == identify(intake.taken[2]).digest


def test_a_stored_mark_keeps_its_meaning():
    raw = b"Message-ID: <a@home.test>\r\nDate: 1 Dec 2026\r\nSubject: Rent\r\n is due\r\n\r\nHi"
    refolded = b"subject: Rent is due\nX-New: 1\nmessage-id:\n <a@home.test>\ndate: 1 Dec 2026\n\n"
    assert mark_of(raw) == mark_of(refolded) == "1a33f83bf8f342e7155264abbe74eb57"
    assert mark_of(raw.replace(b"1 Dec", b"2 Dec")) != mark_of(raw)
