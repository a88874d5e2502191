"""The rows behind a timeline. Each query follows an index, and reads only the latest rows."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from steward.core.desk import ROUTINE
from steward.core.settings import Mode
from steward.store import outbox as effects
from steward.store.browsing import REACH
from steward.store.database import Connection, Row
from steward.store.schema import letters, mails, matters, outbox, turns


@dataclass(frozen=True, slots=True)
class Trail:
    """Finds what belongs together at one desk. No answer has more than `most` rows."""

    connection: Connection
    desk: str
    mode: Mode
    most: int

    def mails_from(self, sender: str) -> list[int]:
        return self._latest(mails.c.id, mails.c.sender == sender, mails.c.desk == self.desk)

    def mails_around(self, mail_id: int, sender: str) -> list[Row]:
        """The sender's mails just before and after this one, and the mail itself, oldest first."""
        theirs = sa.select(mails).filter_by(sender=sender, desk=self.desk).limit(self.most // 2)
        before = theirs.where(mails.c.id <= mail_id).order_by(mails.c.id.desc())
        after = theirs.where(mails.c.id > mail_id).order_by(mails.c.id)
        return [*self.connection.execute(before).all()[::-1], *self.connection.execute(after)]

    def mails_in(self, matter_ids: Collection[int]) -> list[int]:
        is_theirs = turns.c.matter_id.in_(matter_ids)
        return self._latest(turns.c.mail_id, is_theirs, turns.c.mail_id.is_not(None))

    def matters_of(self, mail_ids: Collection[int]) -> list[Row]:
        """Those in which these mails had a part. The routine has a part in too much to count."""
        touched = sa.select(turns.c.matter_id).where(turns.c.mail_id.in_(mail_ids))
        found = self.connection.execute(sa.select(matters).where(matters.c.id.in_(touched)))
        return [row for row in found if row.kind != ROUTINE]

    def matters_about(self, kind: str, topic: str) -> Sequence[Row]:
        query = sa.select(matters).filter_by(desk=self.desk, mode=self.mode, kind=kind, topic=topic)
        return self.connection.execute(query.order_by(matters.c.id.desc()).limit(self.most)).all()

    def letters_to(self, address: str) -> list[int]:
        """Answers are indexed. Other mail is looked for among the latest `REACH` letters."""
        answers = sa.select(letters.c.effect_id).filter_by(answers=address)
        newest = self.connection.scalar(sa.select(sa.func.max(outbox.c.id))) or 0
        recipients = sa.cast(letters.c.recipients, sa.Text)
        others = self._latest(
            letters.c.effect_id,
            letters.c.effect_id > newest - REACH,
            recipients.contains(json.dumps(address), autoescape=True),
        )
        latest = answers.order_by(letters.c.written_at.desc()).limit(self.most)
        return [*self.connection.scalars(latest), *others]

    def letters(
        self, ids: Collection[int], mail_ids: Collection[int], matter_ids: Collection[int]
    ) -> list[effects.Effect]:
        """Those with these ids, and those that follow from these mails and matters."""
        is_a_mail = outbox.c.kind == effects.EffectKind.MAIL
        wanted = {
            *ids,
            *self._latest(outbox.c.id, outbox.c.mail_id.in_(mail_ids), is_a_mail),
            *self._latest(outbox.c.id, outbox.c.matter_id.in_(matter_ids), is_a_mail),
        }
        found = effects.select(self.connection, outbox.c.id.in_(wanted))
        return [effect for effect in found if effect.desk == self.desk][-self.most :]

    def turns_in(self, matter_ids: Collection[int]) -> Sequence[Row]:
        query = sa.select(turns, matters.c.kind, matters.c.mode).join(matters)
        query = query.where(turns.c.matter_id.in_(matter_ids)).order_by(turns.c.id.desc())
        return self.connection.execute(query.limit(4 * self.most)).all()[::-1]

    def _latest(self, column: sa.Column[int], *conditions: sa.ColumnElement[bool]) -> list[int]:
        query = sa.select(column).where(*conditions).order_by(column.desc()).limit(self.most)
        return list(self.connection.scalars(query))
