import pytest

from steward.runtime import work
from steward.runtime.history import find_mails
from tests.household import ADDRESS, ELI, NOOR, approval, one


def test_a_stranger_gets_nothing_and_the_reason_is_kept(home):
    headers = {"From": f'"{NOOR}" <eve@elsewhere.example>', "Reply-To": NOOR}
    assert home.send("eve@elsewhere.example", "scan", headers=headers) == []
    assert [(row["intent"], bool(row["reason"])) for row in home.rows("mail")] == [
        ("stranger", True)
    ]


def test_figures_go_to_owners_alone(home):
    others = {"Cc": f"dad@elsewhere.example, {ELI}", "Reply-To": "eve@elsewhere.example"}
    assert home.ask("scan", headers=others).to == [NOOR, ELI]


def test_an_owner_may_have_several_addresses(home):
    home.restart(owners=[[NOOR, "noor@work.example"], ELI])
    offer = home.ask("Groceries is short")
    assert home.ask(approval(offer), offer, "noor@work.example").to == ["noor@work.example"]


def test_an_out_of_office_is_not_answered_and_confirms_nothing(home):
    before, offer = home.balances(), home.ask("Groceries is short")
    away = {"Auto-Submitted": "auto-replied"}
    for words in ("Yes, I'm away until Monday", approval(offer)):
        assert home.send(ELI, words, answering=offer, headers=away) == []
        assert home.outcome.intent == "automated"
    assert home.balances() == before


def test_a_no_reply_sender_gets_silence_and_no_desk_reads_it(home, monkeypatch):
    monkeypatch.delattr(type(home.hosted.desk), "decide")
    assert home.send("no-reply@bank.example", "Questions?") == []
    assert home.outcome.intent == "automated"


def test_a_forged_owner_is_held_and_reported_once(home):
    before, offer = home.balances(), home.ask("Groceries is short")
    report = one(home.send(ELI, approval(offer), "secret words", answering=offer, forged=True))
    assert report.to == [NOOR, ELI]
    assert "could not be verified" in report.text
    assert "APPLY" not in report.text
    assert home.send(ELI, "YES", forged=True) == []
    assert len(home.rows("held")) == 2
    assert home.balances() == before


def test_held_mail_is_handled_once_its_server_is_believed(home):
    mail = home.write(NOOR, "ping")
    mailbox = {"kind": "folder", "path": "sent"}
    home.restart(mailbox=mailbox | {"authserv_id": "wrong.example"})
    assert home.deliver(mail).intent == "unverified"
    home.restart(mailbox=mailbox | {"authserv_id": "mx.home.example"})
    assert work.retry(home.home, find_mails(home.home, mail["Message-ID"])[0]).intent == "test"
    assert home.rows("held") == []


def test_a_forged_copy_does_not_shut_out_the_real_mail(home):
    same = {"Message-ID": "<one@home.example>"}
    home.send(NOOR, "ping", headers=same, forged=True)
    assert "Steward is here" in home.ask("ping", headers=same).text


def test_steward_never_answers_itself_even_from_an_owners_address(home):
    home.restart(owners=[ADDRESS])
    ours = home.ask("help", sender=ADDRESS).message
    del ours["Auto-Submitted"], ours["X-Auto-Response-Suppress"]
    ours.replace_header("Message-ID", "<rewritten@provider.example>")
    ours["Authentication-Results"] = "mx.home.example; dmarc=pass header.from=home.example"
    assert home.deliver(ours).reason == "It is Steward's own mail."
    assert home.collect() == []


def test_a_robot_without_headers_is_stopped_by_the_cap_with_one_alert(home):
    replies, last = 0, home.ask("ping")
    while not (last := home.ask(f"<other> Case {replies} opened", last)).subject.startswith(
        "I stopped"
    ):
        replies += 1
        assert replies < 100
    assert replies + 1 == 50
    assert home.send(NOOR, "Case opened", answering=last) == []
    assert home.outcome.intent == "capped"
    assert "Steward is here" in home.ask("ping", sender=ELI).text
    home.wait(days=1)
    assert "Steward is here" in home.ask("ping").text


@pytest.mark.parametrize(("groups", "replies"), [([], 0), (["money@groups.example"], 1)])
def test_a_desk_can_exempt_its_own_group(home, groups, replies):
    home.restart(groups=groups)
    stamps = {
        "To": "money@groups.example",
        "List-Id": "<money.groups.example>",
        "List-Post": "<mailto:money@groups.example>",
        "Precedence": "list",
    }
    assert len(home.send(NOOR, "ping", headers=stamps)) == replies
    assert home.send(NOOR, "ping", headers=stamps | {"Auto-Submitted": "auto-replied"}) == []


def test_a_bounce_is_not_answered_and_marks_our_mail_undelivered(home):
    ours = home.ask("scan").message
    bounce = f"""\
From: MAILER-DAEMON@mx.home.example
To: {ADDRESS}
Subject: Undelivered Mail Returned to Sender
Message-ID: <bounce@mx.home.example>
Content-Type: multipart/report; report-type=delivery-status; boundary=b

--b

The mailbox is full.
--b
Content-Type: message/delivery-status

Reporting-MTA: dns; mx.home.example

Final-Recipient: rfc822; {NOOR}
Action: failed
Status: 5.2.2

--b
Content-Type: text/rfc822-headers

Message-ID: {ours["Message-ID"]}

--b--
"""
    assert work.receive(home.home, home.hosted, bounce.encode()).intent == "automated"
    told = one(home.collect())
    assert told.to == [ELI]
    assert f"did not reach {NOOR}" in told.text
    assert [row["status"] for row in home.rows("outbox")] == ["undelivered", "sent"]
