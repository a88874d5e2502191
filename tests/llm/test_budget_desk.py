import pytest

from tests.household import NOOR, approval, one

NONE = "none of these"


@pytest.fixture
def household(home, connect):
    return connect(home)


@pytest.fixture
def proposal(couple, connect):
    return one(connect(couple).post_charges("FERNHILL MARKET #44,-50.00"))


def test_a_balance_in_words_of_its_own(household, server):
    server.will("balance", "Dining")
    assert "$350.00" in household.ask("are we good to eat out on saturday").text
    kind, envelope = server.questions
    assert kind.choices == ["balance", "fix", "scan", NONE]
    assert envelope.choices == [*list(household.balances())[:-1], NONE]
    assert household.outcome.reason.endswith('was asked, and picked "balance" and "Dining".')
    assert "350" not in str([kind.body, envelope.body])


@pytest.mark.parametrize("text", ["the supermarket cleaned us out", "Food is $80 short"])
def test_a_picked_fix_is_only_an_offer(household, server, text):
    server.will("fix", "Groceries")
    before = household.balances()
    offer = household.ask(text)
    assert (household.outcome.primary, household.changes_since(before)) == ("Groceries", {})
    household.ask(approval(offer), offer)
    assert household.changes_since(before)["Groceries"] == 80


@pytest.mark.parametrize("script", [["apply"], ["fix", "Food"], ["fix", NONE], [NONE]])
def test_without_a_useful_pick_the_reply_is_the_rules_own(home, server, connect, script):
    text = "the supermarket cleaned us out"
    usual = home.ask(text).text
    server.will(*script)
    assert connect(home).ask(text).text == usual
    assert 'The LLM "local"' in home.outcome.reason


@pytest.mark.parametrize(
    "text",
    ["Groceries is short", "help", "thanks!", "undo", "Car is short", "move $5 from Dining", "fix"],
)
def test_it_is_not_asked_what_the_rules_can_read(household, server, text):
    household.send(NOOR, text)
    assert server.questions == []
    assert "LLM" not in household.outcome.reason


@pytest.mark.parametrize("text", ["let it rip I suppose", "the first one sounds lovely"])
def test_it_has_no_say_beside_an_offer(household, server, text):
    before, offer = household.balances(), household.ask("Groceries is short")
    household.ask(text, offer)
    assert (server.questions, household.changes_since(before)) == ([], {})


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
    household.send(sender, "Questions? We are here for you.", **options)
    assert server.questions == []


@pytest.mark.parametrize("text", ["kibble", "no, that was for the dog", "not groceries, kibble"])
def test_a_picked_category_is_a_question_until_an_owner_agrees(couple, proposal, server, text):
    server.will("Pets")
    question = couple.ask(text, proposal)
    assert "Should I file $50.00 at Fernhill Market on Mar 2 under Pets?" in question.text
    assert couple.category(50) is None
    assert ("Groceries" in server.questions[0].choices) == ("not groceries" not in text)
    couple.ask("ok", question)
    assert (couple.category(50), len(server.questions)) == ("Pets", 1)


def test_a_no_to_the_pick_files_nothing(couple, proposal, server):
    server.will("Pets")
    couple.ask("no", couple.ask("kibble", proposal))
    assert (couple.category(50), len(server.questions)) == (None, 1)


def test_a_category_that_the_model_invents_is_not_created(couple, proposal, server):
    server.will("Pet Stuff")
    before = couple.balances()
    question = couple.ask("kibble", proposal)
    assert "I found no category in that. Is $50.00" in question.text
    assert "Pet Stuff" not in question.text + couple.outcome.reason
    assert (couple.category(50), couple.balances()) == (None, before)


@pytest.mark.parametrize(
    "text", ["ok", "gifts", "maybe gifts?", "what is this?", "$20 kibble, rest wine", "skip"]
)
def test_other_answers_are_left_to_the_rules(couple, proposal, server, text):
    couple.send(NOOR, text, answering=proposal)
    assert server.questions == []


def test_in_a_digest_only_the_doubtful_line_is_sent(couple, server, connect):
    couple.restart(triage="digest")
    connect(couple).post_charges("FERNHILL MARKET #9,-57.31", "ALDER DEPOT 12,-36.44")
    digest = one(couple.wait(hours=22))
    server.will("Pets")
    question = couple.ask("1 gifts\n2 kibble", digest)
    assert [asked.text for asked in server.questions] == ["kibble"]
    assert "2. Should I file $36.44 at Alder Depot on Mar 2 under Pets?" in question.text
    assert (couple.category("57.31"), couple.category("36.44")) == ("Gifts", None)
    couple.ask("yes", question)
    assert couple.category("36.44") == "Pets"
