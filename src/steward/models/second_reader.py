"""The LLM as a second reader, for any desk. It labels what the local model could not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel, Field, create_model

from steward.language.clauses import sentences_in
from steward.language.spans import Span
from steward.language.words import plain
from steward.models.asking import NoPick, Picker, not_used
from steward.models.labels import COMMON_ACTS, Clause, Labelled, Labels, Mark, Model, Role

UNSURE = 0.5
"""Below this the local model's clause is asked about. It is also what the LLM's own are given."""
_MOST_CLAUSES, _MOST_ROLES = 12, 4


@dataclass(frozen=True, slots=True)
class SecondReader:
    """A `Model`. The LLM's clauses are guesses: they may add a question, but clear no doubt."""

    local: Model
    llm: Picker

    def label(
        self, labels: Labels, context: str, text: str, marks: Sequence[Mark] = ()
    ) -> Labelled | None:
        first = self.local.label(labels, context, text, marks)
        if labels.mail and not labels.roles:  # A payee is judged as a whole, and has no clauses.
            return first
        first = first or Labelled(tuple(Clause(span, "other", 0) for span in sentences_in(text)))
        doubtful = [one for one in first.clauses if one.act == "other" or one.confidence < UNSURE]
        if not doubtful:
            return first
        try:
            room = _form(labels, min(len(first.clauses) + 1, _MOST_CLAUSES))
            form = self.llm.fill(_instructions(labels, context), text, room)
        except NoPick as why:
            return replace(first, account=not_used(self.llm, why))
        guesses = list(_checked(form, text))
        clauses = [_in_place_of(one, guesses) if one in doubtful else one for one in first.clauses]
        used = ", ".join(one.act for one in clauses if one.is_a_guess)
        outcome = f"guessed: {used}" if used else "added nothing"
        account = f"{self.llm.title} was asked, and {outcome}."
        return replace(first, clauses=tuple(clauses), account=account)

    def likeness(self, text: str, others: Sequence[str]) -> list[float] | None:
        return self.local.likeness(text, others)

    def fit(self, question: str, policies: Sequence[tuple[str, str]]) -> list[float] | None:
        return self.local.fit(question, policies)

    def points(self, question: str) -> dict[str, float] | None:
        return self.local.points(question)


def _in_place_of(doubtful: Clause, guesses: Sequence[Clause]) -> Clause:
    """A yes, a no or small talk would settle something, so only a request is taken."""
    fitting = [one for one in guesses if one.span.overlaps(doubtful.span)]
    if len(fitting) != 1 or fitting[0].act in COMMON_ACTS:
        return doubtful
    roles = tuple(role for role in fitting[0].roles if doubtful.span.holds(role.span))
    return replace(fitting[0], span=doubtful.span, roles=roles)


def _checked(form: Any, text: str) -> Iterator[Clause]:
    """A clause with any words that the mail does not hold is left out whole."""
    for clause in form.clauses:
        span = _found(clause.words, text, Span(0, len(text)))
        spans = [_found(role.words, text, span) for role in clause.roles] if span else []
        if span and all(spans):
            named = zip(clause.roles, filter(None, spans), strict=True)
            roles = sorted(
                {Role(one.role, own, UNSURE) for one, own in named}, key=lambda r: r.span
            )
            yield Clause(
                span, clause.act, UNSURE, tuple(roles), {clause.act: UNSURE}, is_a_guess=True
            )


def _found(words: str, text: str, within: Span) -> Span | None:
    start = plain(text).find(plain(words.strip()), *within) if words.strip() else -1
    return Span(start, start + len(words.strip())) if start >= 0 else None


def _instructions(labels: Labels, context: str) -> str:
    """The context comes last, so that a server can keep all before it from one mail to the next."""
    return "\n".join(
        [
            "Cut a mail to an assistant into clauses. For each, copy its words exactly, say which "
            "act it is, and copy the words in it that play a role.",
            "The acts:",
            *(f"- {act}: {meaning}" for act, meaning in labels.acts.items()),
            "The roles:",
            *(f"- {role}: {meaning}" for role, meaning in labels.roles.items()),
            labels.contexts[context],
        ]
    )


@cache
def _form(labels: Labels, clauses: int) -> type[BaseModel]:
    """A small LLM repeats itself for as long as the form has room, so it gets little."""
    acts: Any = Literal[tuple(labels.acts)]
    roles: Any = Literal[tuple(labels.roles)]
    role = create_model("Role", words=(str, ...), role=(roles, ...))
    some_roles: Any = list[role]
    clause = create_model(
        "Clause",
        words=(str, ...),
        act=(acts, ...),
        roles=(some_roles, Field(max_length=_MOST_ROLES)),
    )
    some_clauses: Any = list[clause]
    return create_model("Reading", clauses=(some_clauses, Field(max_length=clauses)))
