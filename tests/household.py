"""A household to write to: the real reader, gate and database, with a clock of its own."""

import re
from datetime import timedelta
from decimal import Decimal

from steward.core.money import Money
from steward.demo.stage import DESK, Stage
from steward.desks.budget.app import entries
from steward.desks.budget.reading.labels import LABELS
from steward.runtime import work
from steward.runtime.common_lists import common_listers
from tests.scripted import Scripted

NOOR, ELI = "noor@home.example", "eli@home.example"
ADDRESS = "budget@home.example"
SETTINGS = {
    "kind": "budget",
    "address": ADDRESS,
    "mode": "live",
    "owners": [NOOR, ELI],
    "deposit": "1800.00",
    "watch_overspending": False,
}
# It is Monday, March 2. Deposits come on the 1st and the 15th, and leave $500 unassigned.
ENVELOPES = """\
name,balance,needs,due_day,per_deposit,protection
Mortgage,1100,1200,5,600,protected
Groceries,-80,0,,250,
Dining,350,50,,70,
Hobbies,140,0,,30,
Car Insurance,100,400,28,100,
Car Repairs,60,60,,50,
Holiday,500,0,,100,protected
Rainy Day,2000,0,,100,safety net
"""
HEALTHY = (
    "name,balance\nGroceries,900\nDining,400\nGifts,300\nPets,200\nRepairs,500\nFun Money,250\n"
)
HISTORY = """\
date,payee,amount,category
2026-01-08,FERNHILL MARKET #12,-61.20,Groceries
2026-01-19,FERNHILL MARKET #12,-74.05,Groceries
2026-02-06,FERNHILL MARKET #31,-58.40,Groceries
2026-01-14,SQ *OTTER CAFE 0021,-9.50,Dining
2026-02-11,SQ *OTTER CAFE 0487,-12.25,Dining
2026-02-20,ALDER DEPOT 775,-33.10,Repairs
"""


def usd(amount):
    return Money.of(amount, "USD")


def one(mails):
    assert len(mails) == 1, [mail.text for mail in mails]
    return mails[0]


def approval(offer, letter="A"):
    return re.search(rf"APPLY {letter} \w+", offer.text)[0]


def token_of(offer):
    return approval(offer).split()[-1]


class Household(Stage):
    """A text in the training notation is read as it is labelled there, and not by the model."""

    def write(self, sender, text, subject="", **options):
        if re.match(r"<[a-z ]+> ", text):
            self.hosted.desk._model = scripted = Scripted(LABELS)
            text = scripted.expecting(text)
        return super().write(sender, text, subject, **options)

    def send(self, sender, text, subject="", **options):
        """Everything that Steward sends because of one mail."""
        self.outcome = self.deliver(self.write(sender, text, subject, **options))
        return self.collect()

    def ask(self, text, answering=None, sender=NOOR, **options):
        """The one reply to a mail."""
        return one(self.send(sender, text, answering=answering, **options))

    def wait(self, **span):
        self.now += timedelta(**span)
        if self.hosted.records.outside_ledger:
            self.hosted.records.check()  # As `steward tick` does: it waits for the ledger's poll.
        work.tick(self.home)
        return self.collect()

    def preview(self, mail):
        return work.rehearse(self.home, self.hosted, mail.as_bytes())

    def rows(self, kind):
        listers = common_listers(self.home.database, DESK, self.hosted.mode)
        return list((listers | self.hosted.records.listers)[kind]())

    def balances(self) -> dict[str, Decimal]:
        pool = self.rows("unassigned")[0]["balance"]
        named = {row["name"]: row["balance"].decimal for row in self.rows("envelopes")}
        return named | {"Unassigned": pool.decimal}

    def changes_since(self, before):
        after = self.balances()
        return {name: after[name] - before[name] for name in after if after[name] != before[name]}

    def post_charges(self, *rows, header="payee,amount"):
        """The bank posts these today. Returns what Steward sends within the hour."""
        lines = "".join(f"{self.now.date()},{row}\n" for row in rows)
        self.load("transactions", f"date,{header}\n{lines}")
        return self.wait(minutes=5)

    def transaction(self, amount):
        (row,) = (row for row in self.rows("transactions") if abs(row["amount"]) == usd(amount))
        return row

    def category(self, amount):
        return self.transaction(amount)["category"]

    def edit(self, amount, category=None, **more):
        """What a person does in the ledger itself."""
        id_ = self.transaction(amount)["id"]
        entries.edit(self.hosted.records.books, id_, entries.TransactionEdit(category, **more))

    def automatic(self):
        return [
            (rule["payee"], rule["category"]) for rule in self.rows("rules") if rule["automatic"]
        ]

    def grant(self, wish):
        return self.ask("yes", self.ask(wish))

    def deposit(self, amount=None):
        entries.deposit(self.hosted.records.books, amount)
