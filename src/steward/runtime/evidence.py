"""Checks the grounds of each reply against what its commit has really done."""

from collections.abc import Iterable

from steward.core.grounds import Completed, Evidence, Grounds, LookedUp, OpenQuestion, name_of
from steward.core.matters import Matter, State, View
from steward.core.records import Record


class Unfounded(RuntimeError):
    """A reply claims more than its commit can show. That is a bug, and the commit is undone."""


class CommitLog:
    """What one commit has done so far."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._written: set[tuple[type, str]] = set()
        self._events_and_states: list[object] = []

    def note_records(self, records: Iterable[Record]) -> None:
        self._written.update((type(record), record.key) for record in records)

    def note_turn(self, event: object, state: State) -> None:
        self._events_and_states += event, state

    def check(self, grounds: Grounds, matter_id: int | None) -> None:
        """Raises `Unfounded` if the grounds do not hold. `matter_id` is the matter that replies.

        The error names only classes, since it is stored and a key may be somebody's address.
        """
        match grounds:
            case Completed():
                unproved = [one for one in grounds.evidence if not self._has_happened(one)]
                fault = "says that something is done, but this commit has no such"
            case LookedUp():
                unproved = [one for one in grounds.evidence if self._is_missing(one)]
                fault = "states a fact, but the store has no such"
            case OpenQuestion() if matter_id is None:
                unproved = [one for one in grounds.evidence if not isinstance(one, Matter)]
                fault = "asks a question, but no matter will hear the answer about its"
            case _:
                return
        if unproved:
            raise Unfounded(f"A reply {fault} {name_of(unproved[0]).split()[0]}.")

    def _has_happened(self, evidence: Evidence) -> bool:
        if isinstance(evidence, Record):
            return (type(evidence), evidence.key) in self._written
        return evidence in self._events_and_states

    def _is_missing(self, evidence: Evidence) -> bool:
        if not isinstance(evidence, Record) or self._has_happened(evidence):
            return False
        return self._view.record(type(evidence), evidence.key) is None
