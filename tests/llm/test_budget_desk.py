"""The LLM as the budget desk's second reader. `<other>` is what the local model could not read."""

import pytest

from tests.household import NOOR, approval, one
from tests.servers.llm import reading


@pytest.fixture
def household(home, connect):
    return connect(home)


@pytest.fixture
def proposal(couple, connect):
    return one(connect(couple).post_charges("FERNHILL MARKET #44,-50.00"))


def test_it_can_find_a_question_and_is_told_no_figure(household, server):
    text = "are we flush for dining"
    server.will(reading(text, "balance", about="dining"))
    assert "$350.00" in household.ask(f"<other> {text}").text
    assert "was asked, and guessed: balance." in household.outcome.reason
    assert "350" not in str(one(server.questions).body)


def test_a_move_that_it_finds_is_only_an_offer(household, server):
    text = "bung a tenner, $10, at hobbies off dining"
    server.will(reading(text, "move", amount="$10", to="hobbies", from_="dining"))
    before, offer = household.balances(), household.ask("yes", household.ask(f"<other> {text}"))
    assert household.changes_since(before) == {}
    household.ask(approval(offer), offer)
    assert household.changes_since(before) == {"Dining": -10, "Hobbies": 10}


@pytest.mark.parametrize(
    "form",
    [
        reading("the larder is bare", "apply"),
        reading("the larder is bare", "short", to="Groceries"),
        reading("Groceries is short", "short"),
        {"clauses": []},
        "fix",
    ],
)
def test_words_that_the_mail_does_not_hold_are_not_used(home, server, connect, form):
    text = "<other> the larder is bare"
    usual = home.ask(text).text
    server.will(form)
    assert connect(home).ask(text).text == usual
    assert 'The LLM "local"' in home.outcome.reason


@pytest.mark.parametrize(
    "text", ["Groceries is short", "help", "thanks!", "undo", "<scan> how do we stand"]
)
def test_it_is_not_asked_what_was_read_without_it(household, server, text):
    household.send(NOOR, text)
    assert server.questions == []
    assert "LLM" not in household.outcome.reason


@pytest.mark.parametrize("act", ["yes", "chat"])
def test_it_never_says_yes_and_never_clears_a_doubt(household, server, act):
    before, offer = household.balances(), household.ask("Groceries is short")
    server.will(reading("let it rip", act))
    household.ask("<other> let it rip", offer)
    household.ask("<yes> Yes. <other> let it rip", offer)
    assert (len(server.questions), household.changes_since(before)) == (2, {})


def test_an_undo_that_it_finds_moves_nothing_back(household, server):
    offer = household.ask("Groceries is short")
    done = household.ask(approval(offer), offer)
    before = household.balances()
    server.will(reading("scrub it", "undo"))
    household.ask("<other> scrub it", done)
    assert household.changes_since(before) == {}


@pytest.mark.parametrize(
    ("sender", "options"),
    [
        ("no-reply@bank.example", {}),
        ("eve@elsewhere.example", {}),
        (NOOR, {"forged": True}),
        (NOOR, {"headers": {"Auto-Submitted": "auto-replied"}}),
    ],
)
def test_mail_that_the_screen_stops_reaches_no_model(household, server, sender, options):
    household.send(sender, "<other> Questions? We are here for you.", **options)
    assert server.questions == []


@pytest.mark.parametrize(("answer", "filed"), [("ok", "Pets"), ("no", None)])
def test_a_category_that_it_finds_waits_for_an_owner(couple, proposal, server, answer, filed):
    server.will(reading("kibble, so pets innit", "file", to="pets"))
    question = couple.ask("<other> kibble, so pets innit", proposal)
    assert "Should I file $50.00 at Fernhill Market on Mar 2 under Pets?" in question.text
    assert couple.category(50) is None
    couple.ask(answer, question)
    assert (couple.category(50), len(server.questions)) == (filed, 1)
