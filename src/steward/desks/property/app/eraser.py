"""What `steward forget` must know about work orders, tours, notes and pages."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property

import sqlalchemy as sa

from steward.runtime.home import Home
from steward.runtime.upkeep.forgetting.conversations import request_in
from steward.runtime.upkeep.forgetting.desk_eraser import Data, DeskEraser
from steward.runtime.upkeep.forgetting.desk_records import no_origin
from steward.runtime.upkeep.person import ERASED, NOBODY, ForgottenPerson
from steward.store import schema
from steward.store.database import Connection, Row

_OF_THE_ORDER = re.compile(r'WO-[^"]*$|To send a vendor')
"""Matches the facts that may be kept. Any other may be their phone, balance or words."""


class PropertyEraser(DeskEraser):
    people = ("Tenant", "Vendor", "Tour")
    always_read = ("WorkOrder",)
    shared_matters = ("repair",)

    def __init__(self, connection: Connection, home: Home, address: str) -> None:
        super().__init__(connection, home, address)
        self._reported: dict[tuple[str, str], str] = {}
        """The words of each work order that the person reported, by its desk and id."""
        self._open_orders: list[str] = []
        self._tours: list[str] = []

    def deletes(self, record: Row) -> bool:
        """Their choice of a renewal names them inside its term."""
        return bool((record.value["data"].get("term") or {}).get("tenant") == self.address)

    def note_deleted(self, record: Row) -> None:
        data = record.value["data"]
        if record.kind == "Tour" and not data["is_cancelled"]:
            start = datetime.fromisoformat(data["start"]).astimezone(self.home.zone)
            self._tours += [f"{start:%Y-%m-%d %H:%M}"] if start > self.home.now() else []

    def record_without(self, record: Row, person: ForgottenPerson) -> Data | None:
        data, order = record.value["data"], (record.desk, record.key)
        if record.kind == "Note" and data["sender"] == self.address:
            # It keeps its place, since the next note is numbered by counting them.
            kept = {name: data[name] for name in ("id", "at", "is_verified")}
            return kept | {"sender": NOBODY, "subject": ERASED}
        if record.kind != "WorkOrder":
            return None
        after = _order_without(data, person, order in self._opened_by_them)
        if after["problem"] != data["problem"]:
            self._reported[order] = data["problem"]
            photos = {"desk": record.desk, "mode": record.mode, "kind": "Photos", "key": record.key}
            self.connection.execute(sa.delete(schema.records).filter_by(**photos))
        if after != data and record.status == "open":
            self._open_orders.append(record.key)
        return after

    def ends(self, matter: Row, is_asked_by_them: bool) -> bool | None:
        if (matter.kind, matter.state["type"]) == ("message", "Held"):
            return any(to["sender"] == self.address for to in matter.state["data"]["to"]) or None
        # A fire, or a leak that no vendor has yet, is the building's concern.
        is_danger = matter.kind == "page" or (
            matter.kind == "escalation" and _orders_in(request_in(matter.state))
        )
        return False if is_asked_by_them and is_danger and matter.is_open else None

    def part_without(self, part: Data, desk: str, is_theirs: bool) -> Data:
        """A page, or a question for the team, keeps only what it says about the work order."""
        if "question" not in part:
            return part
        reported = (words for (at, _), words in self._reported.items() if at == desk and words)
        if not (is_theirs or any(words in part["question"] for words in reported)):
            return part
        title = f"{', '.join(_orders_in(part)) or 'A report'} needs you"
        part = part | dict.fromkeys(("name", "standing", "question"), ERASED)
        part |= {"title": title, "general": None, "files": [], "answers": []}
        return part | {"facts": list(filter(_OF_THE_ORDER.match, part["facts"]))}

    def concerns(self, matter: Row) -> bool:
        return (matter.desk, matter.topic) in self._reported

    def cautions(self) -> Iterator[str]:
        if orders := ", ".join(self._open_orders):
            how = "without their name or words, and with no more mail to them"
            yield f"Still open, {how}: {orders}."
        if self._tours:
            yield f"Their tour on {', '.join(self._tours)} is dropped, and nobody is told."

    @cached_property
    def _opened_by_them(self) -> set[tuple[str, str]]:
        """The work orders that a mail of theirs opened, by desk and id."""
        matter, turn, mail = schema.matters.c, schema.turns.c, schema.mails.c
        theirs = sa.select(mail.id).where(mail.sender == self.address)
        opened = sa.select(matter.desk, matter.topic).join(schema.turns)
        query = opened.where(
            matter.kind == "repair", turn.event == "Opened", turn.mail_id.in_(theirs)
        )
        return {(desk, id_) for desk, id_ in self.connection.execute(query)}


def _orders_in(request: Data) -> list[str]:
    return [one for one in request.get("about", ()) if one.startswith("WO-")]


def _order_without(order: Data, person: ForgottenPerson, has_opened: bool) -> Data:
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
    without: Data = person.out_of(order)
    return without
