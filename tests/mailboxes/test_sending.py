from concurrent.futures import ThreadPoolExecutor

import pytest

from steward.adapters.mailboxes import smtp
from steward.core.errors import InDoubt, Refused, TryLater
from tests.mailboxes.support import WRONG_SETTINGS, mailbox_of, send, watching
from tests.servers.mail import ANA, BEN, DESK, letter
from tests.servers.submission import DROP, LOSE, STALL

SUBMISSION = "STOREDRV.Submission.Exception:"


@pytest.fixture
def mailbox(server, tmp_path):
    with mailbox_of(server.settings(), tmp_path) as mailbox:
        yield mailbox


def failure_of(mailbox, *recipients):
    with pytest.raises((TryLater, Refused)) as caught:
        send(mailbox, *recipients)
    return caught


def test_a_mail_arrives_as_written_after_the_warning_that_it_will_leave(server, mailbox):
    raw, seen = letter(".\n.. and then\n.\nRSET\nGrüße", sender=DESK), []
    refused = mailbox.send(
        raw.replace(b"\r\n", b"\n"), [ANA, BEN], lambda: seen.append(len(server.smtp.accepted))
    )
    assert (refused, seen) == ({}, [0])
    assert [(mail.recipients, mail.raw) for mail in server.smtp.accepted] == [([ANA, BEN], raw)]
    assert server.mails(BEN)[0].raw.endswith(raw)


def test_nothing_leaves_if_the_warning_cannot_be_stored(server, mailbox):
    def disk_full():
        raise OSError("disk full")

    with pytest.raises(OSError, match="disk full"):
        mailbox.send(letter(), [ANA], disk_full)
    send(mailbox, BEN)
    assert [mail.recipients for mail in server.smtp.accepted] == [[BEN]]


@pytest.mark.parametrize(
    ("fate", "error", "delivered"),
    [
        ("451 4.3.0 Busy", TryLater, 0),
        ("421 4.3.2 Closing", TryLater, 0),
        ("550 5.4.5 Daily user sending limit exceeded", TryLater, 0),
        (f"554 5.2.0 {SUBMISSION}SubmissionQuotaExceededException; Failed to process", TryLater, 0),
        (f"554 5.2.0 {SUBMISSION}OutboundSpamException; Failed to process", TryLater, 0),
        (f"554 5.2.0 {'0.35250:0A00, ' * 30}SubmissionQuotaExceededException", TryLater, 0),
        ("554 5.2.2 mailbox full", TryLater, 0),
        (f"554 5.2.0 {SUBMISSION}SendAsDeniedException", Refused, 0),
        ("554 5.7.1 Looks like spam", Refused, 0),
        ("gibberish", InDoubt, 0),
        (LOSE, InDoubt, 0),
        (DROP, InDoubt, 1),
        (STALL, InDoubt, 1),
    ],
)
def test_each_fate_after_the_body_has_its_error_and_no_resend(
    server, tmp_path, fate, error, delivered
):
    server.smtp.after_body.append(fate)
    table = server.settings(timeout_seconds=2 if fate == STALL else None)
    with mailbox_of(table, tmp_path) as mailbox:
        assert failure_of(mailbox, ANA).type is error
    assert len(server.smtp.accepted) == delivered


@pytest.mark.parametrize(
    ("address", "reply", "error"),
    [
        (DESK, "451 4.7.1 Slow down", TryLater),
        (DESK, "530 5.7.0 Authentication required", TryLater),
        (DESK, "550 5.7.30 Basic authentication is not supported", TryLater),
        (DESK, "553 5.7.1 Not your address", Refused),
        (DESK, "554 5.2.2 mailbox full", TryLater),
        (BEN, f"554 5.2.0 {SUBMISSION}SubmissionQuotaExceededException", TryLater),
        (BEN, "452 4.2.2 Mailbox full", TryLater),
    ],
)
def test_a_no_before_the_body_sends_nothing_and_gives_no_warning(
    server, mailbox, address, reply, error
):
    server.smtp.replies_to[address] = reply
    with pytest.raises(error, match=reply) as caught:
        mailbox.send(letter(), [ANA, BEN], lambda: pytest.fail("Nothing was about to be sent."))
    assert caught.type is error


def test_a_refused_recipient_is_named_and_the_others_get_the_mail(server, mailbox):
    server.smtp.replies_to[BEN] = "550 5.1.1 No such user"
    assert send(mailbox, ANA, BEN) == {BEN: "550 5.1.1 No such user"}
    with pytest.raises(Refused, match=r"ben@home\.test: 550 5\.1\.1"):
        send(mailbox, BEN)
    assert [mail.recipients for mail in server.smtp.accepted] == [[ANA]]


def test_one_recipients_full_mailbox_does_not_hold_up_the_others(server, mailbox):
    server.smtp.replies_to[BEN] = "554 5.2.2 mailbox full"
    assert list(send(mailbox, ANA, BEN)) == [BEN]
    assert [mail.recipients for mail in server.smtp.accepted] == [[ANA]]


def test_an_address_never_becomes_a_command(server, mailbox):
    odd = [f"{ANA}>\r\nRCPT TO:<{BEN}", f"{BEN}> NOTIFY=NEVER", "nobody", ""]
    assert list(send(mailbox, ANA, *odd)) == odd
    assert server.smtp.accepted[0].recipients == [ANA]


@pytest.mark.parametrize(
    ("international", "reached"),
    [
        (True, ["zoë@home.test", "ana@büro.test", "ana@straße.test"]),
        (False, ["ana@xn--bro-hoa.test"]),
    ],
)
def test_addresses_beyond_ascii(start_server, tmp_path, international, reached):
    server = start_server(smtp_options={"enable_SMTPUTF8": international})
    with mailbox_of(server.settings(), tmp_path) as mailbox:
        refused = send(mailbox, "zoë@home.test", "ana@büro.test", "ana@straße.test")
    assert server.smtp.accepted[0].recipients == reached
    assert len(refused) == 3 - len(reached)


@pytest.mark.parametrize("left_out", ["PLAIN", "LOGIN"])
def test_a_password_beyond_ascii(start_server, tmp_path, left_out):
    server = start_server('Schlüssel "鍵" \\', smtp_options={"auth_exclude_mechanism": [left_out]})
    with (
        watching(server.settings(), tmp_path) as intake,
        mailbox_of(server.settings(), tmp_path) as mailbox,
    ):
        send(mailbox, DESK)
        assert intake.wait_for("Groceries") == ["Groceries"]


@pytest.mark.parametrize(("change", "told"), WRONG_SETTINGS)
def test_mail_waits_while_a_setting_is_wrong(server, tmp_path, change, told):
    with mailbox_of(server.settings(**change), tmp_path) as mailbox:
        caught = failure_of(mailbox, ANA)
    assert not isinstance(caught.value, InDoubt | Refused)
    assert told in str(caught.value)
    assert server.PASSWORD not in str(caught.value)


def test_no_password_goes_to_a_server_without_tls(start_server, tmp_path):
    plain = {"tls_context": None, "require_starttls": False, "auth_require_tls": False}
    server = start_server(smtp_options=plain | {"auth_required": False})
    with mailbox_of(server.settings(), tmp_path) as mailbox:
        assert failure_of(mailbox, ANA).match("offers no STARTTLS")
    assert server.smtp.logins == 0


def test_implicit_tls_is_verified_too(start_server, tmp_path, monkeypatch):
    server = start_server(implicit_tls=True)
    monkeypatch.setattr(smtp, "IMPLICIT_TLS_PORT", server.smtp.port)
    with mailbox_of(server.settings(), tmp_path) as mailbox:
        send(mailbox, ANA)
    with mailbox_of(server.settings(ca_file=None), tmp_path) as mailbox:
        assert failure_of(mailbox, ANA).match("is not trusted")
    assert len(server.mails(ANA)) == 1


def test_a_burst_logs_in_at_most_twice(server, mailbox):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: send(mailbox, "zoe@elsewhere.test"), range(24)))
    assert len(server.smtp.accepted) == 24
    assert server.smtp.logins <= 2


def test_a_dropped_connection_is_replaced_and_a_dead_server_means_later(server, mailbox):
    send(mailbox, ANA)
    server.smtp.kick()
    send(mailbox, ANA)
    server.smtp.stop()
    assert failure_of(mailbox, ANA).type is TryLater
    assert len(server.mails(ANA)) == 2
