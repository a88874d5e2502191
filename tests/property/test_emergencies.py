"""Danger comes before the quiet rule, the sender's proof and the state of the thread."""

import pytest

from tests.office import COLM, IVY, NELL, PLUMBER, RECORDS, RENA, TOMAS, one, to

GAS = "There is a strong smell of gas in my kitchen."


@pytest.mark.parametrize(
    ("sender", "forged"), [(TOMAS, False), (TOMAS, True), (NELL, True), (COLM, False), (COLM, True)]
)
def test_any_person_gets_the_safety_text_and_on_call_is_paged(office, sender, forged):
    mails = office.send(sender, GAS, forged=forged)
    assert mails[0].to == [sender]
    assert "911" in one(to(sender, mails)).text
    assert GAS in one(to(RENA, mails)).text
    assert (office.outcome.intent, office.outcome.urgency) == ("maintenance", "emergency")
    assert office.rows("work-orders")[0]["urgency"] == "emergency"


def test_the_floor_needs_no_model(office, read):
    assert "911" in one(to(NELL, office.send(NELL, "", "FIRE in the stairwell"))).text


def test_spanish_is_answered_in_spanish(office):
    warning = one(to(IVY, office.send(IVY, "Huele mucho a gas en la cocina, por favor ayuda")))
    assert "llame al 911" in warning.text


def test_pages_repeat_until_a_verified_colleague_answers(office):
    office.restart(on_call=COLM)
    page = one(to(COLM, office.send(NELL, GAS)))
    assert "Page 2" in one(office.wait(minutes=15)).text
    office.send(COLM, "On my way to the gas leak", answering=page, forged=True)
    away = {"Auto-Submitted": "auto-replied"}
    office.send(COLM, "I am out of the office.", answering=page, headers=away)
    assert [mail for mail in office.wait(minutes=15) if "Page 3" in mail.text]
    answered = office.send(RENA, "There is a gas leak, I'm on my way", answering=page)
    assert [mail for mail in answered if mail.to != [RENA] or "Page" in mail.text] == []
    assert len(office.rows("work-orders")) == 1
    assert to(COLM, office.wait(minutes=15)) == []


def test_pages_are_bounded_and_then_it_is_an_escalation(office):
    office.restart(most_pages=3)
    mails = to(RENA, office.send(NELL, GAS))
    for _ in range(6):
        mails += office.wait(minutes=15)
    assert ["Page" in mail.text for mail in mails] == [True, True, True, False]
    assert office.statuses() == ["open"]
    office.send(RENA, "Got it", answering=mails[0])
    assert office.statuses() == ["closed"]


def test_one_sender_has_one_emergency_open(office):
    office.send(NELL, GAS)
    assert "911" in office.ask(NELL, "Now there is smoke in the hallway too!").text
    assert len(office.rows("work-orders")) == 1
    assert "smoke in the hallway" in one(office.wait(minutes=15)).text


def test_thanks_under_an_alarming_subject_is_no_new_emergency(office):
    warning = one(to(NELL, office.send(NELL, GAS, "Gas leak!")))
    assert office.send(NELL, "Thank you", answering=warning) == []


def test_danger_is_heard_in_a_thread_that_the_team_has_taken(office):
    office.send(IVY, "Could somebody call me?", "Hello")
    ours = office.staff_sends(IVY, "I'll call at 3.", office.last)
    mails = office.send(IVY, GAS, "Re: Hello", headers={"In-Reply-To": ours["Message-ID"]})
    assert "911" in one(to(IVY, mails)).text


def test_danger_from_a_capped_sender_pages_and_is_answered_once(office):
    office.restart(reply_cap=1)
    office.ask(TOMAS, "What is my balance?")
    mails = office.send(TOMAS, GAS)
    assert to(RENA, mails)
    assert "911" in one(to(TOMAS, mails)).text
    assert office.send(TOMAS, GAS) == []


def test_an_alarm_service_pages_and_gets_no_reply(office):
    office.restart(alarm_services=["sentry.example"])
    robot = {"Auto-Submitted": "auto-generated"}
    mails = office.send("no-reply@sentry.example", "Zone 4 tripped.", "Signal", headers=robot)
    assert one(mails).to == [RENA]
    assert office.send("billing@sentry.example", "Amount due: $90.", "Your invoice") == []


@pytest.mark.parametrize(
    ("sender", "text", "headers"),
    [
        (TOMAS, GAS, {"Auto-Submitted": "auto-replied"}),
        ("mailer-daemon@tenants.example", f"Undeliverable. {GAS}", {}),
        ("news@paper.example", GAS, {"List-Unsubscribe": "<mailto:off@paper.example>"}),
        (
            "sales@detect.example",
            "Smell gas? Our detectors stop gas leaks and fires. 20% off! Unsubscribe here.",
            {},
        ),
    ],
)
def test_machines_and_adverts_neither_page_nor_are_answered(office, sender, text, headers):
    assert office.send(sender, text, "Notice", headers=headers) == []


def test_a_desk_in_shadow_sends_no_page(office):
    office.restart(mode="shadow")
    assert office.send(NELL, GAS) + office.wait(hours=1) == []
    assert {mail.status for mail in office.outcome.mails} == {"shadow"}


def test_an_emergency_after_an_urgent_fault_is_paged_as_one(office):
    told = one(to(IVY, office.send(IVY, "We have no heat at all.")))
    page = one(to(RENA, office.send(IVY, "Now the CO alarm is going off", answering=told)))
    assert page.subject.startswith("EMERGENCY: carbon monoxide")


def test_whoever_cannot_take_a_page_does_not_stop_it(office):
    page = one(to(RENA, office.send(NELL, GAS)))
    again = one(office.send(RENA, "I can't take this, I'm on a plane.", answering=page))
    assert again.to == [RENA, COLM]


def test_a_false_alarm_goes_out_with_the_next_page(office):
    warning = one(to(IVY, office.send(IVY, GAS)))
    office.send(IVY, "False alarm, a burner was on. All fine now.", answering=warning)
    assert "a burner was on" in one(office.wait(minutes=15)).text


@pytest.mark.parametrize(
    "text", ["Weekly test signal received. System normal.", "Upgrade your fire alarm and save 20%!"]
)
def test_an_alarm_services_tests_and_adverts_page_nobody(office, text):
    office.restart(alarm_services=["sentry.example"])
    assert office.send("info@sentry.example", text, "Sentry") == []


def test_the_model_raises_what_no_rule_has_words_for_and_the_vendor_is_still_called(office, read):
    mails = office.send(TOMAS, read("<fault plumbing danger> The [tank|thing] is swelling."))
    assert "911" in one(to(TOMAS, mails)).text
    assert one(to(RENA, mails)).subject.startswith("EMERGENCY")
    assert "WO-1001" in one(to(PLUMBER, mails)).text


def test_the_model_cannot_clear_what_the_floor_has_caught(office, read):
    assert "911" in one(to(TOMAS, office.send(TOMAS, read(f"<chat> {GAS}", "remark")))).text


def test_the_model_does_not_overrule_the_landlords_tiers(office):
    office.restart(emergencies=["gas", "fire", "danger"], urgent=["sparking"])
    office.send(TOMAS, "The kitchen outlet is sparking.")
    assert office.outcome.urgency == "urgent"


@pytest.mark.parametrize(
    ("text", "pages"),
    [
        ("There is a fire in the back of your building.", True),
        ("This is an emergency", True),
        ("This is an emergency, I need a hotel room tonight", False),
    ],
)
def test_a_strangers_trouble_pages_unless_it_is_plainly_somewhere_else(office, text, pages):
    assert any("Page 1" in mail.text for mail in office.send(NELL, text)) is pages


@pytest.mark.sqlite
def test_a_second_danger_reaches_the_vendor_that_it_takes(office):
    sparks = "desk@volt.example"
    office.load("vendors", f"{RECORDS['vendors']}Volt,electrical,{sparks}\n")
    office.send(IVY, "I smell gas in the kitchen.")
    assert "sparking" in one(to(sparks, office.send(IVY, "The outlet is sparking too!"))).text
    office.ask(IVY, "The outlet is sparking!")
    assert "Take care" in one(to(PLUMBER, office.send(IVY, "Now the kitchen is on fire!"))).text
    assert len(office.rows("work-orders")) == 2
    assert one(office.wait(minutes=15)).to == [RENA]


@pytest.mark.sqlite
def test_danger_in_a_subject_that_only_looks_like_a_reply_pages(office):
    assert to(RENA, office.send(IVY, "Thanks,\nIvy", "Re: I smell gas in my kitchen"))


def test_a_vendor_is_told_of_the_danger_though_the_senders_words_are_private(office, also_read):
    words = also_read("<alert gas> My ex left the stove on and the hall reeks of gas.")
    office.send(IVY, words)
    sent = one(to(PLUMBER, office.send(RENA, "Steward, dispatch WO-1001 to Pipeworks")))
    assert "Danger reported: gas" in sent.text
    assert "My ex" not in sent.text
