"""Keeps the promise that nothing is dropped in silence, by reporting what was not acted on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from steward.core.desk import Decision
from steward.core.reading import Reading, joined
from steward.core.safe_quoting import without_shouting
from steward.core.translations import translatable
from steward.core.wording import listed
from steward.mail.document import Block, paragraph

WRITE_IT_PLAINLY = translatable(
    "If that asks for something, please write it as the text of an ordinary mail."
)

_LONGEST_PASSAGE = 160
_MOST_PASSAGES = 4

R = TypeVar("R", bound=Reading[Any])


def accounted(reading: R, decide: Callable[[R], Decision]) -> Decision:
    """Decides on a reading, and makes sure that every act in it is accounted for.

    An act that `decide` does not deal with is marked as unread, and the decision is made again
    without it.
    """
    while True:
        reading = reading.held_back()
        decision = decide(reading)
        left = [act for act in reading.acts if act not in decision.taken]
        if not left:
            return replace(decision, reading=reading)
        reading = reading.without(left)


def evidence_of(reading: Reading[Any]) -> dict[str, Any]:
    """Returns the form in which a reading is stored with its decision.

    Only `words` holds text. The rest holds positions in it, so erasing `words` erases it all.
    """

    def named(act: Any, suffix: str = "") -> list[object]:
        return [*act.span, f"{type(act).__name__}{suffix}", round(act.confidence, 2)]

    unread = joined(reading.unread, reading.text)
    parts = [named(act) for act in reading.acts]
    parts += [named(act, ", held back") for act in reading.held if act.span not in reading.unread]
    parts += [[*span, "small talk", None] for span in joined(reading.small_talk, reading.text)]
    parts += [[*span, "unread", None] for span in unread]
    return {
        "words": reading.text,
        "reader": reading.source,
        "clauses": sorted(parts, key=lambda part: part[:2]),
        "unread": [list(span) for span in unread],
    }


def own_words(stored_words: str | None) -> str:
    """The words of a decision's evidence, without the subject line that a reader put on top."""
    first, _, rest = (stored_words or "").partition("\n")
    return rest.strip() if first.startswith("Subject: ") else stored_words or ""


def unread_in(evidence: dict[str, Any]) -> tuple[str, ...]:
    return *unread_words_in(evidence), *unread_parts_in(evidence)


def unread_parts_in(evidence: dict[str, Any]) -> tuple[str, ...]:
    return tuple(evidence.get("unread_parts", ()))


def unread_words_in(evidence: dict[str, Any]) -> tuple[str, ...]:
    words = evidence.get("words", "")
    return tuple(words[start:end] for start, end in evidence.get("unread", ())) if words else ()


def clauses_in(evidence: dict[str, Any]) -> list[tuple[str, str]]:
    """Each clause's words, and how they were read."""
    words = evidence.get("words", "")
    return [
        (words[start:end], label if confidence is None else f"{label} ({confidence:.0%})")
        for start, end, label, confidence in (evidence.get("clauses", ()) if words else ())
    ]


def could_not_read(parts: Sequence[str]) -> str:
    return f"I could not read {listed(parts)}."


def owning_up(evidence: dict[str, Any]) -> Block:
    """Returns a paragraph that tells the sender which words and attachments were not read."""
    passages, parts = unread_words_in(evidence), unread_parts_in(evidence)

    def quoted(passage: str) -> str:
        words = without_shouting(" ".join(passage.split()))
        return f'"{words[:_LONGEST_PASSAGE]}{"…" * (len(words) > _LONGEST_PASSAGE)}"'

    named = [quoted(passage) for passage in passages[:_MOST_PASSAGES]]
    named += ["the rest"] * (len(passages) > _MOST_PASSAGES)
    cure = "If that asks for something, please write it again in other words."
    lines = [f"I did nothing about {listed(named)}. {cure}"] if passages else []
    if parts:
        lines.append(f"{without_shouting(could_not_read(parts))} {WRITE_IT_PLAINLY}")
    return paragraph(*lines)
