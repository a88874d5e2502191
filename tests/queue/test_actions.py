"""What is listed, and what each action does to it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from steward.core.errors import BadInput
from steward.runtime import queue
from steward.runtime.queue import ItemType, Verb
from steward.runtime.upkeep.forgetting.erasure import Erasure
from steward.store.schema import metadata
from tests.household import NOOR
from tests.office import COLM, IVY, PLUMBER, RENA, TOMAS, WEI, one, to
from tests.queue.support import CANOE, HAMMOCK, do, fill, items, only, smell_gas

ANSWER = "Hammocks are fine as long as nothing is drilled into the walls."


def test_one_list_has_the_emergency_first_and_the_person_before_the_address(unwatched):
    fill(unwatched)
    smell_gas(unwatched)
    page = queue.listing(unwatched.home, unwatched.hosted, most=3)
    assert [(item.sort, item.name, item.unit) for item in page.items] == [
        (ItemType.EMERGENCY, "Wei Lindqvist", "5E"),
        (ItemType.ESCALATION, "Ivy Okafor", "1C"),
        (ItemType.ORDER, "Tomas Reyes", "2D"),
    ]
    assert (page.total, page.next_offset, page.counts.by_sort[ItemType.HELD]) == (4, 3, 1)
    assert (page.items[1].words, page.items[1].mail_id) == (HAMMOCK, 1)
    assert queue.find(unwatched.home, unwatched.hosted, "WO-1001") == page.items[2]


def test_two_people_who_answer_at_once_send_one_answer(unwatched):
    unwatched.send(IVY, HAMMOCK, "Hammock")
    item = only(unwatched, ItemType.ESCALATION)
    with ThreadPoolExecutor(2) as pool:
        said = list(pool.map(lambda by: do(unwatched, item, Verb.ANSWER, ANSWER, by), (RENA, COLM)))
    assert ANSWER in one(to(IVY, unwatched.collect())).text
    assert sorted("dealt with already" in sentence for sentence in said) == [False, True]
    assert items(unwatched) == []
    assert one(queue.history(unwatched.home, unwatched.hosted, item.id)).name in ("Rena", "Colm")


@pytest.mark.sqlite
def test_a_vendor_gets_the_order_and_then_the_resident_is_told(unwatched):
    fill(unwatched)
    item = only(unwatched, ItemType.ORDER)
    with pytest.raises(BadInput, match="Pipeworks"):
        do(unwatched, item, Verb.VENDOR, "Nobody Ltd")
    assert do(unwatched, item, Verb.URGENCY, "urgent") == "WO-1001 is now urgent."
    usual = queue.choices(unwatched.home, unwatched.hosted, item, Verb.VENDOR)[0]
    said = do(unwatched, item, Verb.VENDOR, usual.value)
    assert said == "WO-1001 is given to Pipeworks. Mail has gone to Pipeworks and Tomas Reyes."
    assert one(to(PLUMBER, unwatched.collect())).subject.startswith("URGENT")
    assert items(unwatched, sort=ItemType.ORDER) == []


@pytest.mark.sqlite
def test_an_emergency_is_never_snoozed_and_its_pages_stop_once_it_is_acknowledged(office):
    smell_gas(office)
    item = only(office, ItemType.EMERGENCY)
    for verb in (Verb.SNOOZE, Verb.DISMISS):
        with pytest.raises(BadInput):
            do(office, item, verb, "Friday")
    assert "pages have stopped" in do(office, item, Verb.ACKNOWLEDGE)
    assert to(RENA, office.wait(minutes=20)) == []
    assert items(office) == []


@pytest.mark.sqlite
def test_an_emergency_stays_one_when_its_pages_run_out_and_while_no_vendor_has_it(office):
    office.restart(most_pages=1)
    office.send(WEI, "There is a fire in the kitchen!")
    office.wait(minutes=16)
    do(office, only(office, ItemType.EMERGENCY), Verb.ACKNOWLEDGE)
    assert office.statuses() == ["closed"]
    do(office, only(office, ItemType.EMERGENCY), Verb.CLOSE)
    assert items(office) == []


@pytest.mark.sqlite
def test_a_snoozed_item_comes_back_on_its_day_and_keeps_its_person(unwatched):
    unwatched.send(IVY, HAMMOCK)
    item = only(unwatched, ItemType.ESCALATION)
    do(unwatched, item, Verb.ASSIGN, "colm")
    assert do(unwatched, item, Verb.SNOOZE, "Friday") == "It is snoozed until Friday, March 6."
    assert (items(unwatched), len(items(unwatched, snoozed=True))) == ([], 1)
    unwatched.wait(days=4)
    assert one(items(unwatched, assigned_to=COLM)).id == item.id


def test_a_released_mail_is_acted_on_in_the_name_of_who_released_it(unwatched):
    fill(unwatched)
    do(unwatched, only(unwatched, ItemType.HELD), Verb.RELEASE, by=COLM)
    assert "WO-1001 (plumbing) is open" in one(unwatched.collect()).text
    assert items(unwatched, sort=ItemType.HELD) == []


def test_mail_that_needs_a_look_leaves_however_it_is_handled(office):
    for sender in (IVY, TOMAS, WEI):
        office.send(sender, CANOE, "Canoe")
    ivys, tomass, _ = items(office, sort=ItemType.LOOK)
    do(office, ivys, Verb.ANSWER, "Not this year, sorry.")
    assert one(office.collect()).subject == "Re: Canoe"
    do(office, tomass, Verb.DISMISS)
    office.staff_sends(WEI, "Yes, you can.", answering=office.last)
    assert office.wait(minutes=1) == []
    assert items(office) == []


@pytest.mark.sqlite
def test_mail_that_needs_a_look_lapses_unless_it_is_somebodys_or_reports_danger(office):
    office.restart(lanes={"emergency": "shadow"})
    office.send(IVY, CANOE)
    office.send(TOMAS, CANOE)
    smell_gas(office)
    do(office, items(office, sort=ItemType.LOOK)[1], Verb.ASSIGN, "me")
    office.wait(days=1)
    office.wait(days=14)
    assert [(item.sort, item.address) for item in items(office)] == [
        (ItemType.EMERGENCY, WEI),
        (ItemType.LOOK, TOMAS),
    ]


@pytest.mark.sqlite
def test_in_shadow_it_lists_what_would_have_waited_and_sends_nothing(unwatched):
    unwatched.restart(mode="shadow")
    unwatched.send(IVY, HAMMOCK)
    said = do(unwatched, only(unwatched, ItemType.ESCALATION), Verb.ANSWER, ANSWER)
    assert "In shadow nothing is sent. Mail would have gone to Ivy Okafor" in said
    assert (unwatched.collect(), items(unwatched)) == ([], [])


@pytest.mark.sqlite
def test_somebody_who_is_forgotten_leaves_the_queue_and_the_reminders(unwatched):
    unwatched.send(IVY, HAMMOCK)
    do(unwatched, only(unwatched, ItemType.ESCALATION), Verb.ASSIGN, "Colm")
    unwatched.wait(days=1)
    Erasure(unwatched.home, IVY).carry_out()
    with unwatched.home.database.reading() as connection:
        kept = str([connection.execute(one.select()).all() for one in metadata.sorted_tables])
    assert (items(unwatched), "Okafor" in kept, "hammock" in kept) == ([], False, False)


@pytest.mark.sqlite
def test_an_owner_approves_a_change_to_the_household_from_the_queue(home):
    before = home.balances()
    home.ask("Spent $20 cash on Dining")
    do(home, only(home, ItemType.ESCALATION), Verb.APPROVE, by=NOOR)
    assert (home.changes_since(before), items(home)) == ({"Dining": -20}, [])


@pytest.mark.sqlite
def test_an_owner_approves_an_offer_from_the_budget_desks_queue(home):
    before = home.balances()
    home.ask("Move $50 from Dining to Groceries")
    item = only(home, ItemType.ESCALATION)
    assert "$50.00" in item.words
    with pytest.raises(BadInput, match="not on the team"):
        do(home, item, Verb.APPROVE, "A", by=IVY)
    do(home, item, Verb.APPROVE, "A", by=NOOR)
    assert home.changes_since(before) == {"Dining": -50, "Groceries": 50}
    assert items(home) == []
