"""A couple's month, with every mail that Steward sends in it."""

import pytest

from tests.household import ELI, NOOR, one

ENVELOPES = """\
name,balance,needs,due_day,per_deposit,protection
Rent,1500,1500,5,750,protected
Electric,20,140,12,40,
Groceries,420,100,,350,
Dining,210,,,110,
Gifts,60,,,25,
Pets,80,,,40,
Repairs,440,,,50,
"""
HISTORY = """\
date,payee,amount,category
2026-02-05,OAKLINE PROPERTY,-1500,Rent
2026-02-12,CITY POWER,-138.75,Electric
2026-01-19,FERNHILL MARKET #12,-94.05,Groceries
2026-02-06,FERNHILL MARKET #31,-58.40,Groceries
"""
AWAY = {"Auto-Submitted": "auto-replied"}


@pytest.fixture
def home(empty_home):
    empty_home.restart(watch_overspending=True)
    empty_home.load("envelopes", ENVELOPES)
    empty_home.load("history", HISTORY)
    return empty_home


def until(home, day):
    """All that the mornings bring, up to that day of March."""
    return [mail for _ in range(day - home.now.day) for mail in home.wait(days=1)]


def test_a_month(home):
    assert home.ask("Where does Dining stand?").text == "Dining has $210.00."

    # A doubtful answer is remembered, so that a partner's "all ok" does not file our guess.
    home.post_charges("FERNHILL MARKET #12,-88.14", "PETCO 1123,-42.99", "LARK & WREN,-36.48")
    digest = one(until(home, 3))
    assert "2. $42.99 at Petco on Mar 2: Pets?" in digest.text
    assert "3. Should I file" in home.ask("3 is probably gifts", digest).text
    filed, figure = home.send(ELI, "all ok. how much is left in groceries?", answering=digest)
    assert f"under Gifts? That is how I read a reply from {NOOR}." in filed.text
    assert figure.text.startswith("Groceries has $331.86")
    assert "That leaves out $36.48 of spending that is not filed" in figure.text
    filed = home.ask("that was flowers for mum, so gifts", filed)
    assert 'under Gifts. Memo: "flowers for mum"' in filed.text
    assert home.send(ELI, "Good to know, thanks", answering=filed) == []

    # A bill is warned of a week ahead. Noor hedges, approves, and changes her mind.
    warning = one(until(home, 5))
    assert warning.subject == "Electric needs cover by Mar 12"
    assert "Nothing has changed" in home.ask("APPLY A\nEli has to agree first", warning).text
    done = home.ask("ok, option 1 it is", warning)
    assert "Moved $120.00 from Groceries to Electric" in done.text
    undone, offer = home.send(NOOR, "undo that and take it from dinning instead", answering=done)
    assert "Groceries $331.86" in undone.text
    assert "Moved $120.00 from Dining to Electric" in home.ask("yes please", offer).text
    assert "was undone on Mar 5" in home.ask("APPLY A", undone).text

    # Noor's autoresponder grants nothing.
    read_back = home.ask("Always put Fernhill in groceries please", sender=ELI)
    assert read_back.text.startswith(f"I understood from {ELI} that")
    assert home.send(NOOR, "Yes, I am on holiday.", answering=read_back, headers=AWAY) == []
    assert home.automatic() == []
    home.ask("yep 👍", read_back, ELI)

    # Eli was told of the first cover, so he hears that it was undone.
    news = one(until(home, 12))
    assert news.to == [ELI]
    assert "Moved $120.00 from Electric to Groceries" in news.text

    # The bill comes in $2.18 higher, which is not worth a second warning.
    home.post_charges("CITY POWER,-142.18", "FERNHILL MARKET #12,-97.66", "FERNHILL MARKET,-141.20")
    digest = one(until(home, 13))
    assert "Filed $142.18 at City Power" in home.ask("Everything's right", digest).text
    assert "the bank calls it" in home.ask("what was the 141 one?", digest).text

    # On payday morning the pay is counted on, though nobody has recorded it yet.
    assert until(home, 15) == []
    deposit = home.ask("got payed today!")
    assert "- Groceries: +$350.00, making $443.00" in home.ask("yes", deposit).text
    home.post_charges("ACME PAYROLL,1800.00")
    assert "deposit" not in home.ask("ok", one(until(home, 16)), ELI).text

    # Two requests in one mail get two offers, and one of them was a slip.
    first, second = home.send(NOOR, "Move $30 from Dining to Gifts. Move $20 from Repairs to Pets.")
    assert "Moved $30.00 from Dining to Gifts" in home.ask("Yes, go ahead, thanks", first).text
    corrected = home.ask("oops I meant to gifts, not pets", second)
    assert "was cancelled" in home.ask("APPLY A", second).text
    assert home.ask("no", corrected).text == "Cancelled. Nothing has changed."

    # A charge that nobody answers for is handed back once, even with no digest to carry it.
    home.post_charges("VENMO PAYMENT,-40.00")
    one(until(home, 17))
    assert one(until(home, 31)).subject == "Left unfiled, Mar 27"
    spending = home.ask("what did we spend on groceries this month?")
    assert spending.text.startswith("So far in March, $327.00 was spent from Groceries, in 3")
    assert "left no question open" in home.ask("yes", spending).text


def test_a_donor_is_changed_after_the_move_only_by_approving_its_undoing(home):
    before = home.balances()
    done = home.ask("yes", home.ask("Move $20 from Pets to Gifts"))
    undoing = home.ask("that should have come from Dining instead", done)
    assert home.changes_since(before) == {"Pets": -20, "Gifts": 20}
    _, offer = home.send(NOOR, "yes", answering=undoing)
    assert home.changes_since(before) == {}
    home.ask("Sounds good, thanks", offer)
    assert home.changes_since(before) == {"Dining": -20, "Gifts": 20}


def test_a_bill_that_came_in_low_raises_no_alarm(home):
    home.post_charges("CITY POWER,-15.00,Electric", header="payee,amount,category")
    assert until(home, 8) == []


def test_under_a_balance_that_means_its_envelope(home):
    offer = home.ask("<move> move [20|amount] of that to [gifts|to]", home.ask("how's dining"))
    assert "Move $20.00 from Dining to Gifts" in offer.text


def test_bills_are_listed_by_their_day(home):
    lines = home.ask("what bills are coming up?").text.splitlines()
    assert [line.split()[1] for line in lines[1:]] == ["Rent", "Electric"]


def test_a_question_above_a_receipt_is_answered_and_names_no_category(home):
    forward = (
        "---------- Forwarded message ---------\nFrom: Alder Depot <shop@alder.example>\n"
        "Date: Mon, Mar 2, 2026 at 8:00 AM\nSubject: Your receipt\n\nReceipt\nTotal: $21.50"
    )
    mails = home.send(ELI, f"How much is in pets?\n\n{forward}", "Fwd: Your receipt")
    assert sorted(mail.text[:15] for mail in mails) == ["I read the rece", "Pets has $80.00"]
    home.post_charges("ALDER DEPOT 775,-21.50")
    assert "the note with its receipt" not in one(until(home, 3)).text


def test_a_word_of_a_reason_is_not_taken_for_a_second_category(home):
    home.load("envelopes", "name,balance\nCar Insurance,10")
    home.post_charges("SHELL OIL,-14.00")
    home.ask("that one was a car wash, repairs", one(until(home, 3)))
    assert home.category(14) == "Repairs"
