"""Requests and revisions that name who is to give."""

import re

from tests.household import NOOR, approval

REQUESTS = [
    ("Move $80 from Dining and Hobbies to Groceries", {"Dining": 40, "Hobbies": 40}),
    ("Move $400 from Dining and Hobbies to Groceries", {"Dining": 260, "Hobbies": 140}),
    ("Move $50 from Dining and $30 from Hobbies to Groceries", {"Dining": 50, "Hobbies": 30}),
    ("Move $50 from Dining to Groceries and $30 from Hobbies", {"Dining": 50, "Hobbies": 30}),
    ("Take $20 each from Dining and Hobbies for Groceries", {"Dining": 20, "Hobbies": 20}),
    ("Groceries is short, take it from Hobbies or Dining", {"Hobbies": 80}),
    ("Move $50 from Dining and Car Repairs to Groceries", {"Dining": 50}),
    ("Move $50 from Unassigned to Groceries", {}),
    ("I moved $50 from Dining and $9 from Hobbies to Groceries", {"Dining": 50, "Hobbies": 9}),
]
REVISIONS = [
    ("take it from Hobbies and Dining", {"Dining": 40, "Hobbies": 40}),
    ("use Hobbies and Dining instead", {"Dining": 40, "Hobbies": 40}),
    ("half from Hobbies, half from Dining", {"Dining": 40, "Hobbies": 40}),
    ("split it between Dining and Hobbies", {"Dining": 40, "Hobbies": 40}),
    ("$50 from Hobbies and $30 from Dining", {"Dining": 30, "Hobbies": 50}),
    ("$10 from Hobbies and the rest from Dining", {"Dining": 70, "Hobbies": 10}),
    ("not Dining", {"Hobbies": 80}),
]


def gifts(home, words, offer=None):
    (mail,) = home.preview(home.write(NOOR, words, answering=offer)).mails
    steps = re.findall(r"\$(\d+)\.00 from (.+) to Groceries", mail.text.partition("Option B")[0])
    return {donor: int(amount) for amount, donor in steps}


def test_every_donor_that_a_request_names_gives_and_no_other(home):
    assert [(words, gifts(home, words)) for words, _ in REQUESTS] == REQUESTS


def test_a_revision_may_name_several_donors(home):
    offer = home.ask("Groceries is $80 short")
    assert [(words, gifts(home, words, offer)) for words, _ in REVISIONS] == REVISIONS


def test_a_further_revision_keeps_the_donors(home):
    before, offer = home.balances(), home.ask("Groceries is $80 short")
    offer = home.ask("make it $60", home.ask("$50 from Hobbies and $30 from Dining", offer))
    home.ask(approval(offer), offer)
    assert home.changes_since(before) == {"Groceries": 60, "Dining": -30, "Hobbies": -30}


def test_what_is_left_out_of_a_request_is_told(home):
    assert "Car Repairs has nothing to spare" in home.ask(REQUESTS[6][0]).text
    assert "write again about the rest" in home.ask("Groceries and Mortgage are short").text


def test_a_move_made_from_two_donors_is_not_divided_by_guess(home):
    question = home.ask("I moved $80 from Dining and Hobbies to Groceries")
    assert "from each of Dining and Hobbies?" in question.text
    answer = "$60 from Dining and $20 from Hobbies"
    assert gifts(home, answer, question) == {"Dining": 60, "Hobbies": 20}
