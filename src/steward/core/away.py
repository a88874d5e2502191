"""Who stands in for a member of the team who is away."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from steward.core.records import Record, RecordReader


@dataclass(frozen=True, slots=True)
class Away(Record):
    email: str
    stand_in: str
    last_day: date | None
    """The last day of the absence, or None once they have said that they are back."""

    @property
    def key(self) -> str:
        return self.email


def absences(store: RecordReader, today: date, team: Collection[str]) -> dict[str, Away]:
    """Returns the current absences, keyed by the address of the person who is away.

    An absence is ignored if its stand-in has left the team.
    """
    return {
        one.email: one
        for one in store.records(Away)
        if one.last_day and today <= one.last_day and one.stand_in in team
    }


def present_for(people: Iterable[str], away: Mapping[str, Away]) -> tuple[str, ...]:
    """Replaces each absent person with their stand-in, who may be absent and replaced in turn."""

    def in_place_of(address: str) -> str:
        passed = set()
        while address in away and address not in passed:
            passed.add(address)
            address = away[address].stand_in
        return address

    return tuple(dict.fromkeys(map(in_place_of, people)))
