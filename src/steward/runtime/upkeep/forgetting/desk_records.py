"""Finds and erases a person in the desks' records."""

import re
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from steward.runtime.home import Home
from steward.runtime.upkeep.forgetting.counts import ErasureCounts
from steward.runtime.upkeep.person import ERASED, NOBODY, ForgottenPerson
from steward.store import schema
from steward.store.database import Connection, Row

_WHOSE = ("email", "correspondent")
_RECORDS = schema.records.c


def may_name(column: sa.ColumnElement[Any], person: ForgottenPerson) -> sa.ColumnElement[bool]:
    """Returns a rough SQL filter for rows that may mention the person.

    It uses only a plain piece of the address, since JSON may have escaped the rest. A name has too
    many spellings for SQL to rule anything out.
    """
    piece = max(re.findall(r"[A-Za-z0-9]*", person.address.rpartition("@")[0]), key=len)
    return sa.true() if person.names else sa.cast(column, sa.Text).icontains(piece)


def no_origin() -> dict[str, Any]:
    return {"sender": NOBODY, "subject": "", "references": [], "copied": []}


def names(connection: Connection, address: str) -> tuple[set[str], set[str]]:
    """What the records call this person, and what they call anybody or anything else."""
    theirs: set[str] = set()
    others = set(connection.scalars(sa.select(schema.envelopes.c.name)))
    listed = sa.select(_RECORDS.value).where(_RECORDS.kind.in_(("Tenant", "Vendor", "Tour")))
    for value in connection.scalars(listed):
        email, name = value["data"]["email"], value["data"]["name"]
        (theirs if email == address else others).add(name)
    return theirs, others


def is_theirs(data: dict[str, Any], address: str) -> bool:
    whose = (*map(data.get, _WHOSE), (data.get("term") or {}).get("tenant"))
    return address in whose


def erase(
    connection: Connection,
    home: Home,
    person: ForgottenPerson,
    mail_ids: set[int],
    tally: ErasureCounts,
) -> dict[tuple[str, str], str]:
    """Returns the words of each work order that they reported, by its desk and id."""
    reported: dict[tuple[str, str], str] = {}
    opened = sa.select(schema.matters.c.desk, schema.matters.c.topic, schema.turns.c.mail_id)
    opened = opened.join(schema.turns).where(schema.turns.c.event == "Opened")
    rows = connection.execute(opened.where(schema.matters.c.kind == "repair"))
    opened_by_them = {(desk, id_) for desk, id_, mail_id in rows if mail_id in mail_ids}
    wanted = sa.or_(_RECORDS.kind == "WorkOrder", may_name(_RECORDS.value, person))
    for row in connection.execute(sa.select(schema.records).where(wanted)).all():
        data, after = row.value["data"], row.value["data"]
        if is_theirs(data, person.address):
            connection.execute(_this(sa.delete(schema.records), row))
            tally.records[row.kind] = tally.records.get(row.kind, 0) + 1
            if row.kind == "Tour" and not data["is_cancelled"]:
                start = datetime.fromisoformat(data["start"]).astimezone(home.zone)
                tally.tours += [f"{start:%Y-%m-%d %H:%M}"] if start > home.now() else []
            continue
        if row.kind == "WorkOrder":
            after = _order_without(data, person, (row.desk, row.key) in opened_by_them)
            if after["problem"] != data["problem"]:
                reported[row.desk, row.key] = data["problem"]
                photos = {"desk": row.desk, "mode": row.mode, "kind": "Photos", "key": row.key}
                connection.execute(sa.delete(schema.records).filter_by(**photos))
            if after != data and row.status == "open":
                tally.work_orders.append(row.key)
        elif row.kind == "Note" and data["sender"] == person.address:
            # It keeps its place, since the next note is numbered by counting them.
            kept = {name: data[name] for name in ("id", "at", "is_verified")}
            after = kept | {"sender": NOBODY, "subject": ERASED}
        elif row.kind in ("Charge", "Paycheck", "Rule", "Warned"):
            after = ForgottenPerson(person.address).out_of(data)
        else:
            after = person.out_of(data)
        if after == data:
            continue
        tally.records[row.kind] = tally.records.get(row.kind, 0) + 1
        if ForgottenPerson(person.address).is_in(row.key):
            connection.execute(_this(sa.delete(schema.records), row))
        else:
            value = row.value | {"data": after}
            connection.execute(_this(sa.update(schema.records), row).values(value=value))
    return reported


def _order_without(
    order: dict[str, Any], person: ForgottenPerson, has_opened: bool
) -> dict[str, Any]:
    """Removes the person from a work order. The order itself stays, as the building's record."""
    others = [origin for origin in order["reporters"] if origin["sender"] != person.address]
    if len(others) < len(order["reporters"]):
        order = order | {"reporters": others or [no_origin()]}
        has_opened = has_opened or not others or person.is_in(order["name"])
    if has_opened:
        order = order | dict.fromkeys(("problem", "name", "standing"), ERASED) | {"photos": []}
        erased = {"thing": "", "words": ERASED}
        order["defects"] = [defect | erased for defect in order.get("defects", ())]
        if order["entry_terms"]:  # Without its terms, a permission is none.
            order |= {"entry_terms": "", "may_enter": None}
    if order["vendor"] and order["vendor"]["email"] == person.address:
        order = order | {"vendor": order["vendor"] | {"name": ""}}
    without: dict[str, Any] = person.out_of(order)
    return without


def _this(statement: Any, row: Row) -> Any:
    return statement.filter_by(desk=row.desk, mode=row.mode, kind=row.kind, key=row.key)
