"""Why a mail may be sent at all. Every reply names its grounds, and they carry their evidence.

    reply(LookedUp(balance), "Your balance", paragraph(figure))
    reply(Completed(tour), "Tour booked", paragraph(news))

Before a mail is committed, `runtime/evidence.py` checks the evidence against what the commit has
really done. A description of it is stored with the mail, and `steward why` shows that.
"""

from collections.abc import Iterable
from dataclasses import is_dataclass
from enum import Enum
from typing import Any, ClassVar, Protocol, TypeAlias

from pydantic import BaseModel

from steward.core.records import Record

_MOST_DESCRIBED = 8


class _Dataclass(Protocol):
    __dataclass_fields__: ClassVar[dict[str, Any]]


Evidence: TypeAlias = _Dataclass | type[_Dataclass] | Record | BaseModel
"""A typed value: a record, a state, an event, a table of the settings, or a reading of the ledger.

A class stands for a search among its values, which may have found none. Text is never evidence.
"""


class _WithEvidence:
    meaning: ClassVar[str]

    def __init__(self, first: Evidence, *more: Evidence) -> None:
        self.evidence: tuple[Evidence, ...] = (first, *more)
        for one in self.evidence:
            if not (is_dataclass(one) or isinstance(one, BaseModel)):
                raise TypeError(f"Evidence is a typed value, not a {type(one).__name__}.")

    @property
    def descriptions(self) -> tuple[str, ...]:
        names = list(dict.fromkeys(map(name_of, self.evidence)))
        if left_out := len(names[_MOST_DESCRIBED:]):
            names[_MOST_DESCRIBED:] = [f"and {left_out} more"]
        return (f"{self.meaning} ({', '.join(names)})",)


class LookedUp(_WithEvidence):
    """The reply states facts. The evidence is the values that they were taken from.

    Each record among those values must be in the store.
    """

    meaning = "a fact looked up"


class Completed(_WithEvidence):
    """The reply says that something is done. The evidence must come from the same commit.

    It is a record that the commit wrote, a state that a matter entered, or an event that a matter
    received, such as the ledger's answer to a write or the mail server's acceptance of a mail.
    """

    meaning = "an action completed"


class OpenQuestion(_WithEvidence):
    """The reply asks something that must be answered. The evidence is what it asks about.

    A matter must be there to hear the answer: either one sends the reply, or the evidence is the
    matters that are waiting.
    """

    meaning = "a question that must be answered"


class FixedText(Enum):
    """The reply is guidance that claims nothing about the records, for one of these purposes."""

    HELP = "what Steward can do, and how to ask for it"
    NOT_UNDERSTOOD = "what could not be read, and how to write it again"
    SAFETY = "safety instructions"
    PRIVACY = "what only a verified tenant may be told"
    COURTESY = "a welcome or a word of sympathy"
    SIGN_IN = "a link to sign in"

    @property
    def descriptions(self) -> tuple[str, ...]:
        return (f"fixed guidance ({self.value})",)


class Gathered:
    """The grounds of a joint answer. Those of each part were checked when that part was added."""

    def __init__(self, descriptions: Iterable[str]) -> None:
        self.descriptions = tuple(dict.fromkeys(descriptions))


Grounds: TypeAlias = LookedUp | Completed | OpenQuestion | FixedText | Gathered


def name_of(evidence: Evidence) -> str:
    """A record is named by its class and its key, and any other value by its class alone."""
    if isinstance(evidence, type):
        return f"{evidence.__name__} list"
    name = type(evidence).__name__
    if isinstance(evidence, Record):
        # An address in a key must stand apart from the rest, so that `steward forget` finds it.
        return f"{name} {evidence.key.replace('|', ' ')}".strip()
    return name
