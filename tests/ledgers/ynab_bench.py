from contextlib import contextmanager
from decimal import Decimal

from tests.ledgers.bench import START
from tests.servers.ynab import TOKEN
from tests.servers.ynab_plan import INFLOW

TOKEN_ENV = "STEWARD_YNAB_TOKEN"


def funded_plan(server):
    plan = server.add_plan("Our Home")
    plan.add_row("Starting Balance", sum(START.values()), INFLOW)
    for name, held in START.items():
        if name != "Unassigned":
            plan.add_category(name)
            plan.assign(name, held)
    return plan


def balances_in(plan):
    month = plan.month_detail(plan.month)
    held = {one["name"]: one["balance"] for one in month["categories"] if not one["internal"]}
    held["Unassigned"] = month["to_be_budgeted"]
    return {name: Decimal(amount) / 1000 for name, amount in held.items()}


class YnabBench:
    def __init__(self, home, server):
        self.home, self.server = home, server
        server.now = lambda: home.now
        self.plan = funded_plan(server)
        self.categorise, self.filed = self.plan.categorise, self.plan.filed
        self.table = {
            "kind": "ynab",
            "plan": self.plan.id,
            "token_env": TOKEN_ENV,
            "url": server.url,
        }
        home.restart(ledger=self.table)

    def balances(self):
        return balances_in(self.plan)

    def spend(self, payee, amount, name):
        return self.plan.add_row(payee, f"-{amount}", name)

    def charge(self, payee, amount, **more):
        return self.plan.add_row(payee, f"-{amount}", **more)

    def delete(self, id_):
        self.plan.change(id_, deleted=True)

    @contextmanager
    def outage(self):
        self.server.fail("503")
        yield
        self.server.mend()

    @contextmanager
    def revoked(self):
        self.server.token = "another"
        yield
        self.server.token = TOKEN
