"""One run: people write and faults strike until both are used up, and the service settles."""

import signal
import sqlite3
import time
from contextlib import closing
from decimal import Decimal
from threading import Thread

from tests.faults.evidence import Evidence
from tests.faults.people import People
from tests.faults.saboteur import Saboteur, traps_for
from tests.faults.world import BUILT_IN, DESKS, OFFICE, PODS, YNAB, World, address_of

PATIENCE_SECONDS = 300
"""How long anybody waits for one mail."""

_LISTS = (
    *((desk, kind) for desk in DESKS for kind in ("mail", "outbox")),
    *((BUILT_IN, "envelopes"), (BUILT_IN, "rules")),
    *((OFFICE, "work-orders"), (OFFICE, "tours"), (OFFICE, "drafts")),
)
_SPARE_MAILS = 1000
"""People go on writing past their number while a fault is still waiting for its moment."""


def run(path, *, mails, kills, seed, on_progress=lambda evidence: None):
    evidence, most_mails = Evidence(), mails + _SPARE_MAILS
    with World(path, tenants=most_mails // 3) as world:
        people = People(
            world,
            evidence,
            seed,
            on_delivery=lambda desk: saboteur.on_delivery(desk),
            patience=PATIENCE_SECONDS,
        )
        saboteur = Saboteur(world, evidence, traps_for(mails, kills, seed), people.news)

        def goes_on(desk):
            written = len(evidence.letters)
            is_unfinished = written < mails or saboteur.needs_work_on(desk)
            return is_unfinished and written < most_mails and not evidence.mishaps

        def keep_alive(until):
            while not until():
                on_progress(evidence)
                _supervise(world, saboteur, evidence)

        saboteur.restart()
        # Mail that is there before the very first start is never answered.
        keep_alive(until=lambda: saboteur.service.is_ready or evidence.mishaps)
        tellers = [
            Thread(target=people.tell, args=(place, goes_on), daemon=True)
            for place in range(len(people.stories))
        ]
        for teller in tellers:
            teller.start()
        keep_alive(until=lambda: not any(teller.is_alive() for teller in tellers))
        if saboteur.traps:
            left = {f"{trap.fault} when {trap.moment}" for trap in saboteur.traps}
            evidence.mishaps.append(f"These never struck: {', '.join(sorted(left))}.")
        saboteur.traps.clear()
        deadline = time.monotonic() + (10 if evidence.mishaps else PATIENCE_SECONDS)
        keep_alive(until=lambda: _has_settled(path) or time.monotonic() > deadline)
        _stop(saboteur, evidence)
        _gather(world, evidence)
    return evidence


def _supervise(world, saboteur, evidence):
    """What systemd would do."""
    service = saboteur.service
    if service.ended.wait(0.1):
        evidence.log += service.lines
        if service.signalled_at is None:
            evidence.mishaps.append(f"The service ended by itself: {service.lines[-1:]}")
            time.sleep(1)
        saboteur.restart()
    elif world.needs_a_new_token:
        _stop(saboteur, evidence)
        saboteur.restart()


def _stop(saboteur, evidence):
    with saboteur.truce:
        service = saboteur.service
        service.end(signal.SIGTERM)
        if not service.ended.wait(PATIENCE_SECONDS):
            evidence.mishaps.append("The service did not stop when it was told to.")
            service.end()
            service.ended.wait()
    evidence.log += service.lines


def _has_settled(path):
    """Only tells when to stop. What `list` then shows is judged."""
    unfinished = """
        SELECT 1 FROM outbox WHERE status = 'pending'
        UNION SELECT 1 FROM mails WHERE status IN ('stored', 'waiting')"""
    with closing(sqlite3.connect(path / "steward.db", timeout=30)) as database:
        return not database.execute(unfinished).fetchall()


def _gather(world, evidence):
    evidence.listed = {(desk, kind): world.rows(desk, kind) for desk, kind in _LISTS}
    envelopes = evidence.listed[BUILT_IN, "envelopes"]
    evidence.books = {desk: world.books(desk) for desk in (YNAB, PODS)}
    evidence.books[BUILT_IN] = {row["name"]: Decimal(row["balance"]) for row in envelopes}
    for desk in DESKS:
        sent = world.server.mails(address_of(desk), "Sent")
        evidence.copies += [mail.message["Message-ID"].strip("<>") for mail in sent]
