"""What a mail says, as typed acts, with every clause of it accounted for."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Self, TypeVar

from steward.language.spans import Span
from steward.models.labels import Clause

SMALL_TALK = 0.6
"""A clause is skipped as small talk if its probability of being chat or thanks is this high."""
SMALL_TALK_WITH_A_VALUE = 0.85
"""The stricter threshold for a clause that holds an amount, a name, a date or a unit."""


class Words:
    """A person's own words, which deciding code can quote but does not parse."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __str__(self) -> str:
        return self._text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Words) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)


@dataclass(frozen=True, kw_only=True)
class Act:
    """One thing that a mail does. Each desk declares its own as subclasses."""

    span: Span
    confidence: float = 1.0

    @property
    def needs_the_whole(self) -> bool:
        """Whether unread words could change this act's meaning, as a condition could a yes."""
        return False

    @property
    def changes_nothing(self) -> bool:
        """Whether this act only asks for information."""
        return False


A = TypeVar("A", bound=Act)
B = TypeVar("B", bound=Act)


@dataclass(frozen=True)
class Reading(Generic[A]):
    text: str
    """The text that the spans point into. Deciding code uses `words_of` and `passages` instead."""
    acts: tuple[A, ...] = ()
    small_talk: tuple[Span, ...] = ()
    unread: tuple[Span, ...] = ()
    held: tuple[A, ...] = ()
    """Acts that are not carried out because other words are unread. Steward may ask about them."""
    source: str = "It is an exact form."
    """A sentence that says how the text was read, such as by the local model."""
    guessed: tuple[Span, ...] = ()
    """The spans whose acts are only an LLM's guess."""

    @classmethod
    def of(
        cls,
        text: str,
        clauses: Sequence[Clause],
        acts_of: Callable[[Clause], Iterable[A]],
        values: Collection[Span] = (),
        source: str = "The local model read it.",
    ) -> "Reading[A]":
        """Sorts labelled clauses into acts, small talk and unread words.

        A clause that yields no act counts as small talk only if the model is sure of that, and is
        otherwise unread. `values` are the amounts, names, dates and units that code has found. If
        one of them has no role in its clause, that clause is unread too.
        """
        acts, held, small_talk, unread = list[A](), list[A](), [], []
        for clause in clauses:
            own = list(acts_of(clause))
            is_left_over = any(
                clause.span.holds(value) and not any(r.span.overlaps(value) for r in clause.roles)
                for value in values
            )
            has_a_value = is_left_over or any(map(clause.span.holds, values))
            talk = clause.chances.get("chat", 0) + clause.chances.get("thanks", 0)
            if own and not is_left_over:
                acts += own
            elif not own and talk >= (SMALL_TALK_WITH_A_VALUE if has_a_value else SMALL_TALK):
                small_talk.append(clause.span)
            else:
                held += own
                unread.append(clause.span)
        guessed = tuple(clause.span for clause in clauses if clause.is_a_guess)
        sorted_out = (tuple(acts), tuple(small_talk), tuple(unread), tuple(held))
        return cls(text, *sorted_out, source, guessed)

    def only(self, kind: type[B]) -> list[B]:
        return [act for act in self.acts if isinstance(act, kind)]

    @property
    def passages(self) -> tuple[Words, ...]:
        """The unread words, with neighbouring clauses joined."""
        return tuple(Words(span.of(self.text)) for span in joined(self.unread, self.text))

    def without(self, acts: Collection[Act]) -> Self:
        """Returns this reading with the given acts removed and their words marked as unread."""
        kept = tuple(act for act in self.acts if act not in acts)
        return replace(self, acts=kept, unread=(*self.unread, *(act.span for act in acts)))

    def held_back(self) -> Self:
        """Returns this reading without the acts whose meaning its unread words could change."""
        held = [act for act in self.acts if (self.unread or self.guessed) and act.needs_the_whole]
        kept = tuple(act for act in self.acts if act not in held)
        return replace(self, acts=kept, held=(*self.held, *held))


def joined(spans: Iterable[Span], text: str) -> list[Span]:
    """Merges neighbouring spans, and returns the result in order."""
    found: list[Span] = []
    for span in sorted(spans):
        if found and not text[found[-1].end : span.start].strip():
            found[-1] = Span(found[-1].start, max(found[-1].end, span.end))
        else:
            found.append(span)
    return found
