"""A bench is a household on one kind of ledger, and a person's own way into that ledger.

Each starts with `START` in its envelopes, and has:

    home                          the `Household`
    balances()                    Decimals by name, with "Unassigned", read without Steward
    spend(payee, amount, name)    a filed charge, which takes `amount` from that envelope

where the ledger files transactions:

    charge(payee, amount)         an unfiled charge from the bank; returns its id
    categorise(id, name)
    delete(id)
    filed(id)                     Decimals by category, spending negative

and where it is kept outside:

    outage(), revoked()           context managers
"""

from decimal import Decimal

from steward.desks.budget.app import entries

START = {"Groceries": 200, "Dining": 350, "Repairs": 60, "Unassigned": 40}


def ledger_of(bench):
    return bench.home.hosted.desk.ledger


class BuiltInBench:
    def __init__(self, home):
        self.home = home
        rows = "".join(f"{name},{held}\n" for name, held in START.items() if name != "Unassigned")
        home.load("envelopes", f"name,balance\n{rows}")
        home.deposit(str(START["Unassigned"]))

    def balances(self):
        return self.home.balances()

    def spend(self, payee, amount, name):
        self.categorise(self.charge(payee, amount), name)

    def charge(self, payee, amount):
        self.home.load(
            "transactions", f"date,payee,amount\n{self.home.now.date()},{payee},-{amount}"
        )
        return self.home.transaction(amount)["id"]

    def categorise(self, id_, name):
        entries.edit(self.home.hosted.records.books, id_, entries.TransactionEdit(name))

    def delete(self, id_):
        entries.edit(self.home.hosted.records.books, id_, entries.TransactionEdit(delete=True))

    def filed(self, id_):
        lines = ledger_of(self).transactions([id_])[id_].lines
        return {line.category: Decimal(line.amount.decimal) for line in lines}
