"""The store as a decision sees it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date, datetime
from functools import cache
from typing import Any

import sqlalchemy as sa

from steward.core import stored
from steward.core.matters import Matter, MatterKind, Silence, Unhandled
from steward.core.records import R
from steward.core.replies import Origin
from steward.core.settings import Mode
from steward.store import key_values, mails, records, sent_mail, silences, unhandled
from steward.store.database import Connection
from steward.store.schema import matters


class StoreView:
    """Implements `View` and `Threads`. Every lookup is of one desk in one mode.

    That is all that keeps shadow apart from live: neither can find the other's matters.
    """

    def __init__(self, connection: Connection, desk: str, mode: Mode, kinds: Sequence[MatterKind]):
        self._connection = connection
        self._desk = desk
        self._mode = mode
        self._kinds = {kind.name: kind for kind in kinds}

    def matter(self, matter_id: int | None) -> Matter | None:
        return next(iter(self._find(id=matter_id)), None) if matter_id else None

    def matter_with(self, token: str) -> Matter | None:
        return next(iter(self._find(token=token)), None)

    def matters(
        self,
        kind: str,
        topic: str | None = None,
        *,
        only_open: bool = True,
        most: int | None = None,
    ) -> Sequence[Matter]:
        filters: dict[str, Any] = {"topic": topic} if topic is not None else {}
        return self._find(most, kind=kind, **filters, **({"is_open": True} if only_open else {}))

    def record(self, kind: type[R], key: str) -> R | None:
        found = records.find(self._connection, self._desk, self._mode, kind, key=key)
        return next(iter(found), None)

    def records(
        self,
        kind: type[R],
        *,
        group: str | None = None,
        status: str | None = None,
        since: date | None = None,
    ) -> Sequence[R]:
        ours = (self._connection, self._desk, self._mode)
        return records.find(*ours, kind, since, group=group, status=status)

    def each(self, kind: type[R], status: str) -> Iterator[R]:
        return records.each(self._connection, self._desk, self._mode, kind, status)

    def cached(self, key: str) -> Any:
        return key_values.recall(self._connection, self._desk, key)

    def silences(self, after: int) -> Sequence[Silence]:
        return silences.designed(self._connection, self._desk, self._mode, after)

    def unhandled(self, since: datetime, kept: Collection[int]) -> Sequence[Unhandled]:
        return unhandled.find(self._connection, self._desk, self._mode, since, kept)

    def origin_of(self, mail_id: int) -> Origin:
        return unhandled.origin_of(mails.get(self._connection, mail_id))

    def matter_ids(self, kind: str) -> Mapping[str, int]:
        ours = {"desk": self._desk, "mode": self._mode, "kind": kind, "is_open": True}
        rows = self._connection.execute(sa.select(matters.c.topic, matters.c.id).filter_by(**ours))
        return {row.topic: row.id for row in rows}

    def behind_our_mail(self, message_id: str) -> Matter | None:
        found = sent_mail.with_ids(self._connection, [message_id])
        return self.matter(found[0].matter_id) if found else None

    def behind_their_mail(self, message_id: str) -> Matter | None:
        found = mails.with_message_id(self._connection, message_id)
        return next(filter(None, (self.matter(mail.matter_id) for mail in reversed(found))), None)

    def written_about(self, correspondent: str, subject: str) -> Sequence[Matter]:
        sent = sent_mail.under_subject(
            self._connection, self._desk, self._mode, correspondent, subject
        )
        ids = dict.fromkeys(effect.matter_id for effect in sent)
        return [matter for matter_id in ids if (matter := self.matter(matter_id))]

    def _find(self, most: int | None = None, **filters: Any) -> list[Matter]:
        filters |= {"desk": self._desk, "mode": self._mode}
        return [
            Matter(
                row.id,
                row.kind,
                row.token,
                row.topic,
                stored.load(row.state, self._kinds[row.kind].states),
                row.opened_at,
            )
            for row in self._connection.execute(_newest_first(most, *filters), filters)
        ]


@cache
def _newest_first(most: int | None, *names: str) -> sa.Select[Any]:
    query = sa.select(matters).filter_by(**{name: sa.bindparam(name) for name in names})
    return query.order_by(matters.c.id.desc()).limit(most)
