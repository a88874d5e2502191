"""The promise that nothing is dropped in silence."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from steward.cli.why import explain
from tests.household import NOOR, approval

CLAUSES = [
    "<yes> Fine by me.",
    "<yes> [The rest|rest] is ok.",
    "<yes> [2|item] is right.",
    "<file> [4|item] is [gifts|to].",
    "<file> [All|all] of it is [gifts|to].",
    "<hold> Leave [1|item].",
    "<undo> Undo that.",
    "<no> No.",
    "<dismiss> It is a transfer.",
    "<move> Move [$5|amount] from [pets|from] to [gifts|to].",
    "<rule> Always file [Aldi|payee] as [groceries|to].",
    "<resume> Resume the rules.",
    "<chat> Good morning.",
]
UNREAD = [
    "<other> Tell Eli to ring me.",
    "<other> Frob the $12 one.",
    "<spent> Sum [since then|if].",
]
CHANGES = ("Filed ", "Changed ", "Took ", "Left ", "Moved ", " agreed", "is on again")


def changes(family, tagged, answering):
    outcome = family.preview(family.write(NOOR, tagged, answering=answering))
    lines = (line for mail in outcome.mails for line in mail.text.splitlines())
    return {line for line in lines if any(word in line for word in CHANGES)}, outcome


@pytest.mark.sqlite
def test_an_unread_clause_never_makes_steward_do_more(family, digest):
    offer = family.ask("Move $30 from Dining to Gifts")
    done = family.ask("APPLY A", family.ask("Move $3 from Dining to Pets"))
    read_back = family.ask("Always file Otter Cafe as Dining")
    threads = [None, digest, family.ask("3 pets", digest), offer, done, read_back]

    @settings(max_examples=60, suppress_health_check=list(HealthCheck))
    @given(
        st.lists(st.sampled_from(CLAUSES), min_size=1, max_size=3, unique=True),
        st.sampled_from(UNREAD),
        st.integers(0, 3),
        st.sampled_from(threads),
    )
    def check(clauses, unread, at, answering):
        without, _ = changes(family, " ".join(clauses), answering)
        longer = " ".join([*clauses[:at], unread, *clauses[at:]])
        with_it, outcome = changes(family, longer, answering)
        assert with_it <= without
        assert any(unread.split()[1] in passage for passage in outcome.unread)
        assert sum("I did nothing about" in mail.text for mail in outcome.mails) == 1

    check()


def test_unread_words_hold_an_approval_back_and_why_shows_the_reading(family, capsys):
    before, offer = family.balances(), family.ask("Move $30 from Dining to Gifts")
    mail = family.write(NOOR, "<yes> Lovely. <other> Ring Eli. <chat> Bye!", answering=offer)
    assert family.deliver(mail).unread == ("Ring Eli.",)
    assert approval(offer) in family.collect()[0].text
    assert family.changes_since(before) == {}
    explain(family.home, mail["Message-ID"])
    shown = "Agree, held back (100%): Lovely.\n    unread: Ring Eli.\n    small talk: Bye!"
    assert shown in capsys.readouterr().out


def test_what_lies_past_the_longest_text_is_unread(family):
    before, offer = family.balances(), family.ask("Move $30 from Dining to Gifts")
    family.ask(f"{approval(offer)}\n{'Thanks. ' * 600}Not really.", offer)
    assert (bool(family.outcome.unread), family.changes_since(before)) == (True, {})
