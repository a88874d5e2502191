"""Ends a person's own matters, and removes them from the matters that others depend on."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from steward.core.desk import ROUTINE
from steward.runtime.home import Home
from steward.runtime.upkeep.forgetting.counts import ErasureCounts
from steward.runtime.upkeep.forgetting.desk_eraser import DeskEraser
from steward.runtime.upkeep.forgetting.desk_records import no_origin
from steward.runtime.upkeep.person import ERASED, ForgottenPerson
from steward.store import mails, outbox, prepared_statements, schema
from steward.store.database import Connection, Row
from steward.store.erasing import FORGOTTEN

_ASKER = ("frame", "referral", "report")


def erase(
    connection: Connection,
    home: Home,
    person: ForgottenPerson,
    mail_ids: set[int],
    erasers: Sequence[DeskEraser],
    tally: ErasureCounts,
) -> tuple[set[int], set[int]]:
    """Returns the matters that were ended, and those that go on but were about the person."""
    rows = connection.execute(sa.select(schema.matters).where(schema.matters.c.mode != FORGOTTEN))
    matters = rows.all()
    turn = schema.turns.c
    turns = connection.execute(sa.select(turn.matter_id, turn.mail_id, turn.event)).all()
    # The team's answer to their question may open a read-back that quotes it.
    asked = {row.id for row in matters if _asker(row.state) == person.address}
    causes = mail_ids | {one.mail_id for one in turns if one.matter_id in asked and one.mail_id}
    opened = {one.matter_id for one in turns if one.event == "Opened" and one.mail_id in causes}
    ended, others = set(), []
    for row in matters:
        if _ends(row, erasers, person.address, row.id in opened):
            for eraser in erasers:
                eraser.check_can_end(row)
            _end(connection, row, tally)
            ended.add(row.id)
        else:
            others.append(row)
    concerned = set()
    for row in others:
        hosted = home.hosted_desks.get(row.desk)
        is_public = hosted is not None and hosted.desk.settings.is_public
        state = _without(row.state, row.desk, erasers, person.address, ended)
        if is_public:
            state = person.out_of(state)
        if state != row.state:
            prepared_statements.update(connection, schema.matters, row.id, state=state)
        if request_in(state) != request_in(row.state) or any(one.concerns(row) for one in erasers):
            concerned.add(row.id)
    return ended, concerned


def request_in(state: dict[str, Any]) -> dict[str, Any]:
    return next(filter(None, map(state["data"].get, _ASKER)), {})


def _asker(state: dict[str, Any]) -> str | None:
    sender: str | None = request_in(state).get("origin", {}).get("sender")
    return sender


def _ends(
    matter: Row, erasers: Sequence[DeskEraser], address: str, was_opened_by_them: bool
) -> bool:
    if matter.kind == ROUTINE or any(matter.kind in one.shared_matters for one in erasers):
        return False
    asker = _asker(matter.state)
    for eraser in erasers:
        if (ends := eraser.ends(matter, asker == address)) is not None:
            return ends
    return asker == address if asker else was_opened_by_them or matter.topic == address


def _end(connection: Connection, matter: Row, tally: ErasureCounts) -> None:
    emptied = {"topic": None, "is_open": False, "due_at": None, "error": None}
    prepared_statements.update(
        connection, schema.matters, matter.id, mode=FORGOTTEN, state={}, **emptied
    )
    connection.execute(sa.update(schema.turns).filter_by(matter_id=matter.id).values(reason=ERASED))
    outbox.cancel_calls(connection, matter.id, "The person has been forgotten.")
    mails.stop_waiting_for(connection, matter.id)
    tally.matters += 1
    tally.open_matters += matter.is_open


def _without(
    data: Any, desk: str, erasers: Sequence[DeskEraser], address: str, ended: set[int]
) -> Any:
    """Removes the person from a stored state, along with any slots in answers that have ended."""
    if isinstance(data, list):
        kept = (item for item in data if item != address and not _fills(item, ended))
        return [_without(item, desk, erasers, address, ended) for item in kept]
    if not isinstance(data, dict):
        return data
    if data.get("sender") == address and "references" in data:
        return no_origin()
    if _fills(data, ended) and "order_id" in data:
        data = data | {"slot": None}
    is_theirs = isinstance(data.get("origin"), dict) and data["origin"]["sender"] == address
    for eraser in erasers:
        data = eraser.part_without(data, desk, is_theirs)
    if is_theirs and "text" in data and "question" not in data:
        data = data | {"text": ERASED, "gist": "", "files": []}
    return {key: _without(value, desk, erasers, address, ended) for key, value in data.items()}


def _fills(item: Any, ended: set[int]) -> bool:
    slot = item.get("slot") if isinstance(item, dict) else None
    return isinstance(slot, dict) and slot.get("matter_id") in ended
