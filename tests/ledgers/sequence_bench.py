from contextlib import contextmanager
from decimal import Decimal

from tests.ledgers.bench import START
from tests.servers.sequence import KEY, error

TOKEN_ENV = "STEWARD_SEQUENCE_TOKEN"


class SequenceBench:
    """Sequence has no unassigned money, so here that is a pod like the others."""

    def __init__(self, home, server, monkeypatch):
        self.home, self.server = home, server
        monkeypatch.setenv(TOKEN_ENV, KEY)
        for name, held in START.items():
            server.add(name, held * 100)
        self.connect(transfer_cap="500.00")

    def connect(self, **settings):
        table = {"kind": "sequence", "token_env": TOKEN_ENV, "url": self.server.url}
        self.home.restart(ledger=table | settings)

    def balances(self):
        return {name: Decimal(self.server.cents(name)) / 100 for name in START}

    def spend(self, payee, amount, name):
        self.server.credit(name, -int(Decimal(amount) * 100))

    @contextmanager
    def outage(self):
        usual, self.server.meddle = self.server.meddle, lambda *_: error(500, "UNEXPECTED_ERROR")
        yield
        self.server.meddle = usual

    @contextmanager
    def revoked(self):
        self.server.key = "another"
        yield
        self.server.key = KEY
