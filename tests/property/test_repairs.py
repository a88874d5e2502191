"""A repair, from its report to its close."""

import pytest

from steward.core.errors import Refused, TryLater
from steward.store import records
from tests.office import COLM, HEATING, IVY, NELL, PLUMBER, RENA, TOMAS, WEI, one, to

CLOG = "The kitchen sink is clogged and won't drain."
PHOTO = b"\xff\xd8\xff\xe0 a photo"


@pytest.fixture
def report(office):
    """The mail to the vendor, and the one to the resident."""
    return office.send(TOMAS, CLOG, "Sink")


def failing_for(office, monkeypatch, address, error):
    send = office.hosted.mailbox.send

    def refuse(raw, recipients, about_to_send):
        if address in recipients:
            raise error
        return send(raw, recipients, about_to_send)

    monkeypatch.setattr(office.hosted.mailbox, "send", refuse)


def test_the_vendor_is_mailed_first_and_then_the_resident_is_told(office):
    mail = office.write(TOMAS, f"{CLOG} You can let yourself in if I'm out.", "Sink")
    mail.add_attachment(PHOTO, "image", "jpeg", filename="sink.jpg")
    dispatch, told = office.post_mail(mail)
    assert (dispatch.to, told.to) == ([PLUMBER], [TOMAS])
    assert "2D" in dispatch.text
    assert "gives permission to enter" in dispatch.text
    assert TOMAS not in dispatch.message.as_string()
    assert [part.get_content() for part in dispatch.message.iter_attachments()] == [PHOTO]
    assert "WO-1001" in told.text
    assert "sent WO-1001 to Pipeworks" in told.text
    (order,) = office.rows("work-orders")
    expected = {"unit": "2D", "trade": "plumbing", "urgency": "routine", "photos": ["sink.jpg"]}
    assert order | expected | {"may_enter": True} == order


def test_a_plain_answer_gives_permission_to_enter_and_the_vendor_hears_of_it(office, report):
    assert office.send(TOMAS, "ok thanks", answering=report[1]) == []
    assert office.rows("work-orders")[0]["may_enter"] is None
    mails = office.send(TOMAS, "Yes, that's fine", answering=report[1])
    assert "gives permission to enter" in one(to(PLUMBER, mails)).text
    assert office.rows("work-orders")[0]["may_enter"] is True


def test_a_vendors_date_reaches_the_resident_and_its_price_only_the_team(office, report):
    words = "We can come Thursday at 9am. It'll be $340, and it's the tenant's fault."
    mails = office.send(PLUMBER, words, answering=report[0])
    told = one(to(TOMAS, mails))
    assert "Thursday, March 5" in told.text
    assert "$340" not in told.message.as_string()
    assert "fault" not in told.message.as_string()
    asked = one(to(RENA, mails))
    assert "$340" in asked.text
    assert "Thursday, March 5" in office.ask(TOMAS, "Any news?", answering=report[1]).text
    assert one(office.send(RENA, "Go ahead at that price.", answering=asked)).to == [PLUMBER]


def test_a_forged_vendor_mail_tells_the_resident_nothing(office, report):
    mails = office.send(PLUMBER, "All done, job complete.", answering=report[0], forged=True)
    assert one(mails).to == [RENA]
    assert office.rows("work-orders")[0]["status"] == "open"


def test_the_vendor_closes_it_and_a_relapse_is_a_new_order(office, report):
    closed = one(office.send(PLUMBER, "Job is done, line cleared.", answering=report[0]))
    assert closed.to == [TOMAS]
    assert "line cleared" not in closed.text
    assert office.rows("work-orders")[0]["status"] == "closed"
    assert office.send(TOMAS, "Thank you!", answering=closed) == []
    mails = office.send(TOMAS, "It's still not fixed.", answering=closed)
    assert CLOG in one(to(PLUMBER, mails)).text
    assert "WO-1002" in one(to(TOMAS, mails)).text


def test_a_resident_who_has_mended_it_calls_the_vendor_off(office, report):
    mails = office.send(TOMAS, "I fixed it myself, no need to send anyone.", answering=report[1])
    assert "no further visit" in one(to(PLUMBER, mails)).text
    assert office.rows("work-orders")[0]["status"] == "closed"


def test_a_repeat_joins_the_open_order_and_another_fault_does_not(office, report, also_read):
    assert "WO-1001" in office.ask(TOMAS, "Kitchen sink still won't drain, any news?", "Hi").text
    another = also_read("<fault plumbing> Also, the [toilet|thing] keeps running.")
    mails = office.send(TOMAS, another, answering=report[1])
    assert "WO-1002" in one(to(TOMAS, mails)).text
    assert len(office.rows("work-orders")) == 2


def test_two_tenants_with_one_subject_have_two_matters(office):
    for tenant in (TOMAS, IVY):
        office.send(tenant, "The bathroom tap is leaking.", "Re: Leak")
    assert [order["unit"] for order in office.rows("work-orders")] == ["2D", "1C"]


def test_nobody_else_is_told_of_an_order(office, report):
    for other in (IVY, NELL):
        mails = office.send(other, "Any news on the repair WO-1001?", "Repair")
        assert not [mail for mail in to(other, mails) if "Pipeworks" in mail.text]


@pytest.mark.parametrize(
    ("sender", "text", "forged"),
    [
        (TOMAS, CLOG, True),
        (NELL, f"I'm staying in 2D. {CLOG}", False),
        (TOMAS, "The dishwasher is broken and won't start.", False),
    ],
    ids=["forged", "stranger", "no vendor"],
)
def test_without_a_dispatch_it_is_logged_and_escalated(office, sender, text, forged):
    asked, told = office.send(sender, text, "Help", forged=forged)
    assert (asked.to, told.to) == ([RENA], [sender])
    assert "WO-1001" in told.text
    assert "No contractor has WO-1001 yet" in told.text
    assert office.statuses() == ["open"]


@pytest.mark.parametrize("order", ["dispatch", "Send the plumber.", "Call Pipeworks"])
def test_the_owner_dispatches_what_was_held(office, order):
    asked, _ = office.send(NELL, f"I'm staying in 2D. {CLOG}", "Help")
    mails = office.send(RENA, order, answering=asked)
    assert [mail.to for mail in mails] == [[PLUMBER], [RENA], [NELL]]
    assert office.statuses() == ["closed"]


def test_two_held_orders_from_one_mail_are_settled_apart(office):
    mails = office.send(NELL, f"I'm in 2D. {CLOG} The air conditioner rattles loudly too.")
    first, _ = to(RENA, mails)
    office.send(RENA, "dispatch", answering=first)
    assert office.statuses() == ["closed", "open"]


def test_the_tenants_own_report_sends_the_vendor_that_a_forged_one_did_not(office):
    office.send(TOMAS, f"{CLOG} Let yourself in.", forged=True)
    dispatch = one(to(PLUMBER, office.send(TOMAS, CLOG)))
    assert "has not given permission" in dispatch.text
    assert "Let yourself in" not in dispatch.text
    assert len(office.rows("work-orders")) == 1


def test_dispatches_stop_at_the_daily_cap_and_resume_next_day(office):
    office.restart(dispatch_cap=1)
    assert to(PLUMBER, office.send(TOMAS, CLOG))
    assert "cap" in one(to(RENA, office.send(IVY, CLOG))).text
    office.wait(hours=20)
    assert to(PLUMBER, office.send(WEI, CLOG))


def test_a_vendor_who_gives_no_date_in_time_is_escalated_once(office, report):
    assert office.send(PLUMBER, "Got it, thanks.", answering=report[0]) == []
    assert office.wait(hours=23) == []
    assert "Pipeworks has not given a date" in one(office.wait(hours=2)).text
    office.send(PLUMBER, "We'll be there Friday at 10am.", answering=report[0])
    assert office.statuses() == ["closed"]


def test_a_vendor_who_declines_is_escalated(office, report):
    mails = office.send(PLUMBER, "Sorry, we can't take this job.", answering=report[0])
    assert "declined" in one(mails).text
    assert "Pipeworks" not in office.ask(TOMAS, "Any update?", answering=report[1]).text


def test_a_refused_dispatch_is_not_claimed(office, monkeypatch):
    failing_for(office, monkeypatch, PLUMBER, Refused("550 no such user"))
    told = one(to(TOMAS, office.send(TOMAS, CLOG)))
    assert "Pipeworks" not in told.text
    assert "WO-1001" in told.text
    assert office.statuses() == ["open"]


def test_a_stalled_dispatch_is_not_claimed_until_it_leaves(office, monkeypatch):
    failing_for(office, monkeypatch, PLUMBER, TryLater("451 try later"))
    assert office.send(TOMAS, CLOG) == []
    assert "Pipeworks" not in one(to(TOMAS, office.wait(minutes=8))).text
    monkeypatch.undo()
    assert "WO-1001 (plumbing, 2D) to Pipeworks" in one(to(TOMAS, office.wait(minutes=16))).text
    assert office.statuses() == ["closed"]


def test_a_failed_write_of_the_order_never_says_logged(office, monkeypatch):
    monkeypatch.setattr(records, "keep", lambda *_: 1 / 0)
    assert office.deliver(office.write(TOMAS, CLOG)).intent == "set_aside"
    assert one(office.collect()).to == [RENA]


def test_an_urgent_fault_gets_the_phone_an_order_and_a_page(office):
    mails = office.send(WEI, "We have no heat at all and it's freezing in here.", "Heat")
    assert office.outcome.urgency == "urgent"
    assert "555-0142" in one(to(WEI, mails)).text
    assert one(to(HEATING, mails)).subject.startswith("URGENT")
    page = one(to(RENA, mails))
    assert one(office.wait(minutes=15)).to == [RENA]
    assert office.send(COLM, "On it", answering=page) == []
    assert office.wait(minutes=30) == []


def test_the_tiers_are_settings(office):
    office.restart(urgent=["pests"])
    office.send(WEI, "There are cockroaches all over the kitchen.")
    assert office.outcome.urgency == "urgent"


def test_two_requests_get_one_reply_and_the_vendor_sees_only_its_own(office):
    mails = office.send(TOMAS, f"{CLOG} Also, what is my current balance?")
    told = one(to(TOMAS, mails))
    assert "WO-1001" in told.text
    assert "$418.25" in told.text
    assert "balance" not in one(to(PLUMBER, mails)).text


@pytest.mark.parametrize(
    "words",
    [
        "Please cancel Wednesday, I'm not home. Can they come Friday?",
        "The faucet works fine now but water still pools under the cabinet",
        "Never mind about the entry, just fix it",
        "Never mind what I said about the cat, she'll be at my mom's",
    ],
)
def test_words_that_only_sound_like_an_end_close_nothing(office, report, words):
    assert office.send(TOMAS, words, answering=report[1])
    assert office.rows("work-orders")[0]["status"] == "open"


def test_news_that_the_status_does_not_answer_reaches_a_person_with_the_order(office, report):
    asked = one(to(RENA, office.send(TOMAS, "It's getting much worse", answering=report[1])))
    assert "It went to Pipeworks" in asked.text


def test_a_parts_date_is_no_visit_and_a_withdrawn_visit_is_off(office, report):
    words = "Part is on order, should arrive Thursday. Will schedule after that."
    assert to(TOMAS, office.send(PLUMBER, words, answering=report[0])) == []
    office.send(PLUMBER, "We'll come Wednesday at 9am.", answering=report[0])
    words = "Sorry, can't make Wednesday after all. Will call to reschedule."
    assert "is off" in one(to(TOMAS, office.send(PLUMBER, words, answering=report[0]))).text
    assert office.rows("work-orders")[0]["visit"] is None


@pytest.mark.parametrize(
    ("words", "secret"),
    [
        ("My toilet is clogged. I can't pay what I owe because I lost my job.", "job"),
        ("My toilet is clogged. I'm in the hospital for chemo until Friday.", "chemo"),
    ],
)
def test_a_vendor_is_not_told_what_is_confided_beside_the_fault(office, words, secret):
    dispatch = one(to(PLUMBER, office.send(TOMAS, words)))
    assert "toilet is clogged" in dispatch.text
    assert secret not in dispatch.text


def test_a_fault_in_a_neighbours_home_goes_to_a_person(office):
    mails = office.send(IVY, "The faucet in 5E is dripping. Please fix it.")
    assert to(PLUMBER, mails) == []
    assert "names 5E" in one(to(RENA, mails)).text


def test_two_tenants_reports_of_a_common_area_are_one_order(office, read):
    office.send(TOMAS, read("<fault plumbing common> The [laundry room sink|thing] is clogged."))
    again = read("<fault plumbing common> The [sink in the laundry room|thing] is clogged.")
    assert "WO-1001" in office.ask(WEI, again).text


def test_terms_of_entry_reach_the_vendor(office, report):
    mails = office.send(TOMAS, "Sure, as long as they call first", answering=report[1])
    assert "they call first" in one(to(PLUMBER, mails)).text


def test_a_vendors_date_is_passed_on_in_a_thread_that_a_person_has_answered(office, report):
    office.staff_sends(TOMAS, "Sorry about that!", office.last)
    mails = office.send(PLUMBER, "We'll come Wednesday at 9am.", answering=report[0])
    assert one(mails).to == [TOMAS]


def test_word_in_a_fresh_mail_that_it_is_mended_closes_it(office, report):
    office.send(TOMAS, "The kitchen sink is fixed now, thanks!", "Thanks")
    assert office.rows("work-orders")[0]["status"] == "closed"
