"""Joins what a mail brings about records to what its desk makes of its words."""

from dataclasses import replace

from steward.core import readbacks
from steward.core.consent import without_shouting
from steward.core.desk import Decision, Incoming
from steward.core.files.reports import note_arrival
from steward.core.files.states import (
    RECORDS,
    TAKING,
    Audience,
    Chose,
    Concern,
    MailedFile,
    Taking,
)
from steward.core.matters import Action, Start, Tell, View
from steward.core.prose import listed
from steward.core.records import Keep
from steward.core.replies import Quiet
from steward.core.screen import is_among
from steward.core.settings import DeskSettings
from steward.language.consent import Verdict, has_a_condition, is_slippery
from steward.language.thanks import is_courtesy
from steward.mail.document import Block, note
from steward.runtime.files.hearing import Heard

_COVER_NOTE, _LONGEST_QUOTE = 12, 200


def with_files(
    rest: Decision, heard: Heard, incoming: Incoming, view: View, settings: DeskSettings
) -> Decision:
    """`rest` is the desk's own decision on the mail without its files."""
    if heard.answer is not None:
        return _on_an_answer(heard.answer, rest)
    files, words = heard.files, incoming.mail.words
    is_a_person = not files[0].is_report
    is_heard = bool(rest.urgency) or (is_a_person and bool(words) and _does_something(rest))
    closing: tuple[Block, ...] = ()
    if is_a_person and not is_heard:
        doubts, closing = _what_the_words_add(words)
        files = tuple(replace(file, concerns=(*file.concerns, *doubts)) for file in files)
    audience = Audience((files[0].sender,), incoming.origin) if is_a_person else Audience()
    actions: list[Action] = [Start(TAKING, Taking(files, audience, closing=closing))]
    for sender in [one for one in settings.record_senders if is_among(files[0].sender, [one])][:1]:
        scheduled = dict.fromkeys(file.kinds for file in files if file.kinds)
        actions += [note_arrival(sender, kinds, incoming.arrived_at, view) for kinds in scheduled]
    reason = " ".join(f'"{file.name}" {_holds(file)}.' for file in files)
    if is_heard:
        return replace(rest, reason=f"{rest.reason} {reason}", actions=[*rest.actions, *actions])
    return Decision(RECORDS, reason, [*actions, Quiet()])


def _what_the_words_add(words: str) -> tuple[tuple[Concern, ...], tuple[Block, ...]]:
    """Words that the desk made nothing of may hold the file back, or ask for something more."""
    said = without_shouting(" ".join(words.split()))
    shown = f'"{said[:_LONGEST_QUOTE]}{"…" * (len(said) > _LONGEST_QUOTE)}"'
    if has_a_condition(words) or is_slippery(words.replace("May", "")):
        return (Concern("words", f"You wrote {shown}, which could mean that I should wait."),), ()
    if is_courtesy(words) or (len(words.split()) <= _COVER_NOTE and not {*words} & {*"?$€£"}):
        return (), ()
    cure = "If that asks for something more, please write it again by itself."
    return (), (note(f"I took {shown} as a note on the file. {cure}"),)


def _does_something(decision: Decision) -> bool:
    """Help for a mail that was not understood is no answer to a note above a file."""
    is_read = decision.reading is not None and bool(decision.reading.acts or decision.reading.held)
    return is_read and any(not isinstance(action, Quiet | Keep) for action in decision.actions)


def _holds(file: MailedFile) -> str:
    if file.kinds:
        return f"holds {listed(file.kinds)}"
    if file.holding.problem:
        return "cannot be read"
    return "may hold records" if file.holding.question else "is of a kind that I am to leave alone"


def _on_an_answer(answer: Tell, rest: Decision) -> Decision:
    event = answer.event
    intent: str = event.verdict if isinstance(event, readbacks.Answered) else RECORDS
    if isinstance(event, Chose) and event.option is None:
        intent = Verdict.UNCLEAR
    if intent == Verdict.UNCLEAR and (rest.urgency or _does_something(rest)):
        return rest
    reason = "It answers a question about a file."
    if rest.urgency:
        return replace(rest, reason=f"{rest.reason} {reason}", actions=[*rest.actions, answer])
    return Decision(intent, reason, [answer])
