"""Ends a person's own matters, and removes them from the matters that others depend on."""

import re
from typing import Any

import sqlalchemy as sa

from steward.core.errors import TryLater
from steward.runtime.home import Home
from steward.runtime.upkeep.forgetting.counts import ErasureCounts
from steward.runtime.upkeep.forgetting.desk_records import no_origin
from steward.runtime.upkeep.person import ERASED, ForgottenPerson
from steward.store import mails, outbox, prepared_statements, schema
from steward.store.database import Connection, Row
from steward.store.erasing import FORGOTTEN

_EVERYBODYS = ("routine", "repair", "sheet")
_OF_THE_ORDER = re.compile(r'WO-[^"]*$|To send a vendor')
"""Matches the facts that may be kept. Any other may be their phone, balance or words."""
_ASKER = ("frame", "referral", "report")


def erase(
    connection: Connection,
    home: Home,
    person: ForgottenPerson,
    mail_ids: set[int],
    orders: dict[tuple[str, str], str],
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
        if _ends(row, person.address, row.id in opened):
            _end(connection, row, tally)
            ended.add(row.id)
        else:
            others.append(row)
    concerned = set()
    for row in others:
        post = home.posts.get(row.desk)
        is_public = post is not None and post.desk.settings.is_public
        words = [words for (desk, _), words in orders.items() if desk == row.desk and words]
        state = _without(row.state, person.address, words, ended)
        if is_public:
            state = person.out_of(state)
        if state != row.state:
            prepared_statements.update(connection, schema.matters, row.id, state=state)
        if _request(state) != _request(row.state) or (row.desk, row.topic) in orders:
            concerned.add(row.id)
    return ended, concerned


def _request(state: dict[str, Any]) -> dict[str, Any]:
    return next(filter(None, map(state["data"].get, _ASKER)), {})


def _asker(state: dict[str, Any]) -> str | None:
    sender: str | None = _request(state).get("origin", {}).get("sender")
    return sender


def _ends(matter: Row, address: str, was_opened_by_them: bool) -> bool:
    if matter.kind in _EVERYBODYS:
        return False
    if (asker := _asker(matter.state)) is None:
        is_held = (matter.kind, matter.state["type"]) == ("message", "Held")
        is_for_them = is_held and any(to["sender"] == address for to in matter.state["data"]["to"])
        return was_opened_by_them or matter.topic == address or is_for_them
    about = _request(matter.state).get("about", ())
    # A fire, or a leak that no vendor has yet, is the building's concern.
    is_danger = matter.kind == "page" or (
        matter.kind == "escalation" and any(one.startswith("WO-") for one in about)
    )
    return asker == address and not (is_danger and matter.is_open)


def _end(connection: Connection, matter: Row, tally: ErasureCounts) -> None:
    is_moving_money = matter.state["type"] == "Settling" or (
        matter.state["type"] in ("Applying", "Verifying")
        and outbox.is_awaited(connection, matter.id)
    )
    if is_moving_money and matter.mode == "live":
        raise TryLater("Money that they approved is on its way. Try again once it has arrived.")
    emptied = {"topic": None, "is_open": False, "due_at": None, "error": None}
    prepared_statements.update(
        connection, schema.matters, matter.id, mode=FORGOTTEN, state={}, **emptied
    )
    connection.execute(sa.update(schema.turns).filter_by(matter_id=matter.id).values(reason=ERASED))
    for call in outbox.of_matter(connection, matter.id):
        if (call.kind, call.status) == (outbox.EffectKind.CALL, outbox.EffectStatus.PENDING):
            outbox.update(connection, call.id, status=outbox.EffectStatus.CANCELLED)
    mails.stop_waiting_for(connection, matter.id)
    tally.matters += 1
    tally.open_matters += matter.is_open


def _without(data: Any, address: str, words: list[str], ended: set[int]) -> Any:
    """Removes the person from a stored state, along with any slots in answers that have ended."""
    if isinstance(data, list):
        kept = (item for item in data if item != address and not _fills(item, ended))
        return [_without(item, address, words, ended) for item in kept]
    if not isinstance(data, dict):
        return data
    if data.get("sender") == address and "references" in data:
        return no_origin()
    if _fills(data, ended) and "order_id" in data:
        data = data | {"slot": None}
    is_theirs = isinstance(data.get("origin"), dict) and data["origin"]["sender"] == address
    if "question" in data and (is_theirs or any(one in data["question"] for one in words)):
        data = data | dict.fromkeys(("name", "standing", "question"), ERASED)
        title = ", ".join(one for one in data["about"] if one.startswith("WO-")) or "A report"
        data |= {"title": f"{title} needs you", "general": None, "files": [], "answers": []}
        data["facts"] = list(filter(_OF_THE_ORDER.match, data["facts"]))
    elif is_theirs and "text" in data:
        data = data | {"text": ERASED, "gist": "", "files": []}
    return {key: _without(value, address, words, ended) for key, value in data.items()}


def _fills(item: Any, ended: set[int]) -> bool:
    slot = item.get("slot") if isinstance(item, dict) else None
    return isinstance(slot, dict) and slot.get("matter_id") in ended
