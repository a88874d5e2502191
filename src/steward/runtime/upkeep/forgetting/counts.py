"""What an erasure comes to."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class ErasureCounts:
    their_mails: int = 0
    other_mails: int = 0
    """Other people's, which name them or quote what we wrote of them."""
    unread_mails: int = 0
    """Other people's that name them, and are left since they have yet to be handled."""
    our_mails: list[str] = field(default_factory=list)
    """By Message-ID."""
    unsent: int = 0
    matters: int = 0
    open_matters: int = 0
    records: dict[str, int] = field(default_factory=dict)
    work_orders: list[str] = field(default_factory=list)
    tours: list[str] = field(default_factory=list)
    mentions: int = 0
