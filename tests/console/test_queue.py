"""The queue page: what it lists, what comes back after an action, and who is named."""

import re

import pytest

from steward.runtime import queue, review
from steward.runtime.queue import ItemType
from tests.console.support import console_on, with_a_full_queue
from tests.household import ELI
from tests.office import COLM, IVY, NELL, RENA, TOMAS, WEI, one, to
from tests.queue.support import HAMMOCK, items, only


def test_an_emergency_heads_the_list_and_shows_on_every_other_page(unwatched):
    with console_on(unwatched) as client:
        assert "emergency" not in client.read("/policies")
        unwatched.send(IVY, "There is a strong smell of gas in my kitchen.")
        for number in range(7):
            unwatched.send(f"renter{number}@renters.example", HAMMOCK)
        assert re.search(r"Queue 8 .*? Emergencies 1 Ivy Okafor Unit 1C.*? gas", client.read("/"))
        assert "1 emergency is open" in client.read("/policies")
        assert client.get("/queue/count").json() == {"total": 8, "emergencies": 1}


def test_an_answer_is_signed_by_who_gave_it_and_a_late_one_is_given_back(unwatched):
    unwatched.send(TOMAS, HAMMOCK)
    answer = {"id": one(items(unwatched)).id, "verb": "answer"}
    with console_on(unwatched, COLM) as colm, console_on(unwatched, RENA) as rena:
        assert "The answer is empty" in colm.submit("/queue", 400, **answer)
        assert "Mail has gone to Tomas Reyes" in colm.submit("/queue", value="Yes.", **answer)
        assert "Mail has gone" not in colm.read("/")
        assert "were not sent: Only a small one." in rena.submit(
            "/queue", value="Only a small one.", **answer
        )
        assert "Colm chose to answer" in rena.read("/mail/1")
        assert "one of the item's actions" in rena.submit("/queue", 400, id="x", verb="burn")
    assert "Colm" in one(to(TOMAS, unwatched.collect())).text


def test_a_draft_that_is_outdated_or_emptied_is_not_sent_and_keeps_the_edit(office):
    office.restart(mode="review")
    for renter in (NELL, "otto@renters.example"):
        office.send(renter, "Can I see the 2 bedroom on Thursday at 2?", "Tour")
    nells, ottos = items(office)
    office.collect()
    with console_on(office, RENA) as client:
        path, edit = f"/queue/drafts/{nells.matter_id}", {"verb": "approve", "texts": "0"}
        assert "is in review" in client.read("/")
        assert "is empty" in client.submit(path, 400, **edit, **{"text-0": ""})
        review.approve(office.home, office.hosted, ottos.matter_id, COLM)
        page = client.submit(path, **edit, **{"text-0": "See you at two!"})
    assert re.search(r"was not sent.* now waits in its place.* See you at two!", page)
    assert to(NELL, office.collect()) == []


def test_somebody_who_is_away_names_a_stand_in(unwatched):
    with console_on(unwatched, RENA) as rena, console_on(unwatched, COLM) as colm:
        rena.submit("/me/away", 400, until="2026-02-01", stand_in=COLM)
        assert "Colm stands in" in rena.submit("/me/away", until="2026-03-06", stand_in=COLM)
        assert "You stand in for Rena through Mar 6" in colm.read("/")
        assert to(COLM, unwatched.send(WEI, HAMMOCK))
        assert "Set me away" in rena.submit("/me/back")
        assert "Only the administrator" in rena.submit("/me/as", 400, address=COLM)


def test_the_administrator_chooses_as_which_owner_money_is_moved(home):
    home.ask("Groceries came up $80 short")
    offer = one(items(home))
    with console_on(home) as client:
        assert "you act as Noor" in client.read("/")
        client.submit("/me/as", address=ELI)
        client.submit("/queue", id=offer.id, verb="approve", value="A")
    assert "Moved $80.00" in one(home.collect()).text
    assert one(queue.history(home.home, home.hosted, offer.id)).by == ELI


@pytest.mark.parametrize("place", ["offset=400", "at=999", "item=gone", "show=held", "show=mine"])
def test_a_place_in_the_list_that_is_gone_still_gives_the_list(office, place):
    office.send(IVY, HAMMOCK)
    with console_on(office) as client:
        assert "Queue 1" in client.read(f"/?{place}")


def test_a_snoozed_item_has_its_own_list_from_which_it_is_woken(office):
    with_a_full_queue(office)
    question = only(office, ItemType.ESCALATION)
    with console_on(office) as client:
        assert "hammock" not in client.submit(
            "/queue", id=question.id, verb="snooze", value="friday"
        )
        assert re.search(r"hammock .* Until Mar 6 Wake", client.read("/", show="snoozed"))
        assert "hammock" in client.submit("/queue", id=question.id, verb="snooze")
