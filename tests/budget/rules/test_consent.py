from datetime import timedelta

import pytest

from tests.household import ELI, NOOR, one

WISH = "Always categorize Fernhill Market as Groceries"
RULE = [("Fernhill Market", "Groceries")]


@pytest.fixture
def read_back(couple):
    return couple.ask(WISH)


def test_a_wish_on_any_thread_is_read_back_to_all_on_a_thread_of_its_own(couple):
    proposal = one(couple.post_charges("OTTER CAFE,-5.00"))
    read_back = couple.ask(WISH, proposal)
    assert (read_back.to, read_back.message["In-Reply-To"]) == ([NOOR, ELI], None)
    for part in ("Fernhill Market as Groceries", "flagged", "undone", "YES", "NO"):
        assert part in read_back.text
    assert (couple.automatic(), couple.category(5)) == ([], None)


def test_two_yeses_apply_once(couple, read_back):
    assert couple.ask("Yes please", read_back, ELI).to == [ELI, NOOR]
    assert couple.send(NOOR, "YES", answering=read_back) == []
    assert (couple.outcome.intent, couple.automatic()) == ("yes", RULE)


def test_one_no_blocks_it_or_takes_it_away_in_a_line(couple, read_back):
    assert len(couple.ask("no", read_back, ELI).text.splitlines()) == 1
    again = couple.ask("yes", read_back)
    assert ("YES" in again.text, couple.automatic()) == (True, [])
    couple.ask("yes", again)
    assert "stopped filing" in couple.ask("no", again, ELI).text
    assert couple.automatic() == []


def test_anything_else_leaves_it_open_without_extending_it(couple, read_back):
    couple.wait(days=6)
    nudge = couple.ask("Yes, but only under $50", read_back)
    assert (couple.outcome.intent, "YES" in nudge.text) == ("unclear", False)
    assert couple.send(NOOR, WISH) == []
    couple.now += timedelta(days=1)
    assert "YES" in couple.ask("yes", nudge).text
    assert couple.automatic() == []


def test_a_resend_after_it_has_lapsed_opens_a_new_one(couple, read_back):
    assert couple.wait(days=8) == []
    fresh = couple.ask(WISH.lower())
    assert "newer mail" in couple.ask("yes", read_back).text
    couple.ask("yes", fresh)
    assert couple.automatic() == RULE


def test_a_reaction_a_robot_and_a_forgery_grant_nothing(couple, read_back):
    reaction = couple.write(ELI, "👍", answering=read_back)
    reaction.set_content("👍", disposition="inline")
    reaction.replace_header("Content-Disposition", "reaction")
    couple.deliver(reaction)
    away = {"Auto-Submitted": "auto-replied"}
    assert couple.send(ELI, "Yes", answering=read_back, headers=away) == []
    couple.send(ELI, "YES", answering=read_back, forged=True)
    assert couple.automatic() == []


def test_a_yes_without_thread_headers_needs_the_token_once_two_are_open(couple, read_back):
    couple.ask("Always file Otter Cafe as Dining")
    which = couple.ask("yes")
    assert ("Fernhill Market" in which.text, "Otter Cafe" in which.text) == (True, True)
    token = read_back.text.split()[-1]
    couple.send("eve@elsewhere.example", f"YES {token}")
    assert couple.automatic() == []
    couple.ask(f"YES {token}")
    assert couple.automatic() == RULE


def test_a_rule_makes_up_no_category(couple):
    assert "No rule was made" in couple.ask("Always file Otter Cafe as Zorbs").text
    assert "cannot have conditions" in couple.ask(f"{WISH}, but only under $50").text
    assert couple.rows("matters") == []


def confirm(couple, payee, *amounts):
    """The mails besides the confirmations."""
    proposals = (one(couple.post_charges(f"{payee},-{amount}")) for amount in amounts)
    return [m for p in proposals for m in couple.send(NOOR, "ok", answering=p) if "YES" in m.text]


def test_three_confirmations_earn_one_offer_and_history_does_not_count(couple):
    assert confirm(couple, "FERNHILL MARKET #1", 51, 52) == []
    offer = one(confirm(couple, "FERNHILL MARKET #2", 53))
    assert (offer.message["In-Reply-To"], couple.automatic()) == (None, [])
    couple.wait(days=8)
    assert confirm(couple, "FERNHILL MARKET #2", 54, 55, 56) == []


def test_no_offer_for_a_payee_that_had_another_category_or_sells_everything(couple):
    couple.load("history", "date,payee,amount,category\n2025-01-05,OTTER CAFE,-9,Gifts")
    assert confirm(couple, "OTTER CAFE", 5, 6, 7) + confirm(couple, "TARGET 0042", 11, 12, 13) == []


def test_yes_always_files_this_one_and_reads_the_rule_back(couple):
    proposal = one(couple.post_charges("OTTER CAFE,-5.00"))
    mails = couple.send(NOOR, "<yes> yes, <rule> always do that", answering=proposal)
    assert sorted("YES" in mail.text for mail in mails) == [False, True]
    assert (couple.category(5), couple.automatic()) == ("Dining", [])


@pytest.mark.parametrize(
    ("words", "is_granted"),
    [
        (f"Yes, {WISH}", True),
        ("Yes, groceries", True),
        ("Yes, go ahead. Thanks, Noor", True),
        ("Yes. And always put Otter Cafe in Dining", True),
        ("Yes, gifts", False),
        ("Yes, always put it in Gifts", False),
    ],
)
def test_a_yes_may_repeat_the_rule_but_not_change_it(couple, read_back, words, is_granted):
    assert couple.send(NOOR, words, answering=read_back)
    assert couple.automatic() == RULE * is_granted


def test_a_changed_split_replaces_the_open_read_back(couple):
    first = couple.ask("Always split Alder Depot 70/30 repairs and pets")
    second = couple.ask("Always split Alder Depot 50/50 repairs and pets")
    couple.ask("yes", first)
    couple.ask("yes", second)
    assert couple.automatic() == [("Alder Depot", "50% Repairs and 50% Pets")]


def test_two_known_payees_get_a_read_back_each(couple):
    couple.wait(minutes=1)
    assert len(couple.send(NOOR, "Always file Otter Cafe and Aldi as Dining")) == 2
    assert "Barnes and Noble" in couple.ask("Always file Barnes and Noble as Gifts").subject
