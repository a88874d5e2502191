"""Counts what an erasure removed."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class ErasureCounts:
    their_mails: int = 0
    other_mails: int = 0
    """Other people's mails that name the person, or quote what we wrote about them."""
    unread_mails: int = 0
    """Other people's mails that name the person, but are left because they are not handled yet."""
    our_mails: list[str] = field(default_factory=list)
    """The Message-IDs of our mails that were erased."""
    unsent: int = 0
    matters: int = 0
    open_matters: int = 0
    records: dict[str, int] = field(default_factory=dict)
    cautions: list[str] = field(default_factory=list)
    """What the desks want to tell whoever runs the command."""
    mentions: int = 0
