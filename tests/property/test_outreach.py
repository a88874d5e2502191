from datetime import date, timedelta

import pytest

from steward.desks.property.outreach.messages import last_due
from tests.office import COLM, IVY, NELL, OTTO, RECORDS, RENA, TOMAS, WEI, one, to

NOTICE = "Steward, tell all residents: the water is off Thursday from 9 to noon."
HEADER = "unit,name,email,rent,lease_start,lease_end,building\n"


def agreed(office, order):
    """The read-back, and what a yes to it sends to people outside the team."""
    read_back = office.ask(RENA, order)
    sent = office.send(RENA, "YES", answering=read_back)
    return read_back, [mail for mail in sent if mail.to != [RENA]]


def outward(mails):
    return [mail for mail in mails if not {RENA, COLM} & set(mail.to)]


def in_the_next_days(office, days):
    return outward([mail for _ in range(days * 4) for mail in office.wait(hours=6)])


def test_a_notice_goes_once_to_each_resident_who_was_read_back(office):
    office.load(
        "tenants",
        RECORDS["tenants"]
        + "3A,Una Future,una@tenants.example,1690,2026-03-20,2027-03-19\n"
        + "2D,Old Timer,old@tenants.example,1400,2024-06-01,2025-05-31\n"
        + "3B,No Mail,,980,2025-06-01,2026-05-31\n",
    )
    read_back, sent = agreed(office, NOTICE)
    assert all(words in read_back.text for words in (IVY, TOMAS, WEI, "no address for 3B"))
    assert sorted(mail.to for mail in sent) == [[IVY], [TOMAS], [WEI]]
    assert "Rena writes:\n    The water is off Thursday from 9 to noon." in sent[0].text
    assert office.send(COLM, "yes", answering=read_back) == []


@pytest.mark.parametrize("answer", ["no", "yes, but not to 2D", "Sounds about right to me 🙄"])
def test_without_a_plain_yes_nothing_goes_out(office, answer):
    read_back = office.ask(RENA, NOTICE)
    assert outward(office.send(RENA, answer, answering=read_back)) == []
    assert in_the_next_days(office, 1) == []


def test_a_notice_can_be_for_one_building_and_an_unknown_one_is_refused(office):
    rows = f"1C,Ivy Okafor,{IVY},1,,,Elm House\n2D,Tomas Reyes,{TOMAS},1,,,Oak House\n"
    office.load("tenants", HEADER + rows)
    assert one(agreed(office, "Steward, tell all residents of Elm: no lift today.")[1]).to == [IVY]
    for who in ("everyone in Pine", "all residents on floor 2", "all vendors"):
        assert "sent nothing" in office.ask(RENA, f"Steward, tell {who}: no lift today.").text


def test_a_large_notice_waits_for_the_morning_and_keeps_to_the_limits(office):
    office.restart(outreach_cap=30)
    rows = (f"{n}A,Kim Lee,kim{n}@tenants.example,1,,,\n" for n in range(100, 145))
    office.load("tenants", HEADER + "".join(rows))
    office.now = office.now.replace(hour=22, minute=0)
    read_back, sent = agreed(office, NOTICE)
    office.now = office.now.replace(minute=0) + timedelta(hours=9)
    waves = [outward(office.wait(**span)) for span in ({"hours": 1}, {"minutes": 1}, {"hours": 9})]
    assert (sent, [len(wave) for wave in waves]) == ([], [20, 10, 0])
    assert "This was written on Monday" in waves[0][0].text

    assert "will not get it" in office.ask(RENA, "no", answering=read_back).text
    assert in_the_next_days(office, 2) == []


def test_a_yes_to_a_notice_is_its_approval_in_review(office):
    office.restart(mode="review")
    assert len(agreed(office, NOTICE)[1]) == 3


def test_nothing_is_sent_until_its_kind_is_turned_on(office):
    office.restart(collections={"due_day": 1})
    office.ask(NELL, "What apartments are available?", "Hi")
    assert in_the_next_days(office, 4) == []


def test_renewal_offers_go_once_and_a_choice_in_reply_is_read_back(office):
    read_back, sent = agreed(office, "Steward, turn on renewal offers")
    offer = one(sent)  # Tomas has signed, and Wei's lease is far from its end.
    assert (offer.to, "$1,245.00" in offer.text, "$1,245.00" in read_back.text) == (
        [IVY],
        True,
        True,
    )
    assert in_the_next_days(office, 2) == []
    assert "Reply YES" in office.ask(IVY, "I'll take the 12 months.", answering=offer).text


def test_a_fresh_balance_is_recalled_once_a_month_and_a_stale_one_never(office):
    assert "collections.due_day" in office.ask(RENA, "Steward, turn on balance reminders").text
    office.restart(collections={"due_day": 1, "how_to_pay": "At the portal."})
    reminder = one(agreed(office, "Steward, turn on balance reminders")[1])
    assert reminder.to == [TOMAS]
    assert all(words in reminder.text for words in ("$418.25", "At the portal.", "STOP"))
    assert outward(office.wait(days=2) + office.wait(days=30)) == []
    office.load("balances", RECORDS["balances"])
    assert one(in_the_next_days(office, 2)).to == [TOMAS]


@pytest.mark.parametrize(
    "words", ["That late fee is wrong and I dispute it.", "My lawyer will be in touch about this."]
)
def test_a_dispute_or_a_legal_matter_spares_the_whole_home(office, words):
    partner = "sam@tenants.example"
    office.load("tenants", RECORDS["tenants"] + f"2D,Sam Reyes,{partner},1540,2025-06-01,\n")
    office.restart(collections={"due_day": 1})
    for question in to(RENA, office.send(partner, words, "Account")):
        office.send(RENA, "handled", answering=question)
    assert agreed(office, "Steward, turn on balance reminders")[1] == []


def test_a_quiet_lead_gets_one_follow_up_and_a_booked_one_a_reminder(office):
    office.ask(NELL, "What apartments are available?", "Hi")
    office.send(OTTO, "Can I see the 2 bedroom on Thursday at 2?", "Tour")
    for kind in ("lead follow-ups", "tour reminders"):
        assert agreed(office, f"Steward, turn on {kind}")[1] == []
    office.ask(RENA, "Steward, 3B is let")
    reminder, follow_up = in_the_next_days(office, 8)
    assert (reminder.to, follow_up.to) == ([OTTO], [NELL])
    assert "tomorrow, Thursday, March 5 at 2:00 pm" in reminder.text
    assert ("3A" in follow_up.text, "3B" in follow_up.text) == (True, False)


def test_stop_ends_all_but_notices_and_staff_can_do_the_same(office):
    office.restart(collections={"due_day": 1})
    offer = one(agreed(office, "Steward, turn on renewal offers")[1])
    assert office.send(IVY, "STOP", answering=offer) == []
    assert TOMAS in office.ask(RENA, "Steward, no reminders for 2D").text
    office.load("balances", "unit,balance\n1C,50\n2D,60\n5E,70\n")
    assert one(agreed(office, "Steward, turn on balance reminders")[1]).to == [WEI]
    assert len(agreed(office, NOTICE)[1]) == 3


def test_what_is_turned_off_sends_no_more(office):
    office.send(OTTO, "Can I see the 2 bedroom on Thursday at 2?", "Tour")
    agreed(office, "Steward, turn on tour reminders")
    assert "are off" in office.ask(COLM, "Steward, turn off tour reminders").text
    assert in_the_next_days(office, 3) == []


@pytest.mark.parametrize(
    ("due_day", "today", "due"),
    [(1, "03-02", "03-01"), (1, "03-01", "02-01"), (31, "03-05", "02-28"), (15, "03-14", "02-15")],
)
def test_the_last_due_day(due_day, today, due):
    assert last_due(due_day, date.fromisoformat(f"2026-{today}")).isoformat() == f"2026-{due}"
