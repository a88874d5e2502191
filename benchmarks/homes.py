"""Homes of any size, on which a benchmark can run this checkout's code or an older one's."""

import os
import random
import subprocess
import sys
from collections.abc import Iterable
from datetime import date, timedelta
from email.message import EmailMessage
from email.utils import make_msgid
from itertools import product
from pathlib import Path
from string import Template
from typing import NamedTuple

DESK = "home"
TODAY = date(2026, 3, 2)
OWNER, MANAGER = "noor@home.example", "rena@birch.example"
_SETTINGS = Template("""\
timezone = "America/Chicago"
[desks.home]
address = "desk@home.example"
mode = "live"
$desk
[desks.home.mailbox]
kind = "folder"
path = "sent"
authserv_id = "mx.home.example"
""")
_BUDGET = f'kind = "budget"\nowners = ["{OWNER}"]\ndeposit = "1800.00"\nreply_cap = 1000'
_PROPERTY = f"""\
kind = "property"
name = "Birch House"
team = ["{MANAGER}"]
escalate_to = "{MANAGER}"
team_monitored = true
emergency_phone = "555-0142"
tour_hours = ["Mon-Fri 10:00-17:00"]"""
_WORDS = "Alder Brook Cedar Dune Ember Fern Grove Harbor Iris Juniper Kestrel Larch Moss Nettle Oak"
_NOUNS = "Market Cafe Garage Pharmacy Books Fuel Bakery Garden Cinema Tailor Vet Gym Deli Toys Inn"
_USUAL = ("Groceries", "Dining", "Hobbies", "Repairs", "Gifts")
_IMPORT_ALL = """\
import sys
from steward.cli import main
for kind in sys.argv[1:]:
    sys.argv[1:] = ["import", "home", kind, f"{kind}.csv"]
    try:
        main()
    except SystemExit as end:
        if end.code:
            raise
"""
_RECEIVE_EACH = """\
import gc, sys, time
from pathlib import Path
from steward.runtime import work
from steward.runtime.home import Home
gc.set_threshold(50_000)
with Home(Path.cwd()) as home:
    for file in sys.argv[1:]:
        start = time.process_time()
        work.receive(home, home.post("home"), Path(file).read_bytes())
        print(time.process_time() - start)
"""


class Cost(NamedTuple):
    seconds: float
    """Processor time, with that of the command's workers."""
    megabytes: float
    """The peak of the largest process."""


class Home:
    """A folder, and the checkout whose code runs on it."""

    def __init__(self, checkout: Path, path: Path, desk: str) -> None:
        self.path, self._mails = path, 0
        self._environment = os.environ | {
            "PYTHONPATH": str(checkout / "src"),
            "STEWARD_HOME": str(path),
        }
        self.set_day(TODAY)
        path.mkdir(parents=True)
        (path / "steward.toml").write_text(_SETTINGS.substitute(desk=desk), encoding="utf-8")

    def set_day(self, day: date) -> None:
        self._environment["STEWARD_NOW"] = f"{day}T21:00:00-06:00"

    def run(self, *arguments: str, given: str = os.devnull) -> Cost:
        """Runs one command in a process of its own, with a file as its standard input."""
        with Path(given).open("rb") as stdin:
            line = [sys.executable, "-m", "steward", *arguments]
            child = subprocess.Popen(
                line, stdin=stdin, stdout=subprocess.DEVNULL, env=self._environment
            )
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            raise subprocess.CalledProcessError(child.returncode, line)
        unit = 1 if sys.platform == "darwin" else 1024
        return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6)

    def receive_each(self, files: Iterable[str]) -> list[float]:
        """Takes the mails in one process, and returns the processor time of each."""
        return list(map(float, self._run_script(_RECEIVE_EACH, files).split()))

    def _run_script(self, script: str, arguments: Iterable[str]) -> bytes:
        line = [sys.executable, "-c", script, *arguments]
        return subprocess.check_output(line, env=self._environment, cwd=self.path)

    def load(self, **files: Iterable[str]) -> None:
        """Imports each kind of record from the lines of a CSV file."""
        for kind, lines in files.items():
            (self.path / f"{kind}.csv").write_text("\n".join(lines), encoding="utf-8")
        self._run_script(_IMPORT_ALL, files)

    def write(self, sender: str, text: str, subject: str = "") -> str:
        """Writes a mail to a file, and returns the file's path."""
        self._mails += 1
        file = self.path / f"{self._mails}.eml"
        file.write_bytes(mail(sender, text, subject).as_bytes())
        return str(file)


def mail(sender: str, text: str, subject: str) -> EmailMessage:
    message, domain = EmailMessage(), sender.partition("@")[2]
    message["Authentication-Results"] = f"mx.home.example; dmarc=pass header.from={domain}"
    message["From"], message["To"] = sender, "desk@home.example"
    message["Subject"], message["Message-ID"] = " ".join(subject.split()), make_msgid(domain=domain)
    message["Date"] = f"{TODAY:%a, %d %b %Y} 20:59:00 -0600"
    message.set_content(text)
    return message


def tenant(number: int) -> str:
    return f"t{number}@tenants.example"


def office(checkout: Path, path: Path, tenants: int) -> Home:
    """Each tenant has a unit, in buildings of 100. One unit in 50 is on offer."""
    home = Home(checkout, path, _PROPERTY)
    buildings = [f"{first}{last.lower()}" for first, last in product(_WORDS.split(), repeat=2)]
    units = {n: f"{buildings[n // 100]} {101 + n % 100}" for n in range(tenants)}
    home.load(
        units=[
            "unit,bedrooms,bathrooms,rent,available_from",
            *(
                f"{unit},{1 + n % 3},1,{1200 + n % 700},{'2026-04-01' * (n % 50 == 49)}"
                for n, unit in units.items()
            ),
        ],
        tenants=[
            "unit,name,email,rent,lease_start,lease_end",
            *(f"{u},Pat Renter,{tenant(n)},1200,2025-05-01,2026-04-30" for n, u in units.items()),
        ],
        balances=["unit,balance", *(f"{unit},{n % 7}0" for n, unit in units.items())],
        vendors=["name,trade,email", "Pipeworks,plumbing,jobs@pipeworks.example"],
        policies=["question,answer", "Is there parking?,Every unit has a space in the rear lot."],
    )
    return home


def household(checkout: Path, path: Path, envelopes: int) -> Home:
    """Groceries is overspent, and the other envelopes have money to spare."""
    home = Home(checkout, path, _BUDGET)
    made_up = product(("", "Old "), _WORDS.split(), _NOUNS.split())
    names = [*_USUAL[1:], *(f"{age}{word} {noun}" for age, word, noun in made_up)]
    others = (
        f"{name},{150 + n * 37 % 400},{n % 4 * 30},{1 + n % 28},{n % 5}"
        for n, name in enumerate(names[: envelopes - 1])
    )
    home.load(envelopes=["name,balance,needs,due_day,per_deposit", "Groceries,-80,0,,250", *others])
    return home


def statement(rows: int, days: int, *, is_filed: bool) -> Iterable[str]:
    """The lines of a file of transactions, which are spread over so many days before today."""
    chance = random.Random(rows)
    shops = list(product(_WORDS.split(), _NOUNS.split()))
    yield "date,payee,amount" + ",category" * is_filed
    for row in range(rows):
        shop = chance.randrange(len(shops))
        day = TODAY - timedelta(days=days - row * days // rows)
        payee = f"{' '.join(shops[shop]).upper()} #{chance.randrange(900)}"
        category = f",{_USUAL[shop % len(_USUAL)]}" * is_filed
        yield f"{day},{payee},-{chance.randrange(300, 20_000) / 100:.2f}{category}"
