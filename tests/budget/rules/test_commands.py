"""Wishes for rules in many voices, through the real model."""

import re

from tests.household import NOOR
from tests.shares import assert_mostly

WISHES = [
    "Always categorize Costco as Groceries",
    "always put costco in groceries please",
    "Hi! From now on, file Costco under Groceries. Thanks",
    "Costco is always groceries",
    "Always put Costco in Groceries, not Gifts",
    "Always file Costco as Groceries because that's where we do the big shop",
    "Hi Steward, hope you're well, allways categorize Costco as Groceries",
    "Would you mind always filing Costco under Groceries?",
    "Every Costco purchase is groceries",
    "Put every Costco charge in Groceries",
    "When you see Costco, file it as Groceries",
    "Don't ask me about Costco again, it's always groceries",
    "I'd like a rule for Costco: groceries",
    "We want Costco to always be groceries",
    "Costco should always go to Groceries",
    "Categorise Costco as groceries going forward",
    "Every time we shop at Costco put it under groceries",
    "Anything from Costco goes in Groceries",
    "Please auto-categorize Costco as Groceries",
    "make a rule: Costco -> Groceries",
    "Always use Groceries for Costco",
    "I'd like you to automatically mark all future Costco purchases as Groceries",
]
REMARKS = [
    "Is Costco always Groceries?",
    "Why do you always put Costco in Groceries?",
    "We always go to Costco for groceries",
    "Costco is always so crowded",
    "Costco isn't always groceries",
    "Costco always has cheap gas",
    "Costco is always out of groceries",
    "Eli always forgets the groceries",
    "Fridays are always fun",
    "Don't always categorize Costco as Groceries",
    "Groceries is always short",
]


def reply_to(home, text):
    return "".join(mail.text for mail in home.preview(home.write(NOOR, text)).mails)


def test_a_wish_is_read_back_and_a_remark_is_not(couple):
    def is_read_back(text):
        return bool(
            re.search("spending at Costco as Groceries from now on", reply_to(couple, text))
        )

    assert_mostly({text: is_read_back(text) for text in WISHES}, dict.fromkeys(WISHES, True))
    assert_mostly(
        {text: is_read_back(text) for text in REMARKS}, dict.fromkeys(REMARKS, False), share=0.8
    )


def test_a_payee_may_hold_an_envelopes_name_and_one_mail_may_ask_for_two_rules(couple):
    couple.grant("<rule> Always file [Costco Gifts|payee] as [pets|to]")
    two = "<rule> Always [Aldi|payee] as [groceries|to] <rule> and [St. Mary's|payee] as [gifts|to]"
    for read_back in couple.send(NOOR, two):
        couple.ask("yes", read_back)
    assert sorted(category for _, category in couple.automatic()) == ["Gifts", "Groceries", "Pets"]


ENDINGS = [
    "Stop handling Costco",
    "don't auto-file Costco any more",
    "delete the Costco rule",
    "stop filing Costco as Groceries",
    "I don't want you to handle Costco anymore",
    "No more automatic filing for Costco",
    "delete all rules",
]


def test_a_rule_is_ended_in_many_wordings(couple):
    def is_ended(text):
        if not couple.automatic():
            couple.grant("Always file Costco as Groceries")
        couple.send(NOOR, text)
        return not couple.automatic()

    assert_mostly({text: is_ended(text) for text in ENDINGS}, dict.fromkeys(ENDINGS, True), 0.7)
