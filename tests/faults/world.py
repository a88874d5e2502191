"""A home with a property desk and three budget desks, and the servers and ledgers around it."""

import json
import secrets
from contextlib import ExitStack
from datetime import UTC, datetime
from decimal import Decimal

import tomlkit

from tests.faults.launcher import Launcher
from tests.servers import sequence
from tests.servers.mail import MailServer, letter
from tests.servers.ynab import Ynab
from tests.servers.ynab_plan import INFLOW

OFFICE = "office"
BUDGETS = BUILT_IN, YNAB, PODS = "builtin", "ynab", "pods"
DESKS = (OFFICE, *BUDGETS)
FILES_ITS_OWN_COPY = YNAB
"""This desk's provider puts each mail in Sent, as Gmail does."""

ANA, BEN = "ana@home.test", "ben@home.test"
DANA, PLUMBER = "dana@maple.test", "jobs@pipeworks.test"

PAIRS = (("Dining", "Gifts"), ("Travel", "Books"), ("Garden", "Music"))
"""Money moves from the first of a pair to the second."""
CATEGORIES = ("Groceries", "Pets", "Repairs")
START = Decimal(100_000)
"""What each envelope holds at first."""

_MOVED = [name for pair in PAIRS for name in pair]
_NO_CAP = 1_000_000
_SMTP_TIMEOUT_SECONDS = 6
_REQUESTS_ON_ONE_TOKEN = 170


def address_of(desk):
    return f"{desk}@steward.test"


def tenant(number):
    """The unit and the address."""
    return f"{number + 1}A", f"tenant{number}@tenants.test"


class World:
    smtp_timeout = _SMTP_TIMEOUT_SECONDS

    def __init__(self, path, tenants):
        self.path, self._tenants = path, tenants

    def __enter__(self):
        with ExitStack() as stack:
            secret = {MailServer.PASSWORD_ENV: MailServer.PASSWORD, "PODS_KEY": sequence.KEY}
            self.launcher = Launcher(self.path, secret | {"no_proxy": "*"})
            stack.callback(self.launcher.close)
            self.server = stack.enter_context(MailServer([address_of(desk) for desk in DESKS]))
            self.pods = stack.enter_context(sequence.Sequence())
            self.ynab = Ynab(lambda: datetime.now(UTC))
            stack.callback(self.ynab.stop)
            self._fund()
            self._configure()
            self._warm_up()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error):
        self.launcher.close()  # First, or the service would complain of the servers' end.
        self._stack.close()

    def start_service(self):
        """With a new YNAB token, since one allows 200 requests an hour."""
        self.ynab.token = secrets.token_hex(8)
        self.ynab.traffic.clear()
        return self.launcher.start("run", YNAB_TOKEN=self.ynab.token)

    @property
    def needs_a_new_token(self):
        return len(self.ynab.traffic) > _REQUESTS_ON_ONE_TOKEN

    def rows(self, desk, kind):
        lines = self.launcher.command("list", desk, kind, "--json", YNAB_TOKEN=self.ynab.token)
        return [json.loads(line) for line in lines if line.startswith("{")]

    def books(self, desk):
        """What an outside ledger holds now: amounts by envelope, and categories by payee."""
        if desk == PODS:
            return {name: Decimal(self.pods.cents(name)) / 100 for name in _MOVED}
        if desk != YNAB:
            return None
        rows = list(self.plan.rows.values())
        filed = {row["payee_name"]: list(self.plan.filed(row["id"])) for row in rows}
        return {name: self.plan.budgeted(name) for name in _MOVED} | filed

    def _fund(self):
        names = [*_MOVED, *CATEGORIES]
        self.plan = self.ynab.add_plan("Our Home")
        self.plan.add_row("Starting Balance", START * len(names), INFLOW)
        for name in names:
            self.plan.add_category(name)
            self.plan.assign(name, START)
        for name in _MOVED:
            self.pods.add(name, int(START * 100))

    def _configure(self):
        budget = {"kind": "budget", "owners": [ANA, BEN], "watch_overspending": False}
        ynab = {"kind": "ynab", "plan": self.plan.id, "token_env": "YNAB_TOKEN"}
        pods = {"kind": "sequence", "token_env": "PODS_KEY", "transfer_cap": "1000"}
        desks = {
            BUILT_IN: budget,
            YNAB: budget
            | {"triage": "each", "ledger": ynab | {"url": self.ynab.url, "poll_seconds": 3}},
            PODS: budget | {"ledger": pods | {"url": self.pods.url}},
            OFFICE: {
                "kind": "property",
                "name": "Maple Court",
                "escalate_to": DANA,
                "tour_hours": ["Mon-Sat 8:00-18:00"],
                "tour_minutes": 15,
                "dispatch_cap": _NO_CAP,
                "digest": False,
                "lanes": {"maintenance": "review"},
            },
        }
        for name, desk in desks.items():
            mailbox = self.server.settings(address_of(name), timeout_seconds=self.smtp_timeout)
            usual = {"address": address_of(name), "mode": "live", "reply_cap": _NO_CAP}
            desks[name] = usual | desk | {"mailbox": mailbox}
        ports = {"console": {"port": 0}, "monitoring": {"port": 0}}
        settings = {**ports, "desks": desks}
        (self.path / "steward.toml").write_text(tomlkit.dumps(settings))

        tenants = [tenant(number) for number in range(self._tenants)]
        envelopes = [f"{name},{START}" for name in (*_MOVED, *CATEGORIES)]
        units = ["900B,2,1,1500,2020-01-01", *(f"{unit},1,1,1200," for unit, _ in tenants)]
        self._load(BUILT_IN, "envelopes", "name,balance", envelopes)
        self._load(OFFICE, "units", "unit,bedrooms,bathrooms,rent,available_from", units)
        self._load(OFFICE, "tenants", "unit,name,email", [f"{u},Kim Lee,{a}" for u, a in tenants])
        self._load(OFFICE, "vendors", "name,trade,email", [f"Pipeworks,plumbing,{PLUMBER}"])

    def _warm_up(self):
        asked = {
            tenant(0)[1]: "My sink is leaking.",
            ANA: "Can I have a tour on Friday at 2?",
        }
        mails = [letter(text, sender=who, to=address_of(OFFICE)) for who, text in asked.items()]
        self.launcher.warm_up(OFFICE, [self.server.habits.stamp(raw, "pass") for raw in mails])

    def _load(self, desk, kind, header, lines):
        file = self.path / f"{kind}.csv"
        file.write_text("\n".join([header, *lines, ""]))
        self.launcher.command("import", desk, kind, file, YNAB_TOKEN=self.ynab.token)
