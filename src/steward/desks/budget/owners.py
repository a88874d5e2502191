"""The owners' names, as their own mail gives them."""

from dataclasses import dataclass

from steward.core.records import Record, RecordReader

_LONGEST = 60


@dataclass(frozen=True, slots=True)
class Owner(Record):
    address: str
    name: str

    @property
    def key(self) -> str:
        return self.address


def owner_named(address: str, display_name: str) -> Owner | None:
    """None if the name is no person's, as when it only repeats the address."""
    last, comma, first = display_name.partition(",")
    name = " ".join(f"{first} {last}".split() if comma else display_name.split())
    is_a_name = all(char.isalpha() or char in " .-'’" for char in name)
    return Owner(address, name) if is_a_name and 1 < len(name) <= _LONGEST else None


def called(address: str, store: RecordReader) -> str:
    """By first name, once a mail of theirs has given one."""
    owner = store.record(Owner, address)
    return owner.name.split()[0] if owner else address
