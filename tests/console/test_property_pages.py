"""A property desk's own pages: what is changed there changes what the desk does."""

import pytest

from steward.desks.property.directory import Policy
from steward.desks.property.duplicate_policies import repeated_by
from tests.console.support import console_on
from tests.office import IVY, NELL, PLUMBER, RECORDS, RENA, TOMAS, WEI, one, to

DRAINS = "jobs@drainco.example"
PETS = "Do you allow pets?"


def test_a_vendor_is_added_preferred_changed_and_removed(office):
    added = {"name": "Drain Co", "emails": DRAINS.upper(), "plumbing": "on", "first": "on"}
    with console_on(office) as client:
        assert "added Drain Co" in client.submit("/vendors", **added)
        sent = office.send(IVY, "My kitchen sink is clogged.")
        assert (len(to(DRAINS, sent)), to(PLUMBER, sent)) == (1, [])
        assert "open work: WO-1001" in client.submit("/vendors/remove", 400, was="Drain Co")
        client.submit("/vendors", was="Drain Co", **added | {"name": "Drains", "pest": "on"})
        client.submit("/vendors/remove", was="Pipeworks")
        for wrong, cause in (
            ({"name": "ember air"}, "on file already"),
            ({"emails": "nobody"}, "no address"),
            ({"plumbing": ""}, "one of the trades"),
            ({"was": "Pipeworks"}, "no longer on file"),
        ):
            assert cause in client.submit("/vendors", 400, **added | wrong)
    assert {(row["name"], row["trade"]) for row in office.rows("vendors")} == {
        ("Drains", "plumbing"),
        ("Drains", "pest"),
        ("Ember Air", "hvac"),
    }


def test_an_edit_keeps_each_of_a_firms_addresses_with_its_trade(office):
    office.load("vendors", "name,trade,email\nAll,pest,p@all.example\nAll,hvac,h@all.example\n")
    with console_on(office) as client:
        emails = "p@all.example, heat@all.example"
        client.submit("/vendors", was="All", name="All", emails=emails, pest="on", hvac="on")
    assert {(row["trade"], row["email"]) for row in office.rows("vendors")} == {
        ("pest", "p@all.example"),
        ("hvac", "heat@all.example"),
    }


def test_a_unit_that_is_added_is_offered_and_one_in_use_is_not_removed(office):
    added = {"name": "Apt 7f", "bedrooms": "4", "rent": "$2,400", "available_from": "2026-03-10"}
    with console_on(office) as client:
        assert "added unit 7F" in client.submit("/units", **added)
        assert "$2,400.00" in office.ask(NELL, "Do you have a four bedroom available?").text
        for wrong, cause in (
            ({"name": "#7-F"}, "on file already"),
            ({"name": "8", "bedrooms": "NaN"}, "bedrooms as a number"),
            ({"name": "8", "rent": "-5"}, "no amount"),
            ({"name": "8", "was": "2D"}, "cannot be renamed while it has a tenant"),
        ):
            assert cause in client.submit("/units", 400, **added | wrong)
        assert "cannot be removed" in client.submit("/units/remove", 400, was="1C")
        client.submit("/units", was="7F", **added | {"name": "7F", "available_from": ""})
        client.submit("/units/remove", was="3B")
    offered = {row["name"]: row["available_from"] for row in office.rows("units")}
    assert (offered["7F"], "3B" in offered, len(offered)) == (None, False, 5)


def test_a_tour_stands_in_its_week_and_shadow_says_what_would_be(office):
    office.restart(mode="shadow")
    office.send(NELL, "Could I tour the two bedroom on Thursday at 2pm?")
    office.send(IVY, "My kitchen sink is clogged.")
    with console_on(office) as client:
        week = client.read("/tours", week="2026-03-08")
        assert "1 tour would have been booked for Mar 2 to Mar 8" in week
        assert week.index("Thu 5") < week.index("14:00–14:30") < week.index("Fri 6")
        assert "1 more after that" in client.read("/tours", week="2026-03-01")
        orders = client.read("/work-orders")
    assert ("Would go to the vendor" in orders, "With the vendor" in orders) == (True, False)


def test_a_policy_that_nearly_repeats_another_waits_for_a_choice(office):
    new = {"question": "Are pets allowed?", "answer": "Only cats are welcome."}
    with console_on(office) as client:
        assert "There is a policy like this" in client.submit("/policies", **new)
        assert len(office.rows("policies")) == 3
        client.submit("/policies/change", **new | {"question": PETS})
        assert "Only cats" in office.ask(IVY, "Can I have a dog?").text
        page = client.submit("/policies", beside=PETS.casefold(), **new)
    assert (len(office.rows("policies")), "nearly the same" in page) == (4, False)


def test_imported_repeats_are_shown_and_the_choice_outlasts_the_next_import(office):
    both = RECORDS["policies"] + "Are pets allowed?,Only cats are welcome.\n"
    office.load("policies", both)
    with console_on(office) as client:
        assert "These two are nearly the same" in client.read("/policies")
        client.submit("/policies/remove", key=PETS.casefold())
        office.load("policies", both)
        assert "nearly the same" not in client.read("/policies")
    assert "Only cats" in office.ask(TOMAS, PETS).text


@pytest.mark.parametrize(("verdict", "given"), [("yes", "drilled"), ("no", "not allowed")])
def test_an_answer_that_repeats_a_policy_is_offered_in_its_place(unwatched, verdict, given):
    asked = one(to(RENA, unwatched.send(IVY, "Can I hang a hammock on the balcony?")))
    earlier = "Are hammocks allowed on balconies?,Hammocks are not allowed on balconies.\n"
    unwatched.load("policies", RECORDS["policies"] + earlier)
    answer = "Hammocks are fine as long as nothing is drilled into the walls."
    read_back = one(to(RENA, unwatched.send(RENA, answer, answering=asked)))
    assert "stays if you decline" in read_back.text
    unwatched.send(RENA, verdict, answering=read_back)
    assert len(unwatched.rows("policies")) == 4
    assert given in unwatched.ask(WEI, "Are hammocks allowed on balconies?").text


def test_a_narrower_policy_is_no_repeat(office):
    parking = Policy("Is there parking?", "Every unit comes with one space in the rear lot.")
    visitors = Policy("Where can visitors park?", "Visitors use the spaces by the gate.")
    assert repeated_by(visitors, [parking], office.home.model) == []


def test_an_order_with_no_vendor_comes_before_an_older_one_that_has_one(office):
    office.send(IVY, "My kitchen sink is clogged.", "Sink")
    office.send(TOMAS, "The dishwasher will not start.", "Dishwasher")
    with console_on(office) as client:
        orders = client.read("/work-orders")
    assert orders.index("No vendor yet") < orders.index("With the vendor")
