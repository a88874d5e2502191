"""Builds a property desk with years of history and a long queue, by copying a few real days."""

import sqlite3
import sys
from contextlib import closing
from datetime import UTC

from steward.demo.stage import Stage
from steward.desks.property.app import demo as landlord
from steward.desks.property.app.demo import ADA, LENA, PLUMBER, RAFA, RENTER

DESK = landlord.DESK | {"lanes": {"renewal": "review"}, "digest": False}
YEARS = 8
HOUSEHOLDS = 500
_ITEMS_IN_A_COPY = 4
_TABLES = ("mails", "decisions", "matters", "turns", "outbox")


def play(stage: Stage) -> None:
    """Twelve mails. A question, an order, a draft and a held mail stay in the queue."""

    def send(sender: str, text: str, subject: str, *, forged: bool = False) -> None:
        stage.deliver(stage.write(sender, text, subject, forged=forged))

    for kind, text in landlord.RECORDS.items():
        stage.load(kind, text)
    send(RAFA, "The kitchen sink is clogged.", "Sink")
    order = next(mail for mail in stage.collect() if PLUMBER in mail.to)
    stage.deliver(stage.write(PLUMBER, "We'll be there Wednesday at 9am.", answering=order))
    send(RAFA, "Can I keep a canoe in the bike shed?", "Canoe")
    send(RAFA, "What is my balance?", "Balance")
    send(LENA, "Is there parking?", "Car")
    send(LENA, "Thanks!", "Re: Car")
    send(RENTER, "Do you have a two bedroom from April?", "Apartment")
    send("sales@seo.example", "We boost your ranking. Buy our SEO package today!", "Offer")
    stage.restart(team_monitored=False)
    send(LENA, "Can I hang a hammock on the balcony?", "Hammock")
    send(RAFA, "The dishwasher will not start.", "Dishwasher")
    send(LENA, "I would like to renew my lease for 12 months.", "Renewal")
    send(ADA, "Steward, status", "Orders", forged=True)


def multiply(stage: Stage, decisions: int, items: int) -> int:
    """Each copy has its own ids and day, and only the latest stay open. Returns a middle mail."""
    with closing(sqlite3.connect(stage.path / "steward.db")) as database, database:
        database.execute("PRAGMA synchronous = OFF")
        size = {
            name: database.execute(f"SELECT max(id) FROM {name}").fetchone()[0] for name in _TABLES
        }
        copies = decisions // size["decisions"]
        database.execute("CREATE TEMP TABLE copies (n INTEGER PRIMARY KEY)")
        database.executemany("INSERT INTO copies VALUES (?)", ((n + 1,) for n in range(copies)))
        is_recent = f"n > {copies - items // _ITEMS_IN_A_COPY}"
        then = (
            f"datetime('{stage.now.astimezone(UTC):%F %T}', "
            f"((n - {copies}) * {YEARS * 365 / copies}) || ' days') || '.000000'"
        )
        fresh = {
            **{name: f'"{name}" || n' for name in ("message_id", "token", "key")},
            **dict.fromkeys(("received_at", "queued_at", "written_at", "at"), then),
            **{name: _own(name) for name in ("sender", "answers", "topic", "state", "payload")},
            "recipients": _own("recipients"),
            "mail_id": f"mail_id + n * {size['mails']}",
            "matter_id": f"matter_id + n * {size['matters']}",
            "effect_id": f"effect_id + n * {size['outbox']}",
            "not_before": f"CASE WHEN not_before NOTNULL THEN {then} END",
            "status": f"IIF(status IN ('held', 'drafted') AND NOT {is_recent}, 'decided', status)",
            "is_open": f"is_open AND kind != 'routine' AND {is_recent}",
        }
        for table in (*_TABLES, "letters", "raw_mails"):
            _copy(database, table, fresh | {"id": f"id + n * {size.get(table)}"})
        closed = f"json_set({_own('value')}, '$.data.stage', 'closed')"
        orders = {
            "key": _own("key"),
            "group": _own('"group"'),
            "status": f"IIF({is_recent}, status, 'closed')",
            "day": f"date({then})",
            "value": f"IIF({is_recent}, {_own('value')}, {closed})",
        }
        _copy(database, "records", orders, "WorkOrder")
        homes = {name: _own(f'"{name}"') for name in ("key", "group", "value")}
        _copy(database, "records", homes, "Tenant", HOUSEHOLDS)
        return copies // 2 * size["mails"] + 1


def _own(column: str) -> str:
    """With the copy's own order numbers, and the addresses and units of one of the households."""
    household = f"(n % {HOUSEHOLDS})"
    changes = {
        "WO-100": "'WO-' || (100 + n)",
        "@tenants.": f"{household} || '@tenants.'",
        '"unit": "': f"""'"unit": "' || {household} || '-'""",
    }
    changed = column
    for old, new in changes.items():
        changed = f"replace({changed}, '{old}', {new})"
    is_a_unit = f"{column} GLOB '[0-9][0-9][0-9]'"
    return f"IIF({is_a_unit}, {household} || '-' || {column}, {changed})"


def _copy(
    database: sqlite3.Connection,
    table: str,
    fresh: dict[str, str],
    kind: str | None = None,
    most: int = sys.maxsize,
) -> None:
    names = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(fresh.get(name, f'"{name}"') for name in names)
    of_the_kind = f"AND kind = '{kind}'" if kind else ""
    rows = f"copies CROSS JOIN {table} WHERE n <= {most} {of_the_kind}"
    database.execute(f"INSERT INTO {table} SELECT {values} FROM {rows}")
