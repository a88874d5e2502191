"""The cap stops replies, and never hearing."""

from tests.household import NOOR, approval
from tests.office import IVY, PLUMBER, RENA, one, to


def test_a_capped_managers_answer_stops_the_pages(office):
    office.restart(reply_cap=1)
    office.ask(RENA, "Steward, which tours are booked?")
    page = one(to(RENA, office.send(IVY, "I smell gas.")))
    assert office.send(RENA, "On it", answering=page) == []
    assert office.wait(minutes=15) == []


def test_a_forged_answer_stops_no_pages_past_the_cap_either(office):
    office.restart(reply_cap=1)
    office.ask(RENA, "Steward, which tours are booked?")
    page = one(to(RENA, office.send(IVY, "I smell gas.")))
    office.send(RENA, "On it", answering=page, forged=True)
    assert "Page 2" in one(office.wait(minutes=15)).text


def test_a_capped_tenants_repair_is_dispatched_with_no_reply(office):
    office.restart(reply_cap=1)
    office.ask(IVY, "What is my balance?")
    mails = office.send(IVY, "The kitchen faucet is dripping.")
    assert not to(IVY, mails)
    assert "stopped answering" in one(to(RENA, mails)).subject
    date = office.send(PLUMBER, "We can come Thursday at 10am.", answering=one(to(PLUMBER, mails)))
    assert one(date).to == [IVY]


def test_a_capped_stranger_gets_one_safety_text(office):
    office.restart(reply_cap=1)
    stranger, gas = "a@far.example", "I smell gas in the hallway of Birch House."
    mails = [mail for _ in range(3) for mail in office.send(stranger, gas, forged=True)]
    assert len(to(stranger, mails)) == 1


def test_plus_addresses_share_one_cap(office):
    office.restart(reply_cap=2)
    senders = ["sam@far.example", "sam+1@far.example", "sam+2@far.example", "sa+1@far.example"]
    answered = [to(who, office.send(who, "Is the 2 bedroom available?")) for who in senders]
    assert list(map(len, answered)) == [1, 1, 0, 1]


def test_a_capped_owners_approval_is_carried_out(home):
    home.restart(reply_cap=1)
    before, offer = home.balances(), home.ask("Dining -> Hobbies $15")
    home.send(NOOR, approval(offer), answering=offer)
    assert home.changes_since(before) == {"Dining": -15, "Hobbies": 15}


def test_no_offer_is_opened_that_a_capped_owner_cannot_see(home):
    home.restart(reply_cap=1)
    before, _ = home.balances(), home.ask("ping")
    home.send(NOOR, "Dining -> Hobbies $15")
    home.send(NOOR, "APPLY")
    assert home.changes_since(before) == {}


def test_a_robot_that_keeps_saying_yes_to_an_offer_is_stopped(home):
    home.restart(reply_cap=2)
    offer = home.ask("Groceries is short")
    answers = [home.send(NOOR, "yes", answering=offer) for _ in range(8)]
    assert answers[-2:] == [[], []]
