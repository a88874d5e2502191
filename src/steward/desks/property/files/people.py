"""Names and addresses as different lists write them."""

import re
import unicodedata
from functools import lru_cache

from steward.tables import Column, Row, Table
from steward.tables.columns import squeezed

EMAIL = Column("email", guarded=True, repeats=True, synonyms=(
    "emails", "email address", "email addresses", "mail", "tenant email", "resident email",
    "vendor email", "contact email", "primary email", "login email", "work email",
    "secondary email", "alternate email", "alt email", "other email", "co-tenant email",
))  # fmt: skip
ADDRESS = re.compile(r"[^@\s.][^@\s]{0,63}@(?:[\w-]{1,63}\.){1,8}[^\W\d_][\w-]{1,62}")
AROUND_ADDRESSES = re.compile(r'[\s,;|/<>()\[\]"]+|mailto:')
NO_ADDRESS = {"", "na", "none", "noemail", "unknown", "tbd"}
BETWEEN_PEOPLE = re.compile(r"[&;/+]|\band\b", re.IGNORECASE)
TITLES = {"mr", "mrs", "ms", "miss", "dr"}
FIRMS = {"inc", "llc", "ltd", "llp", "co"}
GENERATIONS = {"jr", "sr", "ii", "iii"}


def addresses(table: Table, row: Row) -> list[str]:
    """Every address in the row, in lower case."""
    text = row.values.get("email", "")
    words = [word.strip("'.") for word in AROUND_ADDRESSES.split(text.lower()) if "@" in word]
    is_split = re.search(r"\s@|@\s", text)
    if is_split or not (all(map(ADDRESS.fullmatch, words)) if words else _says_none(text)):
        raise table.error(row, "email", "is no address. Write it like ana@mail.example")
    return list(dict.fromkeys(words))


def _says_none(text: str) -> bool:
    return squeezed(text) in NO_ADDRESS


def first_name_first(name: str) -> str:
    """`Ruiz, Ana` becomes `Ana Ruiz`, as a greeting needs it."""
    last, comma, first = name.partition(", ")
    is_one = comma and "," not in first and len(_persons(name)) == 1
    return f"{first} {last}" if is_one and squeezed(first) not in GENERATIONS | FIRMS else name


@lru_cache(maxsize=2**12)
def people_in(names: str) -> tuple[frozenset[str], ...]:
    """Each person as the words of their name."""
    return tuple(filter(None, map(_words, _persons(names[:300]))))


def share_a_person(one: str, other: str) -> bool:
    """A surname or an initial is not enough: a flat often passes to a relative."""
    return any(_agree(ours, theirs) for ours in people_in(one) for theirs in people_in(other))


def _persons(names: str) -> list[str]:
    """`Ana Ruiz & Ben Cho` is two people, and so is `Ana Ruiz, Ben Cho`; `Ruiz, Ana` is one."""
    found: list[str] = []
    for part in BETWEEN_PEOPLE.split(names):
        pieces = part.split(",")
        found += pieces if all(len(_words(piece)) > 1 for piece in pieces) else [part]
    people = [person.strip() for person in found if person.strip()]
    if len(people) == 2 and len(people[0].split()) == 1 < len(people[1].split()):
        people[0] += f" {people[1].split()[-1]}"  # Ana and Ben Ruiz
    elif len(people) == 2 and "," in people[0] and len(people[1].split()) == 1:
        people[1] += f" {people[0].partition(',')[0]}"  # Ruiz, Ana and Ben
    return people


def _agree(one: frozenset[str], other: frozenset[str]) -> bool:
    """One may leave out a middle name."""
    is_shorter = len(one & other) > 1 and (one < other or other < one)
    return one == other or (is_shorter and one & GENERATIONS == other & GENERATIONS)


def _words(name: str) -> frozenset[str]:
    plain = re.sub(r"['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    words = [word for word in re.findall(r"\w+", plain) if word not in TITLES]
    without_initials = [word for word in words if len(word) > 1]
    return frozenset(without_initials if len(without_initials) > 1 else words)
