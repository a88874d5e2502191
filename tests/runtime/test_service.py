"""`steward run` against real Dovecot and an SMTP server, over TLS."""

import json
import re
import signal
from email import message_from_bytes, policy

import pytest

from tests.household import ENVELOPES
from tests.installation import Installation
from tests.office import RECORDS
from tests.servers.mail import ANA, BEN, DESK, MailServer, eventually, letter


@pytest.fixture
def server(monkeypatch):
    with MailServer() as server:
        monkeypatch.setenv(server.PASSWORD_ENV, server.PASSWORD)
        yield server


@pytest.fixture
def steward(tmp_path, server):
    desk = {"kind": "budget", "address": DESK, "owners": [ANA, BEN], "deposit": "1800"}
    with Installation(tmp_path, server, desk, {"envelopes": ENVELOPES}) as installation:
        yield installation


def text_of(stored):
    return stored.message.get_body(("plain",)).get_content()


def test_a_property_desk_answers_a_lead_and_stays_out_of_a_thread_in_sent(server, tmp_path):
    desk = {"kind": "property", "address": DESK, "escalate_to": BEN, "team_monitored": True}
    with Installation(tmp_path, server, desk, {"units": RECORDS["units"]}) as steward:
        steward.start()
        asking = "Is the two bedroom still available?"
        server.submit(letter(asking, subject="Flat", Message_ID="<lead@home.test>"))
        (answer,) = server.wait_for_mails(ANA, 1)
        assert "$1,690.00" in text_of(answer)
        steward.wait_until_idle(mails=1)
        (copy,) = server.mails(DESK, "Sent")
        assert copy.message["Message-ID"] == answer.message["Message-ID"]

        thread = {"subject": "Re: Flat", "In_Reply_To": "<lead@home.test>"}
        with server.client() as client:
            client.append("Sent", letter("I'll come at 3.", sender=DESK, to=ANA, **thread))
        server.submit(letter("Is the studio available too?", **thread))
        steward.wait_until_idle(mails=2)
        assert "left to them" in steward.rows("mail")[-1]["reason"]
        assert len(server.mails(ANA)) == 1
        assert "Traceback" not in steward.log


def test_a_mailed_file_is_loaded_and_the_question_beside_it_is_then_answered(server, steward):
    mail = message_from_bytes(letter("How much is left in Dining?"), policy=policy.SMTP)
    mail.add_attachment(b"envelope,balance\nDining,77\n", "text", "csv", filename="new.csv")
    steward.start()
    server.submit(mail.as_bytes())
    texts = "".join(map(text_of, server.wait_for_mails(ANA, 2)))
    assert ("1 updated" in texts, "$77.00" in texts) == (True, True)
    assert "Traceback" not in steward.log


def test_the_whole_exchange_with_a_kill_between_the_offer_and_its_approval(server, steward):
    server.deliver(letter("ping"))
    steward.start()
    server.submit(letter("Groceries came up $80 short", Message_ID="<ask@home.test>"))
    (offer,) = server.wait_for_mails(ANA, 1)
    assert offer.message["In-Reply-To"] == "<ask@home.test>"
    assert "Mortgage" not in text_of(offer)
    steward.wait_until_idle(mails=1)
    steward.stop(signal.SIGKILL)

    words = re.search(r"APPLY A \w+", text_of(offer))[0]
    approval = letter(words, In_Reply_To=offer.message["Message-ID"])
    server.submit(approval)
    steward.start()
    assert "Groceries $0.00, Dining $270.00" in text_of(server.wait_for_mails(ANA, 2)[1])
    server.submit(approval)
    server.submit(letter(words, sender=BEN), user=BEN)
    assert "was applied" in text_of(server.wait_for_mails(BEN, 1)[0])
    steward.wait_until_idle(mails=3)
    assert steward.stop() == 0

    balances = {row["name"]: row["balance"] for row in steward.rows("envelopes")}
    assert (balances["Groceries"], balances["Dining"]) == ("0.00", "270.00")
    delivered = [mail.message["Message-ID"] for who in (ANA, BEN) for mail in server.mails(who)]
    assert len(delivered) == 3
    assert sorted(m.message["Message-ID"] for m in server.mails(DESK, "Sent")) == sorted(delivered)
    assert [mail.flags for mail in server.mails(DESK)] == [frozenset()] * 5
    assert steward.query("SELECT 1 FROM workflow_status WHERE name = 'carry_out_effect'")
    assert "Groceries" not in steward.log
    assert "Traceback" not in steward.log


def test_a_rebuilt_mailbox_has_its_new_letter_handled_and_no_old_one_again(server, steward):
    before_us, answered = letter("help"), letter("scan", Message_ID=None)
    server.deliver(before_us)
    steward.start()
    server.deliver(answered)
    server.wait_for_mails(ANA, 1)
    steward.wait_until_idle(mails=1)
    old = [mail.raw for mail in server.mails(DESK)]
    server.rebuild([server.habits.stamp(letter("ping"), "pass"), *old])
    server.deliver(letter("how much is in Dining?"))
    steward.wait_until_idle(mails=3)
    assert [row["intent"] for row in steward.rows("mail")] == ["scan", "test", "balance"]
    assert len(server.mails(ANA)) == 3


def test_mail_that_was_read_or_follows_a_broken_one_is_still_handled(server, steward):
    steward.start()
    assert steward.stop() == 0
    server.deliver(b"From: <<<\r\nSubject: =?x?\r\n\r\n\xff\xfe", verdict=None)
    server.deliver(letter("ping"))
    with server.client() as client:
        client.select_folder("INBOX")
        client.add_flags(client.search()[-1:], [r"\Seen"])
    steward.start()
    assert "Steward is here" in text_of(server.wait_for_mails(ANA, 1)[0])
    assert len(steward.rows("set-aside")) == 1
    assert "was set aside" in steward.log
    assert [mail.flags for mail in server.mails(DESK)] == [frozenset(), {r"\Seen"}]


def test_one_service_to_a_home_with_commands_beside_it_and_an_off_switch(server, steward):
    steward.start()
    assert "Another Steward is running" in steward.command("run", exits=2)
    (steward.path / "ping.eml").write_bytes(server.habits.stamp(letter("ping"), "pass"))
    outcome = json.loads(steward.command("receive", "home", steward.path / "ping.eml", "--json"))
    assert [mail["status"] for mail in outcome["mails"]] == ["sent"]
    steward.configure(mode="shadow")
    eventually(lambda: "home (shadow)" in steward.log)
    server.deliver(letter("scan"))
    steward.wait_until_idle(mails=2)
    assert [row["status"] for row in steward.rows("outbox")] == ["sent", "shadow"]
    assert len(server.mails(ANA)) == len(server.mails(DESK, "Sent")) == 1
