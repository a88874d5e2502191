"""`steward run` on real Dovecot, and then a replay of the very Maildir that it read."""

import time
from email.utils import formatdate

from steward.golden.history import ArchiveReplay
from steward.golden.reports import without_tokens
from steward.runtime.home import Home
from steward.runtime.intake import IntakeResult
from steward.runtime.outcomes import outcome_of
from tests import office
from tests.installation import Installation
from tests.servers.mail import ANA, BEN, DESK, MailServer, letter

TENANT, RENTER, PLUMBER = office.TOMAS, office.NELL, office.PLUMBER
MAILS = [
    (RENTER, "Flat", "Is the two bedroom still available, and do you allow pets?", "pass"),
    (TENANT, "Sink", "My kitchen sink is leaking.", "pass"),
    (TENANT, "Re: Sink", "Any news on the sink?", "pass"),
    (TENANT, "Account", "How much do I owe?", "pass"),
    (TENANT, "My account", "What is my balance?", "fail"),
    (PLUMBER, "Invoice 4471", "Invoice 4471 for $180 is attached.", "pass"),
    ("no-reply@bank.example", "Statement", "Your statement is ready.", "pass"),
    (BEN, "Lunch", "Ana, shall we have lunch?", "pass"),
    (office.IVY, "Gas", "I smell gas in the hallway!", "pass"),
]


def gist(outcome):
    mails = sorted((mail.to, without_tokens(mail.subject)) for mail in outcome.mails)
    to_outsiders = [mail.text for mail in outcome.mails if mail.to[0] in (TENANT, RENTER)]
    return (
        outcome.intent,
        outcome.reason,
        outcome.urgency,
        mails,
        list(map(without_tokens, to_outsiders)),
    )


def test_replay_and_the_service_give_the_same_outcomes(tmp_path, monkeypatch):
    desk = office.SETTINGS | {"address": DESK, "team": [ANA, BEN], "escalate_to": ANA}
    with MailServer() as server:
        monkeypatch.setenv(server.PASSWORD_ENV, server.PASSWORD)
        with Installation(tmp_path, server, desk, office.RECORDS) as steward:
            steward.start()
            for count, (sender, subject, text, verdict) in enumerate(MAILS, 1):
                date = formatdate(time.time() + count)
                server.deliver(
                    letter(text, sender=sender, subject=subject, Date=date), verdict=verdict
                )
                steward.wait_until_idle(mails=count)
        with Home(tmp_path) as home:
            served = [outcome_of(home, IntakeResult(n, True)) for n in range(1, len(MAILS) + 1)]
            replay = ArchiveReplay(home, "home", server.dovecot.maildir(DESK))
            replayed = [one.outcome for one in replay if one.prepared.identity.sender != DESK]
    assert list(map(gist, replayed)) == list(map(gist, served))
    assert [one.intent for one in served[:4]] == ["lead", "maintenance", "maintenance", "balance"]
    assert {mail.status for one in served for mail in one.mails} == {"sent"}
