"""The closed lists from which a model picks, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from steward.language.spans import Span

NONE = "none"
"""A facet that has this value has it on every clause that names no other."""

COMMON_ACTS = {
    "chat": "small talk, a greeting, a signature, or background that asks for and changes nothing",
    "thanks": "thanks or a bare acknowledgement",
    "yes": "plain agreement to what was proposed",
    "no": "a refusal of what was proposed, or calling it off",
    "hedge": "a doubt, a condition or a delay that keeps a yes from being plain",
    "other": "a request, question or piece of news that fits nothing else here",
}


@dataclass(frozen=True, eq=False)
class Labels:
    """All that a model may say of one desk's mail. The descriptions are shown to an LLM."""

    desk: str
    contexts: Mapping[str, str]
    """What the sender may be answering."""
    acts: Mapping[str, str]
    """What a clause may do. It includes `COMMON_ACTS`."""
    roles: Mapping[str, str]
    """The part that some words of a clause may play in its act."""
    facets: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Further choices for each clause. No value stands in two facets."""
    mail: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Choices for the mail as a whole. No value stands in two of them."""
    marks: Sequence[str] = ()
    """What code may point out to the model beforehand, such as the name of an envelope."""
    is_read_thrice: bool = False
    """Whether a mail is also read in two other framings, and the chances are averaged."""
    is_glossed: bool = False
    """Whether mail in another language is put into English word for word, before it is read.

    The pretrained model knows only English, and so what it learnt of English serves for both.
    """
    anywhere: Sequence[str] = ()
    """Those of `mail` that any part of a long mail can decide, against their first choice."""
    checks: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Choices for the mail as a whole. Labels that have any go to the checker, not the reader."""


@dataclass(frozen=True, slots=True)
class Mark:
    name: str
    span: Span


@dataclass(frozen=True, slots=True)
class Role:
    name: str
    span: Span
    confidence: float = 1.0
    chances: Mapping[str, float] = field(default_factory=dict, compare=False)
    """Of each role that these words could have."""


@dataclass(frozen=True, slots=True)
class Clause:
    """A run of words that does one thing."""

    span: Span
    act: str
    confidence: float
    roles: tuple[Role, ...] = ()
    chances: Mapping[str, float] = field(default_factory=dict)
    """Of every act, and of every value of every facet, as `facet=value`."""
    is_a_guess: bool = False
    """An LLM labelled it. It may lead to a question, and holds back as unread words do."""

    def having(self, *names: str) -> list[Role]:
        return [role for role in self.roles if role.name in names]

    def chance(self, facet: str, value: str) -> float:
        return self.chances.get(f"{facet}={value}", 0.0)


@dataclass(frozen=True, slots=True)
class Labelled:
    """Its clauses are in order, and hold every word that was read."""

    clauses: tuple[Clause, ...]
    chances: Mapping[str, float] = field(default_factory=dict)
    """Of every choice for the whole mail, as `name=value`."""
    summary: Sequence[float] = ()
    """A vector of length one, near to that of any mail that the model reads alike."""
    account: str = ""
    """What the LLM added, or why it was not used, if it was wanted."""


class Labeller(Protocol):
    def label(
        self, labels: Labels, context: str, text: str, marks: Sequence[Mark] = ()
    ) -> Labelled | None:
        """None if the model cannot be had."""


class Model(Labeller, Protocol):
    def likeness(self, text: str, others: Sequence[str]) -> list[float] | None:
        """How near in meaning each is to the text, up to 1. None if the model cannot be had."""

    def fit(self, question: str, policies: Sequence[tuple[str, str]]) -> list[float] | None:
        """The chance that each policy, a question with its answer, answers this question."""

    def points(self, question: str) -> dict[str, float] | None:
        """The chance that it asks each known point, such as `gym.hours`. None with no model."""
