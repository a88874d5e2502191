"""An order that several people, or several mails, have a say in."""

import pytest

from tests.office import COLM, IVY, OTTO, PLUMBER, RECORDS, RENA, TOMAS, WEI, one, to
from tests.property.scripted import UNSURE

CLOG = "The kitchen sink is clogged and won't drain."
LOBBY = "The drinking fountain in the lobby is leaking."
ALDER = "jobs@alder.example"


@pytest.fixture
def report(office):
    """The mail to the vendor, and the one to the resident."""
    office.load("vendors", f"{RECORDS['vendors']}Alder Drains,plumbing,{ALDER}\n")
    return office.send(TOMAS, CLOG, "Sink")


def orders(office):
    return [order["status"] for order in office.rows("work-orders")]


def test_a_vendor_who_has_the_order_is_asked_again_only_when_late(office, report):
    assert "already" in office.ask(RENA, "Steward, dispatch WO-1001").text
    overdue = one(office.wait(hours=25))
    assert to(PLUMBER, office.send(RENA, "dispatch", answering=overdue))


def test_a_change_of_vendor_calls_off_the_visit(office, report):
    office.send(PLUMBER, "We can come Thursday at 2pm.", answering=report[0])
    mails = office.send(RENA, "Steward, dispatch WO-1001 to Alder")
    assert "Thursday, March 5, at 2:00 pm for WO-1001 is off" in to(TOMAS, mails)[0].text


def test_a_vendor_who_declined_is_passed_over_and_their_later_date_is_heard(office, report):
    declined = one(office.send(PLUMBER, "We can't take this one.", answering=report[0]))
    late = one(office.send(PLUMBER, "We can be there Friday at 9am.", answering=report[0]))
    assert (late.to, "no longer theirs" in late.text) == ([RENA], True)
    assert to(ALDER, office.send(RENA, "dispatch", answering=declined))


@pytest.mark.parametrize(
    ("words", "takes_a_person"),
    [
        ("Thursday at 2pm. What is the gate code?", True),
        ("We can come Thursday at 2, does that work?", False),
        ("Invoice 88 is for $140. Can you approve a new trap?", True),
        ("Invoice 88 is for $140. Please send payment in 30 days.", False),
        ("Fixed the leak. The floor under it is rotten and unsafe.", True),
    ],
)
def test_what_a_vendor_adds_to_their_news_is_not_lost(office, report, words, takes_a_person):
    assert bool(to(RENA, office.send(PLUMBER, words, answering=report[0]))) is takes_a_person


def test_a_closed_order_is_opened_again_only_once(office, report):
    closed = one(office.send(PLUMBER, "All done.", answering=report[0]))
    office.send(TOMAS, "It's still not fixed.", answering=closed)
    assert "WO-1002" in office.ask(TOMAS, "It is still not fixed!", answering=closed).text
    assert orders(office) == ["closed", "open"]


def test_a_second_fault_for_the_same_trade_is_added_and_keeps_the_order_open(
    office, report, also_read
):
    words = also_read(
        "<unfixed plumbing> The [sink|thing] is still clogged and the [toilet|thing] leaks."
    )
    mails = office.send(TOMAS, words, answering=report[1])
    assert all("toilet leaks" in one(to(who, mails)).text for who in (PLUMBER, TOMAS))
    assert one(office.send(TOMAS, "The sink is fixed now.", answering=report[1])).to == [RENA]
    assert orders(office) == ["open"]


def test_terms_of_entry_go_with_a_permission_that_nobody_asked_for(office):
    dispatch, _ = office.send(TOMAS, f"{CLOG} You can let yourself in, but only after 1pm.")
    assert 'They write: "You can let yourself in, but only after 1pm."' in dispatch.text


def test_of_two_reporters_each_gets_only_what_is_theirs(office, also_read):
    _, first = office.send(TOMAS, LOBBY)
    second = office.ask(IVY, LOBBY)
    office.ask(TOMAS, "Any news?", answering=first)
    overdue = one(office.wait(hours=25))
    assert f"Tomas Reyes ({TOMAS})" in overdue.text
    assert one(
        office.send(RENA, also_read("<answer> You will get a $50 credit."), answering=overdue)
    ).to == [TOMAS]
    mails = office.send(IVY, also_read("<fixed> It is fixed now."), answering=second)
    assert "A resident says that it is fixed" in one(to(TOMAS, mails)).text


def test_each_building_has_its_own_lobby(office):
    office.load("tenants", f"building,unit,name,email\nElm,1A,Ivy,{IVY}\nOak,1A,Wei,{WEI}\n")
    office.send(IVY, LOBBY)
    office.send(WEI, LOBBY)
    assert orders(office) == ["open", "open"]


@pytest.mark.sqlite
def test_a_tenants_own_number_is_their_own_unit_and_each_building_has_its_address(office):
    office.restart(locations={"Elm Court": "4 Elm Street", "Oak": "9 Oak Road"})
    office.load("tenants", f"building,unit,name,email\nElm,104,Ivy,{IVY}\nOak,104,Wei,{WEI}\n")
    dispatch = one(to(PLUMBER, office.send(IVY, "The toilet in apt 104 is clogged.")))
    assert ("4 Elm Street" in dispatch.text, "Oak" in dispatch.text) == (True, False)
    assert to(PLUMBER, office.send(WEI, "The toilet in Elm 104 is clogged.")) == []


def test_a_resident_is_told_of_a_visit_that_the_team_ordered(office):
    dispatch, _ = office.send(COLM, "Steward, open a work order for 2D: the kitchen tap drips")
    mails = office.send(PLUMBER, "We can come Thursday at 2pm.", answering=dispatch)
    assert "Thursday, March 5" in one(to(TOMAS, mails)).text


def test_a_tenants_report_joins_a_strangers_that_the_team_sent_out(office):
    held = one(to(RENA, office.send(OTTO, f"This is Tomas in 2D. {CLOG}")))
    office.send(RENA, "dispatch", answering=held)
    assert "It went to Pipeworks" in office.ask(TOMAS, CLOG).text


def test_disowning_a_forged_report_sends_no_vendor(office):
    told = one(to(TOMAS, office.send(TOMAS, CLOG, forged=True)))
    assert one(office.send(TOMAS, "I did not write this.", answering=told)).to == [RENA]


def test_a_vendors_date_ends_the_question_of_what_their_last_mail_meant(
    unwatched, report, also_read
):
    unwatched.send(PLUMBER, also_read(f"{UNSURE} Let me look at the board."), answering=report[0])
    unwatched.send(PLUMBER, "Wednesday at 9.", answering=report[0])
    assert unwatched.statuses() == ["closed"]


def test_a_first_report_that_says_still_gets_an_order(office):
    mails = office.send(IVY, "the dryer ran twice and the clothes are still soaking", "Help")
    assert "WO-1001" in one(to(IVY, mails)).text


@pytest.mark.sqlite
def test_a_toilet_that_is_running_again_is_not_mended(office):
    told = one(to(IVY, office.send(IVY, "My toilet keeps running all night.", "Toilet")))
    office.send(IVY, "It's running again", answering=told)
    assert orders(office) == ["open"]


@pytest.mark.sqlite
def test_a_visit_is_rearranged_through_the_team(office, report):
    dated = one(office.send(PLUMBER, "Thursday 9-11am", answering=one(to(PLUMBER, report))))
    asked = one(
        to(PLUMBER, office.send(RENA, "Steward, tell the plumber: Friday, please", answering=dated))
    )
    moved = one(office.send(PLUMBER, "Sure, Friday same time", answering=asked))
    assert moved.to == [TOMAS]
    assert "Friday, March 6, between 9:00 am and 11:00 am" in moved.text
    agreed = one(office.send(TOMAS, "Works for me", answering=moved))
    assert (agreed.to, "agrees to Friday" in agreed.text) == ([PLUMBER], True)
    assert one(office.send(PLUMBER, "Went out, nobody home.", answering=agreed)).to == [RENA]


@pytest.mark.sqlite
def test_a_vendor_who_may_not_enter_alone_hears_when_the_resident_is_in(office, report):
    words = "No, please don't come in without me. I'm home after 3."
    sent = office.send(TOMAS, words, answering=one(to(TOMAS, report)))
    told = one(to(PLUMBER, sent)).text
    assert "Do not enter" in told
    assert "home after 3" in told
