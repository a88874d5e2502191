"""What holds on every page: no internal word, and in shadow no claim that anything was done."""

import re

import pytest

from tests.console.support import (
    console_on,
    every_page,
    with_a_full_queue,
    with_golden_set,
    words_of,
)
from tests.household import NOOR, approval
from tests.office import IVY, PLUMBER, RENA, WEI, to
from tests.queue.support import HAMMOCK

INTERNAL = re.compile(r"\b(?:matters?|the screen|the owner)\b", re.IGNORECASE)


def internal_words(pages):
    """Hints and labels are read too, so the markup is searched whole."""
    return {key: found[0] for key, page in pages.items() if (found := INTERNAL.search(page.text))}


def a_day_at(office):
    for order in to(PLUMBER, office.send(IVY, "My kitchen sink is clogged.", "Sink")):
        office.send(PLUMBER, "We'll be there Wednesday at 9am.", answering=order)
    with_a_full_queue(office)
    office.send(WEI, HAMMOCK)
    for asked in to(RENA, office.send(WEI, "And may I paint the balcony's railing?"))[:1]:
        office.send(RENA, "Yes, if it stands by itself.", answering=asked)
    office.wait(days=1)
    with_golden_set(office)


def test_no_internal_word_is_on_a_property_desks_pages(office):
    a_day_at(office)
    with console_on(office) as client:
        pages = every_page(client)
    assert len(pages) > 35
    assert internal_words(pages) == {}


def test_no_internal_word_is_on_a_budget_desks_pages(home):
    offer = home.ask("Groceries came up $80 short")
    home.send(NOOR, approval(offer), answering=offer)
    home.send(NOOR, "Always file Fernhill Market as Groceries")
    home.send(NOOR, "How much is in Dining?", forged=True)
    home.send("odd@elsewhere.example", "Dining deals")
    with console_on(home) as client:
        pages = every_page(client)
    assert len(pages) > 15
    assert internal_words(pages) == {}


@pytest.mark.parametrize("desk", ["empty_home", "office"])
def test_every_page_opens_before_any_mail_has_come(desk, request):
    with console_on(request.getfixturevalue(desk)) as client:
        pages = every_page(client)
    assert "No mail has come yet" in pages["/mail",].text
    assert internal_words(pages) == {}


def test_in_shadow_every_page_says_so_and_speaks_of_what_would_have_happened(office):
    office.restart(mode="shadow")
    a_day_at(office)
    with console_on(office) as client:
        pages = {key: words_of(page) for key, page in every_page(client).items()}
    assert [key for key, words in pages.items() if "This desk is in shadow" not in words] == []
    claims = re.compile(r"With the vendor|being paged|Visit set|Steward to |What was done")
    assert {key: found[0] for key, text in pages.items() if (found := claims.search(text))} == {}
    assert "would have written to Pipeworks" in pages["/work-orders/WO-1001",]
    assert "Nobody was paged" in pages["/",]
