"""What the demo's conversations are made of."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from email.message import EmailMessage
from typing import Any

from steward.demo.stage import InboxMail, Stage
from steward.runtime.outcomes import Outcome


@dataclass(frozen=True, slots=True)
class Exchange:
    """One mail and what came of it, or what Steward sent unprompted."""

    answers: list[InboxMail]
    mail: EmailMessage | None = None
    words: str = ""
    outcome: Outcome | None = None


@dataclass(frozen=True, slots=True)
class Scene:
    title: str
    play: Callable[[Stage], Iterator[Exchange]]


@dataclass(frozen=True, slots=True)
class Play:
    """A sample desk: its settings, its records as CSV by kind, and what happens on it."""

    title: str
    desk: Mapping[str, Any]
    records: Mapping[str, str]
    scenes: tuple[Scene, ...]
    leave_work: Callable[[Stage], None]
    """After the scenes, it leaves things for a visitor to finish in the console."""
    ideas: tuple[str, ...]
    """What a visitor might write first."""


def exchange(
    stage: Stage,
    sender: str,
    words: str,
    subject: str = "",
    *,
    answering: Exchange | None = None,
    headers: Mapping[str, str] | None = None,
    name: str = "",
) -> Exchange:
    headers = {**(headers or {}), **({"From": f"{name} <{sender}>"} if name else {})}
    inbox = answering.answers if answering else []
    ours = next((mail for mail in inbox if sender in mail.to), inbox[0] if inbox else None)
    mail = stage.write(sender, words, subject, answering=ours, headers=headers)
    outcome = stage.deliver(mail)
    return Exchange(stage.collect(), mail, words, outcome)
