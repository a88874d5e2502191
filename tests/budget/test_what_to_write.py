"""Each example in docs/budget-mail.md does what the page says."""

import re
from pathlib import Path

from tests.household import HISTORY, NOOR

PAGE = Path(__file__).parents[2] / "docs" / "budget-mail.md"
ANSWERS = {
    None: {
        "How much is left in Dining?": "Dining has $350.00",
        "Overview": "- Holiday: $500.00",
        "What did we spend on Groceries?": "So far in March, $0.00",
        "What bills are due?": "- Mortgage is $100.00 short",
        "How are we doing?": "3 problems",
        "Groceries came up $80 short": "Option C",
        "Move $50 from Dining to Hobbies": "- Move $50.00 from Dining to Hobbies",
        "I moved $50 from Dining to Hobbies": "- Record $50.00",
        "The paycheck came in": "Share out $1,800.00",
        "Always file Otter Cafe as Dining": "Reply YES",
        "List my rules": "All spending at Otter Cafe as Dining",
        "Stop handling Otter Cafe": "I have stopped filing",
        "Pause": "is paused",
        "Unfiled": "1. $61.00",
        "Help": "Here is what I can do",
    },
    "offer": {
        "APPLY B": "Done",
        "use Hobbies instead": "from Hobbies to Groceries",
        "cancel": "Cancelled",
    },
    "done": {"undo": "Undone"},
    "digest": {
        "all ok": "1. Filed $61.00",
        "2 was hobbies, rest fine": "on Mar 2 under Hobbies",
        "1: $20 hobbies, rest groceries": "Hobbies $20.00 and Groceries $41.00",
        "what was 2?": 'the bank calls it "LARK 77"',
    },
    "rule": {"yes": "agreed", "no": "declined"},
}


def test_every_example_does_what_the_page_says(home):
    examples = [words for answers in ANSWERS.values() for words in answers]
    assert re.findall(r"`(.+?)`", PAGE.read_text()) == examples
    home.load("history", HISTORY)
    home.grant("Always file Otter Cafe as Dining")
    home.post_charges("FERNHILL MARKET,-61.00", "LARK 77,-9.00")
    (digest,) = home.wait(days=1)
    threads = {
        "digest": digest,
        "done": home.ask("yes", home.ask("Move $5 from Hobbies to Car Repairs")),
        "offer": home.ask("Groceries is short"),
        "rule": home.ask("Always file Alder Depot as Hobbies"),
    }
    for thread, answers in ANSWERS.items():
        for words, answer in answers.items():
            (mail,) = home.preview(home.write(NOOR, words, answering=threads.get(thread))).mails
            assert answer in mail.text
