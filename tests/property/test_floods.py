"""Many senders at once, or one under many addresses."""

import re
from datetime import timedelta

from tests.office import IVY, NELL, RENA, one, to

GAS = "I smell gas in the hallway of Birch House."


def flood(office, count, *, forged=True, first=0):
    """All within one minute."""
    mails = []
    for n in range(first, first + count):
        mails += office.send(f"p{n}@far{n}.example", f"{GAS} Door {n}.", "Gas", forged=forged)
        office.now -= timedelta(minutes=3)
    return mails


def hours(office, count):
    return [mail for _ in range(4 * count) for mail in office.wait(minutes=15)]


def test_fifty_strangers_share_their_pages_and_a_tenant_stands_alone(office):
    mails = flood(office, 50)
    assert sum("911" in mail.text for mail in mails if RENA not in mail.to) == 50
    assert len(to(RENA, mails)) == 3
    own = one(to(RENA, office.send(IVY, "I smell gas in my kitchen.")))
    assert "1C" in own.subject
    assert "far" not in own.text
    assert office.send(RENA, "On it", answering=own) == []
    pages = hours(office, 3)
    assert len(pages) == 9
    for page in (pages[0], pages[-1]):
        assert all(f"p{n}@far{n}.example" in page.text for n in range(50))
    days = [mail for _ in range(4) for mail in office.wait(days=1)]
    assert len([mail for mail in days if "WO-1051" not in mail.subject]) <= 6


def test_strangers_with_verified_addresses_are_no_way_round(office):
    assert len(to(RENA, flood(office, 10, forged=False) + hours(office, 3))) == 12


def test_an_answer_settles_only_the_reports_that_were_on_a_page(office):
    seen = to(RENA, flood(office, 5))[-1]
    page = one(office.send(RENA, "On it", answering=seen))
    assert sorted(set(re.findall(r"p(\d)@", page.text))) == ["3", "4"]
    assert office.send(RENA, "Got those too", answering=page) == []
    assert hours(office, 1) == []


def test_a_report_that_joins_after_the_last_page_is_paged_too(office):
    office.restart(most_pages=1)
    flood(office, 4)
    assert "p3@" in one(office.wait(minutes=15)).text
    flood(office, 1, first=4)
    assert "Page 5 of at most 5" in one(office.wait(minutes=15)).text


def test_closing_one_strangers_order_leaves_the_others_paging(office):
    flood(office, 2)
    office.send(RENA, "Steward, close WO-1001")
    page = one(office.wait(minutes=15))
    assert ("p0@" in page.text, "p1@" in page.text) == (False, True)


def test_words_for_them_on_a_shared_page_reach_no_guessed_stranger(office):
    page = to(RENA, flood(office, 2))[-1]
    mails = office.send(RENA, "Steward, tell them: the door code is 4411", answering=page)
    assert one(mails).to == [RENA]
    words = "Steward, tell p1@far1.example: please wait outside"
    assert to("p1@far1.example", office.send(RENA, words, answering=page))


def test_a_forged_report_does_not_swallow_the_tenants_own(office):
    office.send(IVY, GAS, forged=True)
    page = one(to(RENA, office.send(IVY, "I smell gas in my kitchen.")))
    assert "Verified: the tenant of 1C" in page.text


def ask_for_a_tour(office, sender, number, **options):
    day, hour = 9 + number // 6 + 2 * (number // 30), (10, 11, 1, 2, 3, 4)[number % 6]
    text = f"Can I tour the 2 bedroom on March {day} at {hour}?"
    return office.send(sender, text, "Tour", **options)


def test_plus_addresses_hold_one_tour_between_them(office):
    senders = ["samlee@gmail.com", "samlee+1@gmail.com", "sam.lee+2@googlemail.com"]
    mails = [m for n, sender in enumerate(senders) for m in ask_for_a_tour(office, sender, n)]
    assert (len(office.rows("tours")), len(to(RENA, mails))) == (1, 1)
    office.send(senders[-1], "Yes", answering=mails[-1])
    assert one(office.rows("tours"))["start"].hour == 13


def test_a_listing_sites_tags_are_different_renters(office):
    for n in range(2):
        headers = {"Reply-To": f"reply+{n}@flatfinder.example"}
        ask_for_a_tour(office, "leads@flatfinder.example", n, headers=headers)
    assert len(office.rows("tours")) == 2


def test_unproved_senders_hold_few_tours_until_they_answer(office):
    for n in range(7):
        asked = ask_for_a_tour(office, f"p{n}@far{n}.example", n, forged=True)[-1]
    assert len(office.rows("tours")) == 5
    assert "not booked yet" in asked.text
    office.send("p6@far6.example", "Yes", "Re: Tour", forged=True)
    ask_for_a_tour(office, "p5@far5.example", 5, forged=True, answering=asked)
    assert len(office.rows("tours")) == 5
    rewritten = {"In-Reply-To": "<x@provider.example>", "References": "<x@provider.example>"}
    office.send("p6@far6.example", "Yes", answering=asked, forged=True, headers=rewritten)
    ask_for_a_tour(office, NELL, 8)
    assert [row["email"] for row in office.rows("tours")][5:] == ["p6@far6.example", NELL]


def test_one_domain_cannot_verify_its_way_to_every_tour(office):
    for n in range(27):
        ask_for_a_tour(office, f"p{n}@far.example", n)
    assert len(office.rows("tours")) == 25
