import pytest

from steward.models.local import LocalModel
from tests.household import ENVELOPES, HISTORY, NOOR, SETTINGS, Household, approval, one

pytestmark = pytest.mark.sqlite

EXACT = {
    "Groceries came up $80 short": "APPLY A",
    "Move $50 from Dining to Hobbies": "APPLY A",
    "I moved $50 from Dining to Hobbies": "Record",
    "The paycheck came in": "Share out",
    "How much is left in Dining?": "$350.00",
    "What did we spend on Dining?": "was spent",
    "What bills are due?": "Mortgage",
    "Overview": "Rainy Day",
    "Always file Otter Cafe as Dining": "YES",
    "List my rules": "no rules",
    "Pause": "paused",
    "Unfiled": "No transaction",
    "help": "what I can do",
}


@pytest.fixture
def modelless(tmp_path, database):
    household = Household(tmp_path, SETTINGS, database=database, embedding_model="none")
    household.load("envelopes", ENVELOPES)
    yield household
    household.home.close()


def test_the_exact_forms_do_not_load_the_model(home, monkeypatch):
    monkeypatch.delattr(LocalModel, "_found")
    for text, answer in EXACT.items():
        assert answer in one(home.preview(home.write(NOOR, text)).mails).text, text
    offer = home.ask("Groceries is short")
    done = home.ask(f"{approval(offer)}\n\nThanks,\nNoor", offer)
    assert home.ask("undo", done).text.startswith("Undone")


def test_a_digest_is_answered_by_number(modelless):
    modelless.load("history", HISTORY)
    modelless.post_charges("FERNHILL MARKET #44,-50.00", "OTTER CAFE,-9.00")
    digest = one(modelless.wait(days=1))
    modelless.ask("1: $20 hobbies, rest groceries\nrest fine", digest)
    assert modelless.category(50) == "Hobbies $20.00 and Groceries $30.00"
    assert modelless.category(9) == "Dining"


def test_all_else_is_owned_up_to_and_holds_an_approval_back(modelless):
    before, offer = modelless.balances(), modelless.ask("Groceries is short")
    told = modelless.ask(f"{approval(offer)}\nWhat a week it has been.", offer)
    assert 'I did nothing about "What a week it has been."' in told.text
    assert modelless.changes_since(before) == {}
