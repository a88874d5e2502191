"""What is heard in the junk folder, and what is left there."""

import pytest

from steward.runtime import work
from steward.runtime.intake import take
from tests.household import NOOR
from tests.installation import Installation
from tests.office import IVY, NELL, PLUMBER, RECORDS, RENA, TOMAS, one, to
from tests.servers.mail import ANA, BEN, DESK, MailServer, eventually, letter

GAS, LEAD = "I smell gas in the kitchen.", "Is the two bedroom still available?"
JUNK = "namespace inbox {\n mailbox Unwanted {\n auto = subscribe\n special_use = \\Junk\n }\n}"


def in_junk(stage, mail):
    raw = mail if isinstance(mail, bytes) else mail.as_bytes()
    stage.outcome = work.finish(stage.home, take(stage.home, stage.hosted, raw, in_junk=True))
    return stage.collect()


@pytest.mark.parametrize(("sender", "forged"), [(IVY, False), (IVY, True), (NELL, True)])
def test_danger_is_heard_from_anybody(office, sender, forged):
    mails = in_junk(office, office.write(sender, GAS, forged=forged))
    assert "911" in one(to(sender, mails)).text
    assert one(to(RENA, mails)).subject.startswith("EMERGENCY")


def test_a_verified_tenant_is_answered(office):
    assert "$418.25" in one(in_junk(office, office.write(TOMAS, "What is my balance?"))).text


@pytest.mark.parametrize(
    ("sender", "text", "forged"),
    [
        (NELL, LEAD, False),
        (TOMAS, "The kitchen sink is clogged.", True),
        (RENA, "Steward, list the open work orders.", True),
        (PLUMBER, "Can you confirm our bank details?", True),
    ],
)
def test_nothing_else_is_answered(unwatched, sender, text, forged):
    assert in_junk(unwatched, unwatched.write(sender, text, forged=forged)) == []
    assert unwatched.outcome.intent == "junk-folder"
    assert unwatched.rows("work-orders") == unwatched.rows("escalations") == []
    unwatched.assert_nothing_was_dropped()


def test_broken_junk_alerts_nobody(office):
    assert in_junk(office, b"From: <<<\r\nSubject: =?x?\r\n\r\n\xff") == []
    assert office.outcome.intent == "set_aside"


def test_a_reply_to_our_mail_is_heard_without_proof(office):
    answer = office.ask(NELL, LEAD)
    reply = office.write(NELL, "Can I tour it Thursday at 2pm?", answering=answer, forged=True)
    assert to(NELL, in_junk(office, reply))


def test_a_budget_desk_hears_only_its_verified_owners(home):
    assert in_junk(home, home.write(NOOR, "ping", forged=True)) == []
    assert in_junk(home, home.write("x@elsewhere.example", GAS)) == []
    assert one(in_junk(home, home.write(NOOR, "scan"))).to == [NOOR]


def test_on_dovecot_from_junk_to_the_inbox(tmp_path, monkeypatch):
    monkeypatch.setenv(MailServer.PASSWORD_ENV, MailServer.PASSWORD)
    desk = {"kind": "property", "address": DESK, "escalate_to": BEN, "digest": False}
    with (
        MailServer(dovecot_config=JUNK) as server,
        Installation(tmp_path, server, desk, {"units": RECORDS["units"]}) as steward,
        server.client() as provider,
    ):

        def file_as_junk(text, sender):
            provider.append("Unwanted", server.habits.stamp(letter(text, sender=sender), "pass"))

        def written_to():
            return sorted(mail.recipients[0] for mail in server.smtp.accepted)

        file_as_junk(LEAD, "early@renters.test")
        steward.start()
        file_as_junk(LEAD, "late@renters.test")
        file_as_junk(GAS, ANA)
        steward.wait_until_idle(mails=2)
        assert written_to() == [ANA, BEN]
        assert b"911" in server.mails(ANA)[0].raw
        assert [mail.flags for mail in server.mails(DESK, "Unwanted")] == [frozenset()] * 3

        provider.select_folder("Unwanted")
        provider.move(provider.search()[::-1], "INBOX")
        eventually(lambda: len(written_to()) >= 4)
        server.deliver(letter(LEAD, sender="last@renters.test"))
        steward.wait_until_idle(mails=4)
        leads = [f"{name}@renters.test" for name in ("early", "last", "late")]
        assert written_to() == [ANA, BEN, *leads]
        assert "Traceback" not in steward.log
