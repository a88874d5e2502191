"""Finds and erases a person in the desks' records."""

import re
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from steward.runtime.upkeep.forgetting.counts import ErasureCounts
from steward.runtime.upkeep.forgetting.desk_eraser import DeskEraser
from steward.runtime.upkeep.person import NOBODY, ForgottenPerson
from steward.store import records, schema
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


def names(
    connection: Connection, erasers: Sequence[DeskEraser], address: str
) -> tuple[set[str], set[str]]:
    """What the records call this person, and what they call anybody or anything else."""
    theirs: set[str] = set()
    others = {name for eraser in erasers for name in eraser.other_names()}
    kinds = [kind for eraser in erasers for kind in eraser.people]
    for value in connection.scalars(sa.select(_RECORDS.value).where(_RECORDS.kind.in_(kinds))):
        email, name = value["data"]["email"], value["data"]["name"]
        (theirs if email == address else others).add(name)
    return theirs, others


def is_theirs(data: dict[str, Any], address: str) -> bool:
    return address in map(data.get, _WHOSE)


def erase(
    connection: Connection,
    erasers: Sequence[DeskEraser],
    person: ForgottenPerson,
    tally: ErasureCounts,
) -> None:
    kinds = [kind for eraser in erasers for kind in eraser.always_read]
    wanted = sa.or_(_RECORDS.kind.in_(kinds), may_name(_RECORDS.value, person))
    for row in connection.execute(sa.select(schema.records).where(wanted)).all():
        data = row.value["data"]
        if is_theirs(data, person.address) or any(eraser.deletes(row) for eraser in erasers):
            connection.execute(_this(sa.delete(schema.records), row))
            for eraser in erasers:
                eraser.note_deleted(row)
        else:
            by_desks = (eraser.record_without(row, person) for eraser in erasers)
            after = next(filter(None, by_desks), None) or person.out_of(data)
            if after == data:
                continue
            if ForgottenPerson(person.address).is_in(row.key):
                connection.execute(_this(sa.delete(schema.records), row))
            else:
                value = row.value | {"data": after}
                connection.execute(_this(sa.update(schema.records), row).values(value=value))
        tally.records[row.kind] = tally.records.get(row.kind, 0) + 1
        records.mark_changed(connection, row.desk)


def _this(statement: Any, row: Row) -> Any:
    return statement.filter_by(desk=row.desk, mode=row.mode, kind=row.kind, key=row.key)
