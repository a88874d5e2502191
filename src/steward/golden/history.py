"""Replays a mailbox's history: an archive, or what the desk has lately been sent."""

import heapq
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

import sqlalchemy as sa

from steward.core import stored
from steward.core.errors import BadInput
from steward.core.settings import Mode
from steward.core.team import TeamAnswer
from steward.golden.archives import ArchiveLocation, never_reaches_a_desk, places_in
from steward.golden.desk_labels import labels_of
from steward.golden.player import Player
from steward.golden.prefetch import Judging, Prefetcher, WorkerSetup
from steward.golden.prefetched_mail import PrefetchedMail
from steward.golden.reading_cache import ReadingCache, fingerprint_of, prepare_cache
from steward.golden.records import snapshot
from steward.golden.review import IS_KEPT
from steward.golden.scratch import AS_SET_UP, ReplayOptions, Scratch
from steward.golden.sets import GoldenSet
from steward.language.result_cache import remembering_in
from steward.mail.compose import Outgoing
from steward.runtime.home import Home
from steward.runtime.outcomes import Outcome
from steward.store import mails, outbox, records, schema

MANY = 200
"""With fewer mails, neither more processes nor a cache would pay."""

_LEFT_OUT = Outcome("left_out", "It is filed as spam, a draft or a chat, which no desk is given.")


@dataclass(frozen=True, slots=True)
class Played:
    name: str
    at: datetime
    prepared: PrefetchedMail
    outcome: Outcome


class ArchiveReplay:
    """Iterate over it for each mail's outcome, in date order. Undated mail comes last."""

    def __init__(self, home: Home, desk: str, path: Path, trial: ReplayOptions = AS_SET_UP) -> None:
        self.model_seconds = 0.0
        """The model's share of the CPU time, once a replay of many mails has ended."""
        self._home, self._hosted, self._trial = home, home.hosted(desk), trial
        self._path, self._dated = path, _in_date_order(path, home.now())

    def __len__(self) -> int:
        return len(self._dated)

    def __iter__(self) -> Iterator[Played]:
        home, hosted, judging = self._home, self._hosted, self._judging()
        with ExitStack() as stack:
            readings = None
            if judging is not None:
                readings = ReadingCache(hosted.records.model, judging.cache, judging.fingerprint)
                stack.callback(readings.close)
            scratch = stack.enter_context(Scratch(home, hosted.name, self._trial, readings))
            player = Player(scratch)
            player.begin(snapshot(home, hosted), self._dated[0][0])
            ahead = Prefetcher(
                WorkerSetup(
                    hosted.mailbox_settings.receiver(), judging, labels_of(hosted).senders().known
                )
            )
            places = (place for _, place in self._dated)
            each = (PrefetchedMail.at(place) for place in places)
            if len(self) >= MANY:
                each = stack.enter_context(closing(ahead.prepared(places)))
            for (at, place), prepared in zip(self._dated, each, strict=True):
                with remembering_in(readings):
                    is_out = _was_never_delivered(place, prepared, self._path)
                    outcome = _LEFT_OUT if is_out else player.play(prepared, at)
                yield Played(str(place), at, prepared, outcome)
            self.model_seconds = ahead.model_seconds + (readings.seconds if readings else 0)

    def _judging(self) -> Judging | None:
        if len(self) < MANY or not labels_of(self._hosted).reads_ahead:
            return None
        home = self._home
        cache = GoldenSet.of(home.path, self._hosted.name).path / "readings.db"
        judging = Judging(home.path, self._hosted.name, cache, fingerprint_of(self._hosted))
        return judging if prepare_cache(cache, judging.fingerprint) else None


def replay_recent(
    home: Home, desk: str, days: int, trial: ReplayOptions = AS_SET_UP
) -> Iterator[Played]:
    """Each mail with the proof that it had, and the team's answers when they were given."""
    hosted, since = home.hosted(desk), home.now() - timedelta(days=days)
    found: list[mails.StoredMail] = []
    if home.database.exists:
        with home.database.reading() as connection:
            recent = schema.mails.c.received_at >= since
            query = sa.select(schema.mails).filter_by(desk=desk).where(recent, IS_KEPT)
            found = [mails.StoredMail(*row) for row in connection.execute(query.order_by("id"))]
            answers = records.find(connection, desk, Mode.LIVE, TeamAnswer)
    if not found:
        raise BadInput(
            f"{desk} has kept no mail in {days} days. `steward replay {desk} PATH` takes any other."
        )
    events: Iterator[mails.StoredMail | TeamAnswer] = heapq.merge(
        found,
        sorted(answers, key=lambda answer: answer.at),
        key=lambda one: one.at if isinstance(one, TeamAnswer) else one.received_at,
    )
    with Scratch(home, desk, trial) as scratch:
        player = Player(scratch)
        player.begin(snapshot(home, hosted), found[0].received_at)
        for event in events:
            if isinstance(event, TeamAnswer):
                with scratch.database.transaction() as connection:
                    records.keep(connection, desk, Mode.LIVE, [event])
            else:
                yield _again(home, player, event)


def _again(home: Home, player: Player, mail: mails.StoredMail) -> Played:
    with home.database.reading() as connection:
        prepared = PrefetchedMail.of(mails.raw(connection, mail.id))
        decisions = mails.decisions_on(connection, mail.id)
        effects = outbox.caused_by(connection, mail.id)
    if decisions and "verified" in decisions[-1].evidence:
        prepared = prepared.as_then(verified=decisions[-1].evidence["verified"])
    outcome = player.receive(prepared, mail.received_at, mail.arrived_at)
    for effect in effects:
        if effect.kind == outbox.EffectKind.MAIL and effect.mode == Mode.LIVE:
            ours = stored.load(effect.payload, [Outgoing])
            player.rename(ours.message_id, ours.to[0], ours.subject, ours.text)
    return Played(f"mail-{mail.id}", mail.received_at, prepared, outcome)


def _was_never_delivered(place: ArchiveLocation, prepared: PrefetchedMail, path: Path) -> bool:
    """By Gmail's labels, or by a Maildir's folder. A draft must not pass for the team's answer."""
    labels = prepared.mail.header("X-Gmail-Labels", "").split(",") if prepared.mail else []
    if place.end is None and (part := Path(place.file).parent).name in ("cur", "new"):
        labels += part.parent.name.split(".") if path in part.parent.parents else []
    return never_reaches_a_desk(labels)


def _in_date_order(path: Path, now: datetime) -> list[tuple[datetime, ArchiveLocation]]:
    found = [(place.date(), place) for place in places_in(path)]
    if not found:
        raise BadInput(f"{path} holds no mail. Name an mbox, a Maildir or a folder of .eml files.")
    dated = sorted(((at, place) for at, place in found if at), key=lambda one: one[0])
    last = dated[-1][0] if dated else now
    return dated + [(last, place) for at, place in found if at is None]
