"""What the pages show, and that their changes are those that mail would make."""

import re
from datetime import timedelta

import pytest

from steward.core.errors import TryLater
from steward.desks.budget.desk import BudgetDesk
from steward.store import browsing, matters
from steward.store.browsing import MailResult, Search
from tests.console.support import console_on
from tests.household import ELI, NOOR
from tests.office import IVY, PLUMBER, RENA, TOMAS, one, to


def found(stage, before=None, most=browsing.PAGE, **search):
    with stage.home.database.reading() as connection:
        return browsing.mail(connection, "home", Search(**search), before, most)


def subjects(stage, **search):
    return [row.subject for row in found(stage, **search).rows]


def test_a_mail_shows_what_was_kept_cut_found_and_sent(home):
    offer = home.ask("Groceries came up $80 short")
    home.ask("How much is in Dining?\n\nThanks,\nNoor", answering=offer)
    with console_on(home) as client:
        page = client.read("/mail/2")
    assert (
        "Read How much is in Dining? Cut as a signature or sign-off (2 lines)Thanks, Noor" in page
    )
    assert re.search(r"Cut as quoted .*Option A.* Found The sender is verified", page)
    assert re.search(r"Decided Balance .* Followed .* Sent .*\$350\.00", page)


def test_search_and_filters(home):
    home.send(NOOR, "How much is in Dining? Für Émile", "one")
    home.send(ELI, "I am away.", "two 100%", headers={"Auto-Submitted": "auto-replied"})
    home.send(ELI, "scan", "three", forged=True)
    home.send("odd@elsewhere.example", "Dining deals", "four")
    assert subjects(home, words="DINING") == ["four", "one"]
    assert subjects(home, words="dining noor émile") == ["one"]
    assert subjects(home, words="%") == ["two 100%"]
    assert subjects(home, sender=ELI) == ["three", "two 100%"]
    assert subjects(home, intent="balance") == ["one"]
    results = [MailResult.NEEDS_A_LOOK, MailResult.HELD, MailResult.SILENT, MailResult.REPLIED]
    assert [row.result for row in found(home).rows] == results
    assert [subjects(home, result=result) for result in results] == [[s] for s in subjects(home)]


@pytest.mark.parametrize("most", [1, 2, 40])
def test_paging_past_the_reach_of_a_search_misses_nothing(home, monkeypatch, most):
    monkeypatch.setattr(browsing, "REACH", 3)
    for number in range(1, 12):
        home.send("odd@elsewhere.example", "needle" if number in (1, 2, 3, 8, 11) else "hay")
    pages = [found(home, words="needle", most=most)]
    while pages[-1].next_before:
        pages.append(found(home, pages[-1].next_before, most, words="needle"))
    assert [row.id for page in pages for row in page.rows] == [11, 8, 3, 2, 1]
    assert any(page.searched_back_to for page in pages)


def test_today_counts_by_who_got_a_mail(unwatched):
    order = one(to(PLUMBER, unwatched.send(IVY, "My kitchen sink is clogged.")))
    unwatched.send(PLUMBER, "We'll be there Wednesday at 9am.", answering=order)
    unwatched.send(TOMAS, "Can I keep a canoe in the bike shed?")
    unwatched.send(IVY, "Thanks!")
    with console_on(unwatched) as client:
        today = client.read("/today")
        assert re.search(r"2 replied ?1 passed on ?1 silent", today)
        assert re.search(r"Questions 1 Tomas Reyes .* Can I keep a canoe", client.read("/"))
        assert "No service is running" in today
        assert re.search(r"WO-1001 · Unit 1C .* Visit set", client.read("/work-orders"))


def test_set_aside_mail_is_retried(home, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(BudgetDesk, "decide", lambda *_: 1 / 0)
        home.send(NOOR, "How much is in Dining?")
    with console_on(home) as client:
        assert "ZeroDivisionError" in client.read("/mail", result="set-aside")
        assert "judged again" in client.submit("/mail/1/retry")
        assert "$350.00" in one(home.collect()).text
        assert "Only held or set-aside" in client.submit("/mail/1/retry", 400)


def test_revoking_a_rule_tells_the_owners_and_stops_its_filing(couple):
    couple.ask("yes", answering=couple.ask("Always file Fernhill Market as Groceries"))
    with console_on(couple) as client:
        key = re.search(r'name="key" value="(.*?)"', client.get("/rules").text)[1]
        assert "Ended" in client.submit("/rules/revoke", key=key)
        assert "not in force" in client.submit("/rules/revoke", 400, key=key)
    told = one(couple.collect())
    assert (told.to, "stopped filing" in told.text) == ([NOOR, ELI], True)
    assert [rule["automatic"] for rule in couple.hosted.records.listers["rules"]()] == [False]


def test_an_edited_policy_is_given_until_it_is_forgotten(office):
    question = "Is there parking?"
    older = office.ask(RENA, f"Steward, policy: {question} Only on the street.")
    with console_on(office) as client:
        client.submit("/policies/change", question=question, answer="Parking is in the new garage.")
        office.send(RENA, "yes", answering=older)
        assert "new garage" in office.ask(IVY, question).text
        client.submit("/policies/forget", key=question.casefold())
        assert "rear lot" in office.ask(TOMAS, question).text
        assert "imported one" in client.submit("/policies/forget", 400, key=question.casefold())

        before = office.rows("policies")
        page = client.submit("/policies", 400, question="Do you take Section 8?", answer="Never.")
        assert ("cannot be a policy" in page, "Never." in page) == (True, True)
        client.submit("/policies", 400, question=question, answer="  ")
        assert office.rows("policies") == before


def test_trying_a_mail_leaves_no_trace(office):
    written = {"sender": TOMAS, "text": "What is my balance? Also my sink is clogged."}
    with console_on(office) as client:
        page = client.submit("/try", verified="on", **written)
        assert all(part in page for part in ("Would reply", "$418.25", "WO-1001", "dry run"))
        assert "$418.25" not in client.submit("/try", **written)
        source = office.write(IVY, "Is there parking?").as_string()
        assert "rear lot" in client.submit("/try", pasted="yes", raw=source, verified="on")
    assert office.rows("mail") + office.rows("work-orders") + office.collect() == []


def test_today_tells_of_unfiled_charges_stuck_matters_and_mail_that_cannot_leave(home, monkeypatch):
    def refuse(*_):
        raise TryLater("The server is full.")

    monkeypatch.setattr(home.hosted.mailbox, "send", refuse)
    home.load("transactions", "date,payee,amount\n2026-03-02,QUILL BOOKS,-24.99\n")
    home.pass_time(timedelta(minutes=1))
    home.send(NOOR, "Groceries came up $80 short")
    with home.home.database.transaction() as connection:
        offer = matters.turns_after(connection, 1)[0].matter_id
        matters.mark_stuck(connection, offer, None, "KeyError: 7", None, home.now)
    with console_on(home) as client:
        today = client.read("/today")
        assert re.search(r"KeyError: 7 Stuck", client.read("/conversations"))
    told = ("1 transaction is not filed", "stuck on an error: 1", "again. The server is full.")
    assert [part for part in (*told, "Sending") if part not in today] == []


@pytest.mark.parametrize(
    "sender", ["Noor <noor@home.example>", "zoë@bücher.example", '"a b"@x.example', "a.@[1.2]"]
)
def test_any_typed_mail_is_tried_or_refused_in_words(home, sender):
    odd = "=?utf-8?q?=0A?= \x00\x85\u2028 😀\nFrom: x"
    with console_on(home) as client:
        fields = {"form_key": client.form_key, "sender": sender, "subject": odd, "text": odd}
        page = client.post("/try", data=fields).text
    assert "What would happen" in page or "one address" in page
