"""The running service, on real Dovecot and SMTP: python -m benchmarks.service [PART...]

The parts are reply, burst, danger, idle, commands and takeover. Run it on an idle machine.
"""

import imaplib
import os
import signal
import smtplib
import sqlite3
import ssl
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from socket import IPPROTO_TCP, TCP_NODELAY
from tempfile import TemporaryDirectory
from threading import Thread

from tests.household import ENVELOPES
from tests.installation import Installation
from tests.office import RECORDS
from tests.servers.mail import ANA, BEN, DESK, MailServer, eventually, letter
from tests.servers.postgres import Postgres

ECHO = "echo@home.test"
ROUNDS = 25
MATTERS = 100_000
IDLE_SECONDS = 30
BACKLOG = 1000
GAS = "I smell gas in the kitchen."
DESKS = {
    "budget": (
        {"kind": "budget", "address": DESK, "owners": [ANA], "watch_overspending": False},
        {"envelopes": ENVELOPES},
        "Groceries came up ${n}.50 short",
    ),
    "property": (
        {"kind": "property", "address": DESK, "escalate_to": BEN, "digest": False},
        RECORDS,
        "Hi, is the two bedroom still available? We could pay up to ${n},800.",
    ),
}


@contextmanager
def installed(kind: str, **settings: object) -> Iterator[Installation]:
    desk, records, _ = DESKS[kind]
    os.environ[MailServer.PASSWORD_ENV] = MailServer.PASSWORD
    with (
        MailServer(users=(DESK, ANA, BEN, ECHO)) as server,
        TemporaryDirectory() as folder,
        Installation(Path(folder), server, desk, records, **settings) as steward,
    ):
        yield steward


def mail_for(kind: str, number: int, sender: str = ANA) -> bytes:
    return letter(DESKS[kind][2].format(n=number + 1), sender=sender, subject=f"Question {number}")


def wait_for_answers(server: MailServer, count: int) -> None:
    while len(server.smtp.accepted) < count:
        time.sleep(0.002)


def cpu_seconds(steward: Installation) -> float:
    fields = Path(f"/proc/{steward.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(steward: Installation) -> float:
    pages = int(Path(f"/proc/{steward.process.pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def show(what: str, figure: float, most: float, unit: str, more: str = "") -> bool:
    verdict = "ok" if figure <= most else "MISSED"
    print(f"{what:<46}{figure:>8.2f} {unit:<3} at most {most:<5} {verdict:<7}{more}", flush=True)
    return figure <= most


def echo(server: MailServer) -> None:
    """The least that any program could do: idle, fetch, and send the mail back."""
    trust = ssl.create_default_context(cafile=server.ca_file)
    imap = imaplib.IMAP4_SSL("127.0.0.1", server.dovecot.imap_port, ssl_context=trust)
    smtp = smtplib.SMTP("127.0.0.1", server.smtp.port, "echo.test")
    smtp.starttls(context=trust)
    for client in (imap, smtp):
        client.sock.setsockopt(IPPROTO_TCP, TCP_NODELAY, True)
        client.login(ECHO, server.PASSWORD)
    imap.select("INBOX", readonly=True)
    for number in range(1, ROUNDS + 2):
        imap.send(b"i IDLE\r\n")
        while b"EXISTS" not in imap.readline():
            pass
        imap.send(b"DONE\r\n")
        while not imap.readline().startswith(b"i "):
            pass
        smtp.sendmail(ECHO, [ANA], imap.fetch(str(number), "(BODY.PEEK[])")[1][0][1])


def reply() -> Iterator[bool]:
    for kind in DESKS:
        with installed(kind) as steward:
            server = steward.server
            Thread(target=echo, args=(server,), daemon=True).start()
            steward.start()
            taken: dict[str, list[float]] = {ECHO: [], DESK: []}
            own = []
            for number in range(ROUNDS + 1):
                for to, times in taken.items():
                    time.sleep(0.7)  # Dovecot holds back news that follows other news.
                    wanted = len(server.smtp.accepted) + 1
                    server.deliver(mail_for(kind, number), to)
                    began = time.time()
                    wait_for_answers(server, wanted)
                    times.append(time.time() - began)
                ((stored,),) = steward.query("SELECT max(received_at) FROM mails")
                fetched = datetime.fromisoformat(stored).replace(tzinfo=UTC).timestamp()
                own.append(began + taken[DESK][-1] - fetched)
            bare, ours, share = (statistics.median(t[1:]) * 1000 for t in (*taken.values(), own))
            more = f"{ours:.0f} ms against {bare:.0f}; fetch to send {share:.0f} ms"
            yield show(f"Delivery to reply, {kind}", ours / bare, 1.25, "x", more)


def cost_of_a_burst(size: int) -> tuple[float, float]:
    """Seconds, and seconds of CPU, for each mail."""
    with installed("property") as steward:
        server = steward.server
        steward.start()
        server.deliver(mail_for("property", 0))
        steward.wait_until_idle(mails=1)
        mails = leads(server, size)
        steward.process.send_signal(signal.SIGSTOP)
        server.fill(mails)
        began, cpu = time.monotonic(), cpu_seconds(steward)
        steward.process.send_signal(signal.SIGCONT)
        wait_for_answers(server, size + 1)
        while steward.query("SELECT 1 FROM outbox WHERE status = 'pending' LIMIT 1"):
            time.sleep(0.05)
        return (time.monotonic() - began) / size, (cpu_seconds(steward) - cpu) / size


def burst() -> Iterator[bool]:
    for name, small, large in zip(
        ("time", "CPU"), cost_of_a_burst(100), cost_of_a_burst(1000), strict=True
    ):
        more = f"{large * 1000:.0f} ms against {small * 1000:.0f}"
        yield show(f"A mail among 1,000 against 100, {name}", large / small, 1.3, "x", more)


def leads(server: MailServer, count: int) -> list[bytes]:
    mails = (mail_for("property", n, f"lead{n}@renters.test") for n in range(count))
    return [server.habits.stamp(mail, "pass") for mail in mails]


def wait_for_the_alarm(server: MailServer) -> None:
    """Until the safety text and the page have both left."""
    while not {ANA, BEN} <= {mail.recipients[0] for mail in server.smtp.accepted}:
        time.sleep(0.01)


def alarm_in_run(before: int, after: int = 0, *, once_stored: bool = False) -> float:
    with installed("property") as steward:
        server = steward.server
        first, *others = leads(server, 1 + before + after)
        steward.start()
        server.deliver(first, verdict=None)
        steward.wait_until_idle(mails=1)
        report = server.habits.stamp(letter(GAS), "pass")
        if once_stored:
            server.fill(others)
            while steward.query("SELECT count(*) FROM mails")[0][0] <= before:
                time.sleep(0.2)
        if once_stored or not others:
            server.deliver(report, verdict=None)
        else:
            steward.process.send_signal(signal.SIGSTOP)
            server.fill([*others[:before], report, *others[before:]])
            steward.process.send_signal(signal.SIGCONT)
        began = time.monotonic()
        wait_for_the_alarm(server)
        return time.monotonic() - began


def alarm_in_receive(before: int) -> float:
    with installed("property") as steward:
        server = steward.server
        mails = [*leads(server, before), server.habits.stamp(letter(GAS), "pass")]
        files = [steward.path / f"{number}.eml" for number in range(len(mails))]
        for file, mail in zip(files, mails, strict=True):
            file.write_bytes(mail)
        line = [sys.executable, "-m", "steward", "--home", steward.path, "receive", "home", *files]
        began = time.monotonic()
        steward.process = subprocess.Popen(line, stdout=subprocess.DEVNULL)
        wait_for_the_alarm(server)
        return time.monotonic() - began


def danger() -> Iterator[bool]:
    in_run, in_receive = alarm_in_run(0), alarm_in_receive(0)
    for where, alone, measure in (
        ("behind 1,000 unfetched", in_run, lambda: alarm_in_run(BACKLOG)),
        ("where the rules look last", in_run, lambda: alarm_in_run(BACKLOG - 50, 50)),
        ("behind 1,000 stored", in_run, lambda: alarm_in_run(BACKLOG, once_stored=True)),
        ("behind 1,000 in receive", in_receive, lambda: alarm_in_receive(BACKLOG)),
    ):
        behind = measure()
        more = f"{behind:.2f} s against {alone:.2f}"
        yield show(f"An emergency {where}", behind / alone, 10, "x", more)


def multiply_the_newest_matter(steward: Installation) -> None:
    with closing(sqlite3.connect(steward.path / "steward.db")) as database, database:
        database.execute(f"""
            WITH RECURSIVE copies (n) AS
                (SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE n < {MATTERS})
            INSERT INTO matters
                (desk, mode, kind, token, topic, state, is_open, due_at, opened_at, changed_at)
            SELECT desk, mode, kind, token || n, topic || n, state, 1, due_at, opened_at, changed_at
            FROM copies, (SELECT * FROM matters WHERE is_open ORDER BY id DESC LIMIT 1)""")


def idle() -> Iterator[bool]:
    unanswerable = letter("Hello, do you have a sauna or a boat dock in the building?")
    for kind, mail, most in (
        ("budget", mail_for("budget", 0), 150),
        ("property", unanswerable, 250),
    ):
        with installed(kind) as steward:
            steward.start()
            steward.server.deliver(mail)
            steward.wait_until_idle(mails=1)
            time.sleep(3)
            yield show(f"Idle memory after a mail, {kind}", megabytes(steward), most, "MB")
            steward.stop()
            multiply_the_newest_matter(steward)
            ((waiting,),) = steward.query("SELECT count(*) FROM matters WHERE is_open")
            assert waiting >= MATTERS
            began = time.monotonic()
            steward.start()
            yield show(f"Ready with 100,000 matters, {kind}", time.monotonic() - began, 3, "s")
            time.sleep(5)
            cpu = cpu_seconds(steward)
            time.sleep(IDLE_SECONDS)
            share = (cpu_seconds(steward) - cpu) / IDLE_SECONDS * 100
            more = f"{megabytes(steward):.0f} MB"
            yield show(f"Idle CPU with 100,000 matters, {kind}", share, 3, "%", more)


def median_seconds(line: Callable[[int], list[object]]) -> float:
    times = []
    for number in range(9):
        words = [sys.executable, *map(str, line(number))]
        began = time.monotonic()
        subprocess.run(words, check=True, capture_output=True)
        times.append(time.monotonic() - began)
    return statistics.median(times)


def commands() -> Iterator[bool]:
    more = f"Python alone takes {median_seconds(lambda _: ['-c', '']):.2f} s"
    helping = median_seconds(lambda _: ["-m", "steward", "--help"])
    yield show("steward --help", helping, 0.3, "s", more)
    with installed("budget") as steward:

        def receive(number: int) -> list[object]:
            file = steward.path / "mail.eml"
            file.write_bytes(steward.server.habits.stamp(mail_for("budget", number), "pass"))
            return ["-m", "steward", "--home", steward.path, "receive", "home", file]

        folder = {"kind": "folder", "path": "sent", "authserv_id": "mx.test"}
        steward.settings["desks"] = {"home": steward.desk | {"mode": "live", "mailbox": folder}}
        steward.configure()
        yield show("steward receive of one budget mail", median_seconds(receive), 1.5, "s")
        assert len(list((steward.path / "sent").iterdir())) == 9


def takeover() -> Iterator[bool]:
    for name, how in (("killed", signal.SIGKILL), ("frozen", signal.SIGSTOP)):
        with (
            Postgres(durable=True) as postgres,
            postgres.database() as url,
            installed("budget", database=url) as first,
            Installation(first.path / "2", first.server, first.desk, {}, database=url) as second,
        ):
            first.start()
            second.start()
            first.process.send_signal(how)
            began = time.monotonic()
            first.server.deliver(mail_for("budget", 0))
            eventually(lambda: first.server.smtp.accepted, seconds=120)
            yield show(f"From a {name} worker to the next reply", time.monotonic() - began, 30, "s")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (reply, burst, danger, idle, commands, takeover)}
    held = [holds for name in sys.argv[1:] or parts for holds in parts[name]()]
    sys.exit(not all(held))
