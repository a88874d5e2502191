"""What the library desk decides about a mail."""

from dataclasses import dataclass

from steward.core.desk import IDLE_ROUTINE, Decision, Desk, Incoming
from steward.core.drafts import review_kinds
from steward.core.grounds import LookedUp
from steward.core.matters import View
from steward.core.queue.items import QueueSupplier
from steward.core.queue.listing import Queue
from steward.core.records import Record
from steward.core.replies import Quiet, reply
from steward.mail.document import paragraph

from .settings import LibrarySettings


@dataclass(frozen=True, slots=True)
class Book(Record):
    is_shared = True

    title: str
    shelf: str

    @property
    def key(self) -> str:
        return self.title.casefold()


class LibraryDesk(Desk):
    def __init__(self, settings: LibrarySettings) -> None:
        self.settings = settings
        self.kinds = (IDLE_ROUTINE, *review_kinds(settings))
        self.queue = Queue(settings, QueueSupplier(settings))

    def decide(self, incoming: Incoming, view: View) -> Decision:
        book = view.record(Book, incoming.mail.words.strip().casefold())
        if book is None:
            return Decision("unclear", "It is no title on file.", [Quiet(needs_a_look=True)])
        answer = reply(LookedUp(book), book.title, paragraph(f"It is on shelf {book.shelf}."))
        return Decision("find", "It is a title on file.", [incoming.origin.answer(answer)])
