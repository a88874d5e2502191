from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime

import pytest

from steward.adapters.mailboxes import sent
from steward.adapters.mailboxes.providers import files_sent_mail
from steward.core.errors import InDoubt
from tests.mailboxes.support import mailbox_of, send
from tests.servers.habits import HABITS, Habits
from tests.servers.mail import ANA, DESK, letter
from tests.servers.submission import DROP

ID = "k7f3@home.test"
RAW = letter(sender=DESK, to=ANA, Message_ID=f"<{ID}>")


@pytest.fixture(autouse=True)
def no_patience(monkeypatch):
    monkeypatch.setattr(sent, "PATIENCE_SECONDS", 0)


def test_one_copy_is_kept_however_often_it_is_asked_for(server, tmp_path):
    with mailbox_of(server.settings(), tmp_path) as mailbox, ThreadPoolExecutor(6) as pool:
        assert not mailbox.has_sent(ID)
        list(pool.map(lambda _: mailbox.keep_copy(ID, RAW), range(12)))
        assert server.imap_logins() == 1
        server.kick()
    with mailbox_of(server.settings(), tmp_path) as restarted:
        restarted.keep_copy(ID, RAW)
        assert restarted.has_sent(ID)
    assert [(mail.raw, mail.flags) for mail in server.mails(DESK, "Sent")] == [(RAW, {r"\Seen"})]


@pytest.mark.parametrize("other", ["7f3@home.test", 'a" ALL "(@home.test', "k7f3@büro.test"])
def test_only_the_very_id_counts(server, tmp_path, other):
    with mailbox_of(server.settings(), tmp_path) as mailbox:
        mailbox.keep_copy(ID, RAW)
        assert not mailbox.has_sent(other)


@pytest.mark.parametrize(
    ("flagged", "existing", "setting", "used"),
    [
        ("Outgoing", "Sent", None, "Outgoing"),
        (None, "Éléments envoyés", None, "Éléments envoyés"),
        (None, "INBOX/Sent", None, "INBOX/Sent"),
        (None, "Sent", "Skickade brev", "Skickade brev"),
        (None, "Drafts", None, "Sent"),
    ],
)
def test_the_folder_is_found_or_made(start_server, tmp_path, flagged, existing, setting, used):
    server = start_server(sent_folder=flagged)
    with server.client() as person:
        person.create_folder(existing)
    with mailbox_of(server.settings(sent_folder=setting), tmp_path) as mailbox:
        assert not mailbox.has_sent(ID)
        mailbox.keep_copy(ID, RAW)
        mailbox.keep_copy(ID, RAW)
    assert len(server.mails(DESK, used)) == 1


@pytest.mark.parametrize("provider", HABITS)
def test_each_provider_ends_with_one_copy(start_server, tmp_path, provider):
    server = start_server(habits=HABITS[provider])
    with mailbox_of(server.settings(provider=provider), tmp_path) as mailbox:
        send(mailbox, ANA, raw=RAW)
        mailbox.keep_copy(ID, RAW)
        server.settle()
        assert mailbox.has_sent(ID)
    assert len(server.mails(DESK, "Sent")) == 1


def test_our_own_header_finds_a_mail_whose_id_was_replaced_without_trace(server, tmp_path):
    server.file_in_sent(DESK, letter(sender=DESK, X_Steward_Mail=ID))
    with mailbox_of(server.settings(), tmp_path) as mailbox:
        assert mailbox.has_sent(ID)
        assert not mailbox.has_sent(f"x{ID}")
        mailbox.keep_copy(ID, RAW)
    assert len(server.mails(DESK, "Sent")) == 1


def test_sent_is_read_from_a_given_day(server, tmp_path):
    with server.client() as client:
        client.append("Sent", letter(), msg_time=datetime(2020, 5, 1, 12, tzinfo=UTC))
        client.append("Sent", RAW, msg_time=datetime(2020, 5, 9, 12, tzinfo=UTC))
    with mailbox_of(server.settings(), tmp_path) as mailbox:
        assert mailbox.sent_since(date(2020, 5, 5)) == [RAW.removesuffix(b"Hello\r\n")]


def test_gmail_is_known_by_its_capability(start_server, tmp_path):
    server = start_server(dovecot_config="imap_capability = +X-GM-EXT-1")
    with mailbox_of(server.settings(), tmp_path) as mailbox:
        mailbox.keep_copy(ID, RAW)
    assert server.mails(DESK, "Sent") == []


@pytest.mark.parametrize(
    "header", [None, "X-Microsoft-Original-Message-ID", "X-Google-Original-Message-ID"]
)
def test_a_copy_filed_a_moment_later_settles_a_doubt_and_gets_no_twin(
    start_server, tmp_path, monkeypatch, header
):
    monkeypatch.setattr(sent, "PATIENCE_SECONDS", 30)
    server = start_server(habits=Habits(files_sent_after=0.4, original_id_header=header))
    server.smtp.after_body.append(DROP)
    second = letter(Message_ID="<second@home.test>")
    with mailbox_of(server.settings(), tmp_path) as mailbox:
        with pytest.raises(InDoubt):
            send(mailbox, ANA, raw=RAW)
        assert mailbox.has_sent(ID)
        send(mailbox, ANA, raw=second)
        mailbox.keep_copy("second@home.test", second)
    server.settle()
    assert len(server.mails(DESK, "Sent")) == 2


def test_a_provider_slower_than_our_patience_causes_one_twin_and_no_more(start_server, tmp_path):
    server = start_server(habits=Habits(files_sent_after=0.7))
    second = letter(Message_ID="<second@home.test>")
    with mailbox_of(server.settings(), tmp_path) as mailbox:
        mailbox.keep_copy(ID, RAW)
        send(mailbox, ANA, raw=RAW)
        server.settle()
        send(mailbox, ANA, raw=second)
        mailbox.keep_copy("second@home.test", second)
    server.settle()
    assert [mail.raw for mail in server.mails(DESK, "Sent")] == [RAW, RAW, second]


@pytest.mark.parametrize(
    ("provider", "imap_host", "smtp_host", "files"),
    [
        (None, "outlook.office365.com", "smtp-mail.outlook.com", True),
        (None, "imap.gmail.com", "smtp.gmail.com", True),
        ("gmail", "imap.gmail.com", "relay.example", False),
        (None, "mail.example", "smtp.gmail.com", False),
        ("fastmail", "imap.fastmail.com", "smtp.fastmail.com", False),
    ],
)
def test_a_provider_files_only_what_it_sends_itself(provider, imap_host, smtp_host, files):
    assert files_sent_mail(provider, imap_host, smtp_host) is files
