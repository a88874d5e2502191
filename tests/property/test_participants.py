"""People move out, and orders stay."""

import pytest

from tests.office import IVY, PLUMBER, RECORDS, RENA, TOMAS, one, to

UMA = "uma@tenants.example"
LEAK = "The kitchen faucet is dripping. You may enter when I am out."
NEW_LEASE = f"1C,Uma Berg,{UMA},1250,2026-03-03,2027-02-28\n"
LISTS = {
    "off the list": RECORDS["tenants"].replace(IVY, UMA).replace("Ivy Okafor", "Uma Berg"),
    "lease ended": RECORDS["tenants"].replace("2026-04-30", "2026-03-02") + NEW_LEASE,
    "moved upstairs": RECORDS["tenants"].replace("1C,Ivy", "3A,Ivy") + NEW_LEASE,
}
LISTS["foreseen"] = LISTS["lease ended"]


@pytest.fixture(params=LISTS)
def moved(office, request):
    """Ivy reports a leak, and then Uma has her home."""
    mails = office.send(IVY, LEAK, "Faucet")
    office.logged, office.asked = one(to(IVY, mails)), one(to(PLUMBER, mails))
    if request.param == "foreseen":
        office.load("tenants", LISTS[request.param])
    office.now = office.now.replace(day=3, hour=8)
    if request.param != "foreseen":
        office.load("tenants", LISTS[request.param])
    office.listed = [] if request.param == "foreseen" else [UMA]
    return office


def stages(office):
    return [row["status"] == "closed" for row in office.rows("work-orders")]


def test_the_new_tenant_hears_of_the_visit_and_the_former_one_does_not(moved):
    mails = moved.send(PLUMBER, "We can come Thursday at 10am.", answering=moved.asked)
    assert [who for mail in mails if "Thursday" in mail.text for who in mail.to] == moved.listed
    assert not to(IVY, mails)
    assert "has not given permission" in one(to(PLUMBER, mails)).text
    for told in to(UMA, mails):
        assert "agrees" in one(to(PLUMBER, moved.send(UMA, "That works", answering=told))).text


@pytest.mark.parametrize("text", ["<fixed> It is fixed now.", "<status> When do they come?"])
def test_a_former_tenant_can_neither_close_nor_ask(moved, also_read, text):
    moved.send(PLUMBER, "We can come Thursday at 10am.", answering=moved.asked)
    mails = moved.send(IVY, also_read(text), answering=moved.logged)
    assert "has no part" in one(to(RENA, mails)).text
    assert not any("Thursday" in mail.text for mail in to(IVY, mails))
    assert stages(moved) == [False]


def test_a_former_tenants_permission_to_enter_goes_to_no_new_vendor(moved):
    asked = one(
        to(RENA, moved.send(PLUMBER, "Sorry, we can't take this job.", answering=moved.asked))
    )
    assert "No longer on a lease" in asked.text
    order = one(to(PLUMBER, moved.send(RENA, "Steward, dispatch WO-1001")))
    assert "has not given permission" in order.text


@pytest.mark.parametrize(
    "text",
    [
        "What is the status of WO-1001? The kitchen faucet is still dripping.",
        "WO-1001 is fixed, you can close it.",
        "About work order 1001: the faucet is leaking worse.",
    ],
)
def test_a_mail_that_cites_another_units_order_opens_none(office, text):
    office.send(IVY, LEAK, "Faucet")
    mails = office.send(TOMAS, text, "Repair")
    assert stages(office) == [False]
    assert "WO-1001" in one(to(RENA, mails)).text
    assert not to(PLUMBER, mails)
    assert not any("1C" in mail.text for mail in to(TOMAS, mails))


def test_danger_is_logged_whichever_order_it_cites(office):
    office.send(IVY, LEAK, "Faucet")
    assert "2D" in one(to(RENA, office.send(TOMAS, "Like WO-1001, but I smell gas."))).subject
