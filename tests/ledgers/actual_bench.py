"""The person's side is Actual's own client, so every figure is checked against Actual's own."""

from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from actual.api import ActualServer
from actual.protobuf_models import HULC_Client, Message, MessageEnvelope, SyncRequest

from tests.ledgers.bench import START
from tests.servers.actual import PASSWORD

PASSWORD_ENV = "STEWARD_ACTUAL_PASSWORD"


def cents(amount):
    return int(Decimal(amount) * 100)


def is_a_write(request):
    return request.url.path == "/sync/sync" and bool(
        SyncRequest.deserialize(request.content).messages
    )


class ActualBench:
    def __init__(self, home, server, proxy, monkeypatch):
        self.home, self.server, self.proxy, self.monkeypatch = home, server, proxy, monkeypatch
        self.app = server.app
        monkeypatch.setenv(PASSWORD_ENV, PASSWORD)
        self.plan = server.open_new_budget()
        self.ids = {one["name"]: one["id"] for one in self.app("getCategories")}
        self.group = self.app("createCategoryGroup", {"name": "Everyday"})
        self.checking = self.app("createAccount", {"name": "Checking"})
        for name, held in START.items():
            if name != "Unassigned":
                self.add_category(name, held)
        self.spend("Starting Balance", -sum(START.values()), "Starting Balances")
        self.connect()

    @property
    def month(self):
        return f"{self.home.now:%Y-%m}"

    def connect(self, **settings):
        table = {"kind": "actual", "url": self.proxy.url, "password_env": PASSWORD_ENV}
        self.home.restart(ledger=table | {"plan": self.plan} | settings)

    def do(self, function, *arguments):
        """In an app that is online."""
        self.app("sync")
        result = self.app(function, *arguments)
        self.app("sync")
        return result

    def set_preference(self, name, value):
        self.do("send", "preferences/save", {"id": name, "value": value})

    def late_edit(self, table, row, **cells):
        """From a phone that made it yesterday, offline."""
        prefs, phone = self.app("send", "load-prefs"), HULC_Client()
        request = SyncRequest(fileId=self.plan, groupId=prefs["groupId"])
        request.set_null_timestamp()
        yesterday = datetime.now(UTC).replace(tzinfo=None) - timedelta(days=1)
        for column, value in cells.items():
            message = Message(dataset=table, row=row, column=column)
            message.set_value(value)
            content, stamp = Message.serialize(message), phone.timestamp(yesterday)
            request.messages.append(MessageEnvelope(timestamp=stamp, content=content))
        ActualServer(self.server.door.url, password=PASSWORD).sync_sync(request)

    def add_category(self, name, budgeted=0, group=None):
        id_ = self.app("createCategory", {"name": name, "group_id": group or self.group})
        self.app("setBudgetAmount", self.month, id_, cents(budgeted))
        self.ids[name] = id_
        return id_

    def balances(self):
        self.app("sync")
        month = self.app("getBudgetMonth", self.month)
        spending = (group for group in month["categoryGroups"] if not group["is_income"])
        held = {one["name"]: one["balance"] for group in spending for one in group["categories"]}
        held["Unassigned"] = month["toBudget"] or 0
        return {name: Decimal(amount) / 100 for name, amount in held.items()}

    def spend(self, payee, amount, name, **more):
        return self.charge(payee, amount, category=self.ids[name], **more)

    def charge(self, name, amount, account=None, **more):
        row = {"date": str(self.home.now.date()), "amount": -cents(amount), "payee_name": name}
        before = self.rows().keys()
        options = {"runTransfers": True}
        self.do("addTransactions", account or self.checking, [row | more], options)
        new = [one for id_, one in self.rows().items() if id_ not in before]
        return next(one["id"] for one in new if one["account"] == (account or self.checking))

    def rows(self):
        return {row["id"]: row for row in self.app("getTransactions")}

    def row(self, id_):
        self.app("sync")
        return self.rows()[id_]

    def change(self, id_, **fields):
        self.do("send", "transactions-batch-update", {"updated": [{"id": id_} | fields]})

    def categorise(self, id_, name):
        self.change(id_, category=self.ids[name])

    def delete(self, id_):
        self.do("send", "transactions-batch-update", {"deleted": [{"id": id_}]})

    def filed(self, id_):
        row, names = self.row(id_), {id_: name for name, id_ in self.ids.items()}
        parts = (part for part in row.get("subtransactions") or [row] if part["category"])
        return {names[part["category"]]: Decimal(part["amount"]) / 100 for part in parts}

    @contextmanager
    def meddling(self, meddle):
        usual, self.proxy.meddle = self.proxy.meddle, meddle
        yield
        self.proxy.meddle = usual

    def outage(self):
        return self.meddling(lambda *_: None)

    @contextmanager
    def revoked(self):
        """A changed password leaves sessions open, so it shows at the next start."""
        self.monkeypatch.setenv(PASSWORD_ENV, "the-old-password")
        self.home.restart()
        yield
        self.monkeypatch.setenv(PASSWORD_ENV, PASSWORD)
