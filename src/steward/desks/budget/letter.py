"""An owner's mail, with all that is needed to judge it at hand."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cached_property

from steward.core.desk import Incoming
from steward.core.matters import Matter, View
from steward.core.replies import Origin
from steward.core.threads import candidates
from steward.desks.budget.gate.ladder import LONGEST_TEXT, words_of
from steward.desks.budget.ledger import envelope_names
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.transactions import categories_among
from steward.mail.signatures import name_words


@dataclass(frozen=True)
class Letter:
    incoming: Incoming
    view: View
    settings: BudgetSettings
    words: str

    @classmethod
    def of(cls, incoming: Incoming, view: View, settings: BudgetSettings) -> "Letter":
        return cls(incoming, view, settings, words_of(incoming.mail))

    def saying(self, words: str) -> "Letter":
        """The same mail, as far as a part of its words goes."""
        return replace(self, words=words)

    @property
    def origin(self) -> Origin:
        return self.incoming.origin

    @property
    def now(self) -> datetime:
        """In UTC."""
        return self.incoming.now

    @property
    def today(self) -> date:
        return self.incoming.today

    @property
    def written_on(self) -> date:
        """The day that its words mean by "today"."""
        return self.incoming.written.date()

    @property
    def text(self) -> str:
        return self.words[:LONGEST_TEXT]

    @cached_property
    def names(self) -> list[str]:
        return envelope_names(self.view)

    @cached_property
    def people(self) -> frozenset[str]:
        """The words that an owner may sign with."""
        sender = name_words(self.incoming.mail.sender_name, self.origin.sender)
        return sender.union(*(name_words("", owner) for owner in self.settings.trusted))

    @property
    def categories(self) -> list[str]:
        return categories_among(self.names)

    @cached_property
    def answered(self) -> list[Matter]:
        """The matter whose mail it answers; several if that cannot be told."""
        links = [link for link in self.incoming.links if link.saw_our_mail]
        return [link.matter for link in candidates(links)]

    def answers(self, kind: str) -> Matter | None:
        return self.answered[0] if [m.kind for m in self.answered] == [kind] else None

    def nearest(self, kind: str) -> Matter | None:
        """Of this kind, anywhere up its thread."""
        links = [link for link in self.incoming.links if link.matter.kind == kind]
        found = candidates(links)
        return found[0].matter if len(found) == 1 else None

    @property
    def is_between_owners(self) -> bool:
        """It is addressed to another owner, and the desk is only copied."""
        to, settings = set(self.incoming.mail.to), self.settings
        others = [who for who in to if not settings.same_owner(who, self.origin.sender)]
        is_to_us = bool(to & {settings.address, *settings.groups})
        return not is_to_us and any(who in settings.trusted for who in others)
