import pytest

from steward.core.errors import BadInput
from tests.household import ELI, NOOR, approval, one


def test_an_offer_has_three_ranked_options_about_one_envelope(home):
    before, offer = home.balances(), home.ask("Groceries came up $80 short")
    assert offer.to == [NOOR]
    assert offer.text.startswith("Groceries is overspent by $80.00.")
    assert "Option A (recommended): Transfer now\n- Move $80.00 from Dining" in offer.text
    assert "After: Groceries $0.00, Dining $270.00." in offer.text
    assert "Option B: Reroute the next deposit" in offer.text
    assert "share of each deposit from $250.00 to $290.00" in offer.text
    assert offer.text.count("Groceries stays short until Mar 15.") == 2
    for unrelated in ("Mortgage", "Car Insurance", "Also noticed", "ALLOW", "?", "YES"):
        assert unrelated not in offer.text
    assert home.balances() == before


def test_the_subject_stands_in_only_for_a_fresh_mail_with_no_body(home):
    subject = "Groceries is $80 short"
    for body in ("", "Sent from my iPhone", "-- \nNoor Haddad\n555-0142", "Thanks!"):
        assert "APPLY A" in one(home.send(NOOR, body, subject)).text
    assert "APPLY" not in one(home.send(NOOR, "ping", subject)).text
    assert one(home.send(NOOR, "", f"Re: {subject}")).text.startswith("Fix what?")


def test_an_envelope_that_is_only_off_course_is_not_given_a_transfer_first(home):
    offer = home.ask("Car Insurance looks short")
    assert "on course to be $200.00 short by Mar 28" in offer.text
    assert "Option A (recommended): Change the standing deposit share" in offer.text


def test_a_need_that_cannot_be_met_is_told_how_much_can(empty_home):
    empty_home.load("envelopes", "name,balance,needs\nVet,-300,\nFood,120,100\nBooks,15,\n")
    empty_home.restart(deposit="0")
    offer = empty_home.ask("Vet is short")
    assert "all that can be spared: $35.00, which leaves $265.00 to find" in offer.text
    assert "Vet is overspent by $265.00" in empty_home.ask(approval(offer), offer).text
    assert "I can cover $0.00 of it" in empty_home.ask("Vet is short").text


def test_with_nothing_wrong_it_gives_the_balance_and_asks_which_change(home):
    question = home.ask("Hobbies is $25 short")
    assert "Nothing is wrong in the ledger: Hobbies has $140.00." in question.text
    assert "APPLY" not in question.text
    assert "Move $25.00 from Dining to Hobbies" in home.ask("a transfer now", question).text


@pytest.mark.parametrize(
    ("answer", "step"),
    [
        ("routing", "Send Hobbies an extra $25.00 from the unassigned part of the Mar 15"),
        ("a rule please", "Raise the Hobbies share of each deposit from $30.00 to $55.00"),
        ("take $10 from Dining", "Move $10.00 from Dining to Hobbies"),
        ("Route $25.00 to Hobbies", "Send Hobbies an extra $25.00"),
        ("Add $25.00 per deposit to Hobbies", "from $30.00 to $55.00"),
    ],
)
def test_each_answer_to_which_change_gets_its_plan(home, answer, step):
    assert step in home.ask(answer, home.ask("Hobbies is $25 short")).text


def test_the_ledger_outranks_the_amount_named_until_the_owner_insists(home):
    offer = home.ask("Groceries is $120 short")
    assert "You wrote $120.00; I go by the ledger." in offer.text
    assert "Move $120.00 from Dining to Groceries" in home.ask("make it $120.00", offer).text


def test_another_donor_can_be_asked_for_or_ruled_out(home):
    offer = home.ask("Groceries is short")
    assert "Move $80.00 from Hobbies" in home.ask("use Hobbies instead", offer).text
    assert "Move $80.00 from Hobbies" in home.ask("Groceries is short, don't touch Dining").text


def test_a_move_is_read_back_and_made_only_on_approval(home):
    before, offer = home.balances(), home.ask("move $50 from Dining to Hobbies")
    assert "APPLY B" not in offer.text
    assert home.balances() == before
    home.ask(approval(offer), offer)
    assert home.changes_since(before) == {"Dining": -50, "Hobbies": 50}


def test_a_named_donor_gives_only_what_it_can_spare(home):
    assert "Move $300.00 from Dining" in home.ask("move $340 from Dining to Hobbies").text
    refusal = home.ask("move $20 from Car Insurance to Hobbies").text
    assert "Car Insurance has nothing to spare" in refusal
    assert "Related: Car Insurance is on course to be $200.00 short" in refusal


def test_a_move_already_made_is_only_ever_recorded(home):
    before, offer = home.balances(), home.ask("I moved $50 from Hobbies to Groceries")
    assert (home.outcome.intent, home.outcome.primary) == ("specific_fix", "Groceries")
    assert "Groceries would then still be $30.00 short" in offer.text
    assert home.balances() == before
    home.ask(approval(offer, "B"), offer)
    assert home.changes_since(before) == {"Groceries": 80, "Hobbies": -50, "Dining": -30}


def test_the_trouble_that_a_recorded_move_leaves_is_related(home):
    offer = home.ask("I moved $200 from Hobbies to Groceries")
    assert "Related: once that is recorded, Hobbies is overspent by $60.00." in offer.text


@pytest.mark.parametrize(
    ("opening", "question", "answer", "step"),
    [
        ("We shifted $30", "Which envelope gave the $30.00", "Dining to Hobbies", "Record $30.00"),
        ("move $30 from Dining", "should receive the $30.00", "hobbies", "Move $30.00 from Dining"),
        ("move some from Dining to Hobbies", "How much should go", "30", "Move $30.00 from Dining"),
        ("move €30 from Dining to Hobbies", "How much is it in USD?", "33", "Move $33.00"),
        ("move $30 from Boat to Hobbies", 'no envelope called "Boat"', "Dining", "Move $30.00"),
        ("car is due", "Car Insurance or Car Repairs?", "insurance", "Car Insurance is on course"),
        ("car is due", "or Car Repairs?", "not repairs", "Car Insurance is on course"),
        ("car is due", "or Car Repairs?", "the first one", "Car Insurance is on course"),
        (
            "<short> [Boat|to] is short [$80|amount]",
            'no envelope called "Boat"',
            "groceries",
            "Move $80.00",
        ),
        ("fix Groceries", "an amount for Groceries", "$80", "Move $80.00"),
        ("fix it", "Fix what?", "Groceries", "Move $80.00 from Dining to Groceries"),
    ],
)
def test_a_question_remembers_the_request(home, opening, question, answer, step):
    asked = home.ask(opening)
    assert question in asked.text
    assert step in home.ask(answer, asked).text


def test_also_noticed_is_a_setting(home):
    home.restart(also_noticed=True)
    assert "Also noticed: Mortgage is $100.00 short" in home.ask("Groceries is short").text


def test_restore_pays_the_donor_back_from_deposits(home):
    before, offer = home.balances(), home.ask("Groceries is short\nRESTORE: 14")
    assert "Pay Dining back $80.00 from the unassigned part of the Mar 15 deposit" in offer.text
    home.ask(approval(offer), offer)
    home.deposit()
    changes = home.changes_since(before)
    assert (changes["Dining"], changes["Groceries"], changes["Unassigned"]) == (70, 330, 420)


def test_restore_says_so_when_no_deposit_comes_in_time(home):
    assert "Nothing is paid back" in home.ask("Groceries is short\nRESTORE: 5").text


def test_a_phase_shapes_the_offer(home):
    home.restart(phases={"lean": {"needs": {"Dining": "340"}}})
    offer = home.ask("Groceries is short\nPHASE: Lean")
    assert "Move $80.00 from Hobbies" in offer.text
    assert 'no phase called "fat". The phases are: lean.' in home.ask("PHASE: fat", offer).text
    assert "Moved $80.00 from Hobbies" in home.ask(approval(offer), offer).text


def test_figures(home):
    assert home.ask("how much is left in Dining?").text == "Dining has $350.00 and needs $50.00."
    lines = [line for line in home.ask("scan").text.splitlines() if line.startswith("- ")]
    assert [line.split(" is ")[0] for line in lines] == [
        "- High: Groceries",
        "- High: Mortgage",
        "- Medium: Car Insurance",
    ]


def test_guidance_uses_the_households_names_and_never_the_ledger(home, monkeypatch):
    home.load("envelopes", "name,balance\nFood Shop,5\n")
    monkeypatch.delattr(type(home.hosted.desk.ledger), "read")
    pong, vague, amount, help_ = map(home.ask, ("ping", "fix it", "we moved $80", "??"))
    assert len(pong.text.splitlines()) <= 6
    assert (pong.text.count("\n- "), vague.text.count("\n- ")) == (2, 3)
    assert vague.text.startswith("Fix what?")
    assert "Which envelope gave the $80.00, and which received it?" in amount.text
    assert "from Food Shop to Groceries" in help_.text


def test_every_example_in_the_help_is_understood(home):
    examples = [line.split('"')[1] for line in home.ask("help").text.splitlines() if '- "' in line]
    intents = [home.preview(home.write(ELI, example)).intent for example in examples]
    assert intents == [
        "specific_fix",
        "specific_fix",
        "balance",
        "scan",
        "rule",
        "list_rules",
        "deposit",
        *["household"] * 3,
    ]


def test_a_bill_that_an_owner_calls_overdue_is_due_now(home):
    home.wait(days=4)
    assert "Nothing is wrong" in home.ask("Mortgage is short").text
    offer = home.ask("Mortgage is overdue")
    assert "Moved $100.00 from Dining to Mortgage" in home.ask(approval(offer), offer).text


def test_a_pasted_option_approves_nothing_and_is_told_what_would(home):
    before, offer = home.balances(), home.ask("Groceries is $80 short")
    answer = home.ask(
        offer.text[offer.text.index("Option A") : offer.text.index("Option B")], offer
    )
    assert "a quote of them is no approval" in answer.text
    assert home.balances() == before
    home.ask(approval(answer).replace("APPLY A ", "APPLY: A <") + ">", answer)
    assert home.balances()["Groceries"] == 0


@pytest.mark.parametrize(
    ("kind", "payment", "is_paid"),
    [
        ("transactions", "2026-03-02,Lender,-1200", True),
        ("history", "2026-02-27,Lender,-1150", True),
        ("transactions", "2026-03-02,Lender,-35", False),
        ("history", "2026-02-09,Lender,-1200", False),  # February's, paid late.
    ],
)
def test_a_bill_that_was_paid_early_is_not_short(home, kind, payment, is_paid):
    home.load(kind, f"date,payee,amount,category\n{payment},Mortgage\n")
    home.wait(minutes=5)
    for words in ("Mortgage is due", "scan"):
        assert ("short for Thursday, Mar 5" in home.ask(words).text) != is_paid
    assert ("bill for Mar 5 is paid" in home.ask("Is the mortgage paid?").text) == is_paid


def test_no_envelope_takes_the_name_of_the_pool(home):
    with pytest.raises(BadInput, match=r"row 3.*Rename the envelope"):
        home.load("envelopes", "name,balance\nPets,5\nunassigned,20\n")
    assert "Pets" not in home.balances()
