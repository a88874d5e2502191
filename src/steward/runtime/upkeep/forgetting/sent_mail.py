"""Erases our mail to or about a person. Message-IDs stay, so others' replies still thread."""

import html
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa

from steward.core.matters import Undelivered
from steward.core.settings import Mode
from steward.runtime.commit import Commit
from steward.runtime.home import Home
from steward.runtime.upkeep.forgetting.counts import ErasureCounts
from steward.runtime.upkeep.person import ERASED, NOBODY, ForgottenPerson
from steward.store import outbox, schema
from steward.store.database import Connection
from steward.store.outbox import Effect, EffectKind, EffectStatus

_AT_ONCE = 50
_WHY = "It was erased by `steward forget`."


def erase(
    connection: Connection,
    person: ForgottenPerson,
    mail_ids: set[int],
    matters: set[int],
    tally: ErasureCounts,
) -> list[Effect]:
    """Returns the mail that was yet to be sent, and now never will be."""
    lost, erased = [], set()
    for effect in _every_effect(connection):
        data, is_pending = effect.payload.get("data", {}), effect.status == EffectStatus.PENDING
        is_theirs = effect.mail_id in mail_ids or effect.matter_id in matters
        if effect.kind == EffectKind.COPY and is_pending and data["effect_id"] in erased:
            outbox.cancel(connection, effect.id, _WHY)
        elif effect.kind == EffectKind.PUSH and (is_theirs or person.is_in_data(effect.payload)):
            silenced = data["push"] | dict.fromkeys(("title", "text"), ERASED)
            _rewrite(connection, effect, data | {"push": silenced}, is_cancelled=is_pending)
        elif effect.kind == EffectKind.WEBHOOK and (is_theirs or person.is_in_data(effect.payload)):
            _rewrite(connection, effect, data | {"data": {}}, is_cancelled=is_pending)
        elif effect.kind == EffectKind.MAIL:
            others = [who for who in data["to"] if who != person.address]
            said = [data["subject"], data["text"]]
            if is_theirs or not others or (person.is_in_data(said) and not is_pending):
                blank: dict[str, Any] = dict.fromkeys(("subject", "text", "html"), ERASED)
                blank |= {"to": others or [NOBODY], "references": [], "files": []}
                _rewrite(connection, effect, data | blank, is_cancelled=is_pending)
                _index(
                    connection,
                    effect,
                    base_subject=ERASED,
                    grounds=ERASED,
                    recipients=others or [NOBODY],
                )
                erased.add(effect.id)
                tally.our_mails.append(data["message_id"])
                lost += [effect] if is_pending else []
            elif person.is_in_data(said) or others != data["to"]:
                _rewrite(connection, effect, _without_lines(data, person) | {"to": others})
                _index(connection, effect, recipients=others)
    tally.unsent = len(lost)
    return lost


def report(connection: Connection, home: Home, lost: list[Effect]) -> None:
    """Tells matters that their erased mail will never leave, as after any failed delivery."""
    for effect in lost:
        if hosted := home.hosted_desks.get(effect.desk):
            Commit(connection, home, hosted, Mode(effect.mode)).tell_of_mail(effect, Undelivered)


def _every_effect(connection: Connection) -> Iterator[Effect]:
    """Yields every effect, loading a few at a time since they may carry photos."""
    ids = connection.scalars(sa.select(schema.outbox.c.id).order_by("id")).all()
    for start in range(0, len(ids), _AT_ONCE):
        group = ids[start : start + _AT_ONCE]
        yield from outbox.select(connection, schema.outbox.c.id.between(group[0], group[-1]))


def _without_lines(mail: dict[str, Any], person: ForgottenPerson) -> dict[str, Any]:
    """Removes the lines about the person from a mail, such as a digest, that others will get."""
    if not person.is_in_data([mail["subject"], mail["text"]]):
        return mail
    text = "\n".join(ERASED if person.is_in(line) else line for line in mail["text"].split("\n"))
    shown = f'<div style="white-space:pre-wrap">{html.escape(text)}</div>'
    return mail | {"subject": person.out_of(mail["subject"]), "text": text, "html": shown}


def _rewrite(
    connection: Connection, effect: Effect, data: dict[str, Any], *, is_cancelled: bool = False
) -> None:
    outbox.update(connection, effect.id, payload=effect.payload | {"data": data})
    if is_cancelled:
        outbox.cancel(connection, effect.id, _WHY)


def _index(connection: Connection, effect: Effect, **values: object) -> None:
    connection.execute(sa.update(schema.letters).filter_by(effect_id=effect.id).values(values))
