"""An owner's mail as the deciding code sees it: its thread, its time and its reading."""

from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property

from steward.core.matters import Matter, View
from steward.core.reading import Act, Reading
from steward.core.replies import Origin
from steward.core.threads import Link, candidates
from steward.desks.budget.ledger import envelope_names
from steward.desks.budget.owners import Owner
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.transactions import categories_among


@dataclass(frozen=True)
class OwnerMail:
    origin: Origin
    links: tuple[Link, ...]
    now: datetime
    """In UTC."""
    today: date
    written_on: date
    """The day that its words mean by "today"."""
    view: View
    settings: BudgetSettings
    writer: Owner | None = None
    is_a_reply: bool = False
    """It answers some mail, which need not be ours."""
    is_all_quote: bool = False
    is_between_owners: bool = False
    """It is addressed to another owner, and the desk is only copied."""
    reading: Reading[Act] = field(default_factory=lambda: Reading(""))

    @cached_property
    def names(self) -> list[str]:
        return envelope_names(self.view)

    @property
    def categories(self) -> list[str]:
        return categories_among(self.names)

    @cached_property
    def answered(self) -> list[Matter]:
        """The matter whose mail it answers; several if that cannot be told."""
        links = [link for link in self.links if link.saw_our_mail]
        return [link.matter for link in candidates(links)]

    def answers(self, kind: str) -> Matter | None:
        return self.answered[0] if [m.kind for m in self.answered] == [kind] else None

    def nearest(self, kind: str) -> Matter | None:
        """Of this kind, anywhere up its thread."""
        found = candidates([link for link in self.links if link.matter.kind == kind])
        return found[0].matter if len(found) == 1 else None
