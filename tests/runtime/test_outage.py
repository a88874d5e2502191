"""`steward run` comes back after a week, and real Dovecot says when each mail arrived."""

from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from tests.household import ENVELOPES
from tests.installation import Installation
from tests.servers.mail import ANA, BEN, DESK, MailServer, letter


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("TZ", "Asia/Tokyo")  # The machine's own zone must not matter.
    with MailServer() as server:
        monkeypatch.setenv(server.PASSWORD_ENV, server.PASSWORD)
        yield server


def after_an_outage(steward, server, *texts):
    """When they arrived. Their Date is of today, so only the server knows that they are old."""
    steward.start()
    steward.stop()
    now = datetime.now(UTC).replace(microsecond=0)
    then = now - timedelta(days=7, minutes=1)
    with server.client() as client:
        for text in texts:
            raw = letter(text, subject="", Date=format_datetime(now))
            client.append("INBOX", server.habits.stamp(raw, "pass"), msg_time=then)
    steward.start()
    steward.wait_until_idle(mails=len(texts))
    assert {datetime.fromisoformat(row["arrived"]) for row in steward.rows("mail")} == {then}
    return then


def told(server, user):
    return " ".join(one.message.get_body(("plain",)).get_content() for one in server.mails(user))


def test_a_property_desk_knows_how_old_its_mail_is(server, tmp_path):
    desk = {"kind": "property", "address": DESK, "escalate_to": BEN}
    tenants = f"unit,name,email\n1C,Ana Ruiz,{ANA}\n"
    with Installation(tmp_path, server, desk, {"tenants": tenants}) as steward:
        then = after_an_outage(steward, server, "This is my notice to vacate.", "I smell gas")
        assert f"as received on {then:%B} {then.day}, {then.year}" in told(server, ANA)
        assert "This report is 7 days old." in told(server, BEN)


def test_a_budget_desk_dates_a_receipt_by_its_arrival(server, tmp_path):
    desk = {"kind": "budget", "address": DESK, "owners": [ANA, BEN]}
    receipt = (
        "---------- Forwarded message ---------\nFrom: Alder Depot <till@alder.example>\n"
        "Subject: Your receipt\n\nThank you for your order.\nHinges    $19.99\nOrder Total: $19.99"
    )
    with Installation(tmp_path, server, desk, {"envelopes": ENVELOPES}) as steward:
        then = after_an_outage(steward, server, receipt)
        assert f"{then:%b} {then.day}" in told(server, ANA)
