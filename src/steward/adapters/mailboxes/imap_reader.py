"""Handing a folder's new mail to the intake, and never the mail that was there before us."""

import time
from collections.abc import Callable, Iterator, Sequence

from steward.adapters.mailboxes import fingerprints
from steward.adapters.mailboxes.base import Bookmark, Intake
from steward.adapters.mailboxes.errors import too_large
from steward.adapters.mailboxes.fetcher import Fetcher
from steward.adapters.mailboxes.imap import Fetched, ImapConnection, OpenFolder
from steward.mail import MAX_BYTES

# Asking for a mail's opening gets most mail whole in one trip, and bounds the size of a batch.
_OPENING_BYTES = 128 * 1024
_OPENING = f"[]<0.{_OPENING_BYTES}>"
_WHOLE = f"[]<0.{MAX_BYTES + 1}>"
_OPENINGS_AT_ONCE = 50
_HEADERS_AT_ONCE = 500
_FEW = 5
"""More waiting mails than this are a backlog, which is searched for danger before it is fetched."""
_LOOK_AHEAD_SECONDS = 0.5


def bookmark_of(place: str, uidvalidity: int, uid: int) -> Bookmark:
    return {"place": place, "uidvalidity": uidvalidity, "uid": uid}


class ImapReader:
    """Reads one UIDVALIDITY of one folder. After any failure it goes on where it stopped."""

    def __init__(
        self,
        intake: Intake,
        place: str,
        folder: OpenFolder,
        is_wanted: Callable[[bytes], bool] = lambda opening: True,
    ) -> None:
        self._intake = intake
        self._is_wanted = is_wanted
        self._place = place
        self._at_first_sight = folder
        self._fetcher = Fetcher()
        self._old_marks: dict[int, str | None] = {}
        self._uid: int | None = None
        self._newest_known = 0
        self._to_glance_at: list[int] = []
        self._to_look_at: list[int] = []
        self._is_rebuilt = False
        self._look_ahead_at = 0.0

    @property
    def position(self) -> int | None:
        """The last UID dealt with; None until `start` has succeeded."""
        return self._uid

    def fits(self, folder: OpenFolder) -> bool:
        """False once the folder was rebuilt. Restoring a backup can keep UIDVALIDITY."""
        same = folder.uidvalidity == self._at_first_sight.uidvalidity
        return same and folder.last_uid >= (self._uid or 0)

    def start(self, connection: ImapConnection, folder: OpenFolder) -> None:
        """Find where to read from. The first time, that is after all that is there."""
        if self._uid is not None:
            return
        bookmark = self._intake.bookmark()
        if bookmark is None or bookmark.get("place") != self._place:
            self._begin(connection)
        elif bookmark["uidvalidity"] == folder.uidvalidity and bookmark["uid"] <= folder.last_uid:
            self._uid = bookmark["uid"]
        else:
            self._intake.advance(self._bookmark(0))
            self._uid, self._is_rebuilt = 0, True

    def catch_up(self, connection: ImapConnection) -> None:
        while waiting := connection.uids_after(self._uid or 0):
            self._look_ahead_at = time.monotonic() + _LOOK_AHEAD_SECONDS
            if len(waiting) > _FEW:
                self._look_ahead(connection)
            self._take_in_order(connection, waiting)

    def _take_in_order(self, connection: ImapConnection, waiting: Sequence[int]) -> None:
        for start in range(0, len(waiting), _HEADERS_AT_ONCE):
            group = unknown = waiting[start : start + _HEADERS_AT_ONCE]
            if len(group) > _OPENINGS_AT_ONCE:  # After a rebuild, most of it needs no download.
                unknown = [
                    uid
                    for uid, mark in self._marks(connection, group, waiting[-1]).items()
                    if mark is None or not self._intake.was_already_there(mark)
                ]
            for uid, opening in self._openings(connection, unknown, waiting[-1]):
                self._hand_over(connection, uid, opening, waiting[-1], done_up_to=uid)
                if time.monotonic() >= self._look_ahead_at:
                    self._look_ahead(connection)
            if self._uid != group[-1]:
                self._intake.advance(self._bookmark(group[-1]))
                self._uid = group[-1]

    def _look_ahead(self, connection: ImapConnection) -> None:
        """Hand over what may report danger: all is glanced at, and then looked at closely.

        The bookmark stays, so each mail comes again in its turn. A batch that fails is therefore
        not looked at twice, and one unreadable mail cannot hide the rest.
        """
        done = self._uid or 0
        while self._intake.hears_of_danger:
            connection.is_alive()  # A server tells of new mail only at the end of a command.
            new = connection.uids_after(max(done, self._newest_known))
            self._newest_known = max([self._newest_known, *new])
            for queue in (self._to_glance_at, self._to_look_at):
                queue[:0] = [*new[-_OPENINGS_AT_ONCE:], *new[:-_OPENINGS_AT_ONCE]]
            at_a_glance = bool(self._to_glance_at)
            if not (queue := self._to_glance_at or self._to_look_at):
                break
            batch = [uid for uid in queue[:_OPENINGS_AT_ONCE] if uid > done]
            del queue[:_OPENINGS_AT_ONCE]
            if self._is_rebuilt:  # Most of it is old, and needs no download.
                batch = [
                    uid
                    for uid, headers in connection.fetch(batch, fingerprints.HEADERS).items()
                    if not self._intake.was_already_there(fingerprints.mark_of(headers.content))
                ]
            for uid, opening in sorted(connection.fetch(batch, _OPENING).items()):
                if self._intake.may_report_danger(opening.content, at_a_glance=at_a_glance):
                    if uid in self._to_look_at:
                        self._to_look_at.remove(uid)
                    self._hand_over(connection, uid, opening, self._newest_known, done_up_to=done)
        self._look_ahead_at = time.monotonic() + _LOOK_AHEAD_SECONDS

    def _begin(self, connection: ImapConnection) -> None:
        last = self._at_first_sight.last_uid
        left = [uid for uid in connection.uids_after(0) if uid <= last]
        left = [uid for uid in left if uid not in self._old_marks]
        for start in range(0, len(left), _HEADERS_AT_ONCE):
            group = left[start : start + _HEADERS_AT_ONCE]
            self._old_marks.update(self._marks(connection, group, None))
        self._intake.begin(self._bookmark(last), set(filter(None, self._old_marks.values())))
        self._old_marks.clear()
        self._uid = last

    def _hand_over(
        self,
        connection: ImapConnection,
        uid: int,
        opening: Fetched | None,
        newest: int,
        *,
        done_up_to: int,
    ) -> None:
        raw = opening.content if opening else b""
        if opening and self._intake.was_already_there(fingerprints.mark_of(raw)):
            return
        if opening and not self._is_wanted(raw):
            return
        mail = opening
        if mail and len(raw) >= _OPENING_BYTES and mail.size <= MAX_BYTES:
            whole = dict(self._fetcher.each(connection, [uid], _WHOLE, batch=1, witness=newest))
            if uid not in whole:  # Someone has just deleted it.
                return
            mail = whole[uid]
        if mail and max(mail.size, len(mail.content)) <= MAX_BYTES:
            self._intake.take(mail.content, self._bookmark(done_up_to), mail.arrived_at)
        else:
            unreadable = f"The server cannot read it (UID {uid} in {self._place})."
            reason = too_large(MAX_BYTES) if mail else unreadable
            self._intake.set_aside(fingerprints.split(raw)[0], reason, self._bookmark(done_up_to))
        self._uid = done_up_to

    def _marks(
        self, connection: ImapConnection, uids: Sequence[int], newest: int | None
    ) -> dict[int, str | None]:
        """In the order of `uids`, with None for a mail that cannot be read."""
        found: dict[int, str | None] = {}
        vague = []
        for uid, headers in self._fetcher.each(
            connection, uids, fingerprints.HEADERS, batch=_HEADERS_AT_ONCE, witness=newest
        ):
            found[uid] = fingerprints.mark_of(headers.content) if headers else None
            if headers and not fingerprints.headers_suffice(headers.content):
                vague.append(uid)
        for uid, opening in self._openings(connection, vague, newest):
            found[uid] = fingerprints.mark_of(opening.content) if opening else None
        return found

    def _openings(
        self, connection: ImapConnection, uids: Sequence[int], newest: int | None
    ) -> Iterator[tuple[int, Fetched | None]]:
        return self._fetcher.each(
            connection, uids, _OPENING, batch=_OPENINGS_AT_ONCE, witness=newest
        )

    def _bookmark(self, uid: int) -> Bookmark:
        return bookmark_of(self._place, self._at_first_sight.uidvalidity, uid)
