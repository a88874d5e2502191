"""The faults. Each lies in wait for a moment of the service's work, so none hits an idle one."""

import random
import re
import resource
import sqlite3
import threading
import time
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from email import message_from_bytes, policy
from itertools import cycle, islice

from tests.faults import evidence as fates
from tests.faults.evidence import Handing
from tests.faults.world import FILES_ITS_OWN_COPY, PAIRS, PODS, YNAB, address_of
from tests.servers import sequence, submission, ynab

# Moments.
ARRIVED = "a mail has arrived"
DECIDED = "a mail is being decided"
ADDRESSED = "SMTP has the recipient"
HANDED = "SMTP has the body"
MID_MOVE = "YNAB has half a move"
WRITTEN = "YNAB has written"
PAID = "Sequence has paid"

KILL, LOCK, FULL_DISK = "kill -9", "locked database", "full disk"
CUT = "IMAP cut"
BUSY, REFUSED, STALL, LOSE = "SMTP 4xx", "SMTP 5xx", "SMTP timeout", "SMTP hangs up, mail lost"
DOWN, DEAF, DENIED = "ledger 503", "ledger hangs up", "ledger refuses"

KILLS = [
    (KILL, moment) for moment in (HANDED, MID_MOVE, PAID, DECIDED, ARRIVED, WRITTEN, ADDRESSED)
]
OTHERS = [
    *((CUT, ARRIVED), (BUSY, ADDRESSED), (BUSY, HANDED), (REFUSED, HANDED)),
    *((STALL, HANDED), (LOSE, HANDED)),
    *((DOWN, MID_MOVE), (DENIED, MID_MOVE), (DEAF, WRITTEN), (DEAF, PAID)),
    *((FULL_DISK, HANDED), (FULL_DISK, DECIDED), (FULL_DISK, MID_MOVE), (LOCK, HANDED)),
]
"""Every run meets each of these."""
RARER = [
    *((FULL_DISK, ARRIVED), (FULL_DISK, ADDRESSED), (FULL_DISK, PAID), (FULL_DISK, WRITTEN)),
    *((LOCK, ARRIVED), (LOCK, ADDRESSED), (LOCK, MID_MOVE), (LOCK, PAID)),
]

_MAILS_FOR_EACH_FAULT = 7
_SMTP_FATES = {
    BUSY: (fates.BUSY, "451 4.3.0 Try again later"),
    REFUSED: (fates.REFUSED, "554 5.7.1 Refused"),
    STALL: (fates.UNANSWERED, submission.STALL),
    LOSE: (fates.LOST, submission.LOSE),
}
_COMPLAINTS = {LOCK: "database is locked|SQLITE_BUSY", FULL_DISK: "disk I/O error|SQLITE_IOERR"}
_LONGEST_SPELL_SECONDS = 60


@dataclass(frozen=True, eq=False)
class Trap:
    fault: str
    moment: str
    after_mails: int
    luck: float
    after_kills: bool = False
    """A restart would hide what this fault leaves stuck, so it waits until no kill is left."""


def traps_for(mails, kills, seed):
    dice = random.Random(seed)
    others = max(len(OTHERS), mails // _MAILS_FOR_EACH_FAULT)
    kinds = [*islice(cycle(KILLS), kills), *islice(cycle(OTHERS + RARER), others)]
    traps = [Trap(*kind, dice.randrange(mails), dice.random()) for kind in kinds]
    for place in range(kills, kills + len(OTHERS)):
        traps[place] = replace(traps[place], after_kills=traps[place].fault in _COMPLAINTS)
    return sorted(traps, key=lambda trap: trap.after_mails)


class Saboteur:
    def __init__(self, world, evidence, traps, news):
        self.traps = list(traps)
        """Those that have not struck yet."""
        self.life, self.service = 0, None
        self._world, self._evidence, self._news = world, evidence, news
        self._choosing = threading.Lock()
        self.truce = threading.Lock()
        """Held by the one kill, lock or full disk that may be under way, or to keep them off."""
        self._under_way = None
        self._on_their_last_try = set()
        """Mails whose first try was lost. Until each has had its second, no kill strikes."""
        self._targets = {world.plan.category(target)["id"]: target for _, target in PAIRS}
        world.launcher.on_line = self._on_log
        world.server.smtp.on_recipient = self._on_recipient
        world.server.smtp.fate_of = self._on_body
        world.ynab.before, world.ynab.after = self._before_ynab, self._after_ynab
        world.pods.meddle = self._on_sequence

    def needs_work_on(self, desk):
        """YNAB's desk can bring every moment about, but for one."""
        waiting = [trap for trap in (*self.traps, self._under_way) if trap]
        return desk in {PODS if trap.moment == PAID else YNAB for trap in waiting}

    def restart(self):
        self.service = None
        self.life += 1
        self.service = self._world.start_service()

    def on_delivery(self, desk):
        if trap := self._spring(ARRIVED):
            kicked = self._world.server.dovecot.doveadm("kick", address_of(desk), check=False)
            self._count(trap, address_of(desk) in kicked)

    def _on_log(self, line):
        if "ready: watching" in line:
            self._world.launcher.current.is_ready = True
        elif re.search(r"mail \d+ on \w+: ", line):
            self._spring(DECIDED)

    def _on_recipient(self, envelope):
        envelope.addressed_at = time.monotonic()
        if trap := self._spring(ADDRESSED):
            self._count(trap)
            return "452 4.2.2 Mailbox full"
        return None

    def _on_body(self, mail, envelope):
        life, desk = self.life, mail.user.partition("@")[0]
        message = message_from_bytes(mail.raw, policy=policy.default)
        message_id, books = message["Message-ID"].strip("<>"), self._world.books(desk)
        # Steward sends a mail twice at most, so only its first try may go astray.
        is_first = all(earlier.message_id != message_id for earlier in self._evidence.handings)
        trap = self._spring(HANDED, outside=is_first and self._tries_at(message_id) == 1)
        fate, reply = _SMTP_FATES[trap.fault] if trap else (fates.TAKEN, None)
        if trap:
            self._count(trap)
        if fate == fates.LOST:
            self._on_their_last_try.add(message_id)
        else:
            self._on_their_last_try.discard(message_id)
        if desk == FILES_ITS_OWN_COPY and fate in (fates.TAKEN, fates.UNANSWERED):
            self._world.server.file_in_sent(mail.user, mail.raw)
        now = time.monotonic()
        handing = Handing(
            desk,
            message_id,
            message["In-Reply-To"] and message["In-Reply-To"].strip("<> "),
            tuple(mail.recipients),
            str(message["Subject"]),
            message.get_body(("plain",)).get_content().replace("\r\n", "\n"),
            fate,
            life,
            now,
            now - envelope.addressed_at > self._world.smtp_timeout * 0.8,
            books,
        )
        with self._news:
            self._evidence.handings.append(handing)
            self._news.notify_all()
        return reply

    def _tries_at(self, message_id):
        """A try that a kill cut short just before the body counts, though no server saw it."""
        query = "SELECT sendings FROM outbox JOIN letters ON effect_id = id WHERE message_id = ?"
        with closing(sqlite3.connect(self._world.path / "steward.db", timeout=30)) as database:
            return database.execute(query, [message_id]).fetchone()[0]

    def _before_ynab(self, exchange):
        target = self._targets.get(exchange.path.rpartition("/")[2])
        if exchange.method != "PATCH" or not target or not (trap := self._spring(MID_MOVE)):
            return
        self._count(trap)
        if trap.fault == DOWN:
            raise ynab.Failure("503")
        ours = [m for m in self._evidence.moves if (m.desk, m.target) == (YNAB, target)]
        ours[-1].was_refused = True
        raise ynab.Failure("400")

    def _after_ynab(self, exchange):
        if exchange.method == "PATCH" and (trap := self._spring(WRITTEN)):
            self._count(trap)
            raise ynab.HangUp

    def _on_sequence(self, method, path, answer):
        reply = answer()
        if method == "POST" and (trap := self._spring(PAID)):
            self._count(trap)
            return None if trap.luck < 0.5 else sequence.error(500, "UNEXPECTED_ERROR")
        return reply

    def _spring(self, moment, outside=True):
        """Strikes the service itself, or returns a trap for the calling server to act out."""
        service = self.service
        if service is None or not service.is_ready or service.signalled_at:
            return None
        with self._choosing:
            for trap in self.traps:
                if trap.after_mails > len(self._evidence.letters):
                    return None
                if trap.after_kills and any(other.fault == KILL for other in self.traps):
                    continue
                if trap.fault == KILL and self._on_their_last_try:
                    continue
                is_inside = trap.fault in (KILL, LOCK, FULL_DISK)
                if trap.moment == moment and (self.truce.acquire(False) if is_inside else outside):
                    self._under_way = trap if is_inside else self._under_way
                    self.traps.remove(trap)
                    break
            else:
                return None
        if not is_inside:
            return trap
        if trap.fault != KILL:
            self._begin_spell(trap, service)
        elif moment in (ARRIVED, DECIDED):  # Somewhere in the work that follows.
            threading.Timer(trap.luck * 0.05, self._kill, (trap, service, self.life)).start()
        else:
            self._kill(trap, service, self.life)
        return None

    def _kill(self, trap, service, life):
        is_alive = service.signalled_at is None
        if is_alive:
            self._evidence.killed_at[life] = time.monotonic()
            service.end()
        self._end(trap, is_alive)

    def _begin_spell(self, trap, service):
        """It lasts until the service has complained of it, and up to two seconds more."""
        seen = len(service.lines)
        database = self._world.path / "steward.db"
        if trap.fault == LOCK:
            holder = sqlite3.connect(database, timeout=30, check_same_thread=False)
            holder.execute("BEGIN IMMEDIATE")
            relieve = holder.close
        else:
            # A limit inside the log's next page tears a commit in two.
            room = database.with_name("steward.db-wal").stat().st_size + 2000
            _limit_files(service, room if trap.luck < 0.5 else 0)
            relieve = lambda: _limit_files(service, resource.RLIM_INFINITY)  # noqa: E731

        def was_felt():
            return any(re.search(_COMPLAINTS[trap.fault], line) for line in service.lines[seen:])

        def last():
            began = time.monotonic()
            while not was_felt() and not service.ended.wait(0.05):
                if time.monotonic() > began + _LONGEST_SPELL_SECONDS:
                    break
                if trap.fault == FULL_DISK and time.monotonic() > began + 0.5:
                    _limit_files(service, 0)  # SQLite is reusing its log from the start.
            service.ended.wait(trap.luck * 2)
            relieve()
            self._end(trap, was_felt())

        threading.Thread(target=last, daemon=True).start()

    def _end(self, trap, has_struck):
        self._count(trap, has_struck)
        self._under_way = None
        self.truce.release()

    def _count(self, trap, has_struck=True):
        with self._choosing:
            if has_struck:
                self._evidence.struck[trap.fault, trap.moment] += 1
            else:
                self.traps.insert(0, trap)


def _limit_files(service, size):
    if not service.ended.is_set():
        with suppress(ProcessLookupError):
            resource.prlimit(service.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
