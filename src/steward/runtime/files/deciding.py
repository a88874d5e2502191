"""Combines the import of a mail's files with the desk's decision on the mail's words."""

from collections.abc import Sequence
from dataclasses import replace

from steward.core import readbacks
from steward.core.desk import Decision, Incoming
from steward.core.files.scheduled_reports import note_arrival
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
from steward.core.records import Keep
from steward.core.replies import Quiet
from steward.core.safe_quoting import without_shouting
from steward.core.screen import is_among
from steward.core.settings import DeskSettings
from steward.core.wording import listed
from steward.language.consent import Verdict, has_a_condition, has_a_denial
from steward.language.thanks import is_courtesy
from steward.mail.document import Block, note
from steward.runtime.files.incoming import Heard

_COVER_NOTE, _LONGEST_QUOTE = 12, 200


def with_files(
    rest: Decision, heard: Heard, incoming: Incoming, view: View, settings: DeskSettings
) -> Decision:
    """`rest` is the desk's own decision on the mail without its files."""
    if heard.answer is not None:
        return _on_an_answer(heard.answer, rest, incoming.mail.words)
    if heard.are_taken:
        return rest
    files, words = heard.files, incoming.mail.words
    is_a_person = not files[0].is_report
    is_heard = is_a_person and _asks_for_something(rest, words)
    closing: tuple[Block, ...] = ()
    if is_a_person and not rest.urgency:
        unread = " ".join(map(str, rest.reading.passages)) if is_heard and rest.reading else words
        files = tuple(replace(file, concerns=(*file.concerns, *_doubts(unread))) for file in files)
        closing = () if is_heard else _owning_up(rest, words, files)
    audience = Audience((files[0].sender,), incoming.origin) if is_a_person else Audience()
    taking = Taking(files, audience, closing=closing, has_words=is_heard and not rest.urgency)
    actions: list[Action] = [Start(TAKING, taking)]
    for sender in [one for one in settings.record_senders if is_among(files[0].sender, [one])][:1]:
        scheduled = dict.fromkeys(file.kinds for file in files if file.kinds)
        actions += [note_arrival(sender, kinds, incoming.arrived_at, view) for kinds in scheduled]
    reason = " ".join(f'"{file.name}" {_holds(file)}.' for file in files)
    if rest.urgency:  # A repair waits for no file.
        return replace(rest, reason=f"{rest.reason} {reason}", actions=[*rest.actions, *actions])
    return Decision(RECORDS, reason, [*actions, Quiet()])


def _asks_for_something(decision: Decision, words: str) -> bool:
    """Whether the words are a request, and not just a description of the attached file.

    The reader does not see the file, so it takes "the latest transactions" for a request to list
    them.
    """
    from steward.language.sentences import is_question, sentences

    acts = (*decision.reading.acts, *decision.reading.held) if decision.reading and words else ()
    if not acts or all(isinstance(action, Quiet | Keep) for action in decision.actions):
        return False
    return not all(act.changes_nothing for act in acts) or any(map(is_question, sentences(words)))


def _doubts(words: str) -> tuple[Concern, ...]:
    if not (has_a_condition(words) or has_a_denial(words)):
        return ()
    return (Concern("words", f"You wrote {_shown(words)}, which could mean that I should wait."),)


def _owning_up(decision: Decision, words: str, files: Sequence[MailedFile]) -> tuple[Block, ...]:
    """Returns the note about unread words, unless those are just a short covering note."""
    acts = decision.reading.acts if decision.reading else ()
    is_answered = acts and not all(isinstance(one, Quiet | Keep) for one in decision.actions)
    is_brief = len(words.split()) <= _COVER_NOTE and {*words}.isdisjoint("?$€£")
    names_them = any(kind in words.lower() for file in files for kind in file.kinds)
    if is_courtesy(words) or (is_brief and (names_them or not is_answered)):
        return ()
    cure = "If that asks for something more, please write it again by itself."
    return (note(f"I took {_shown(words)} as a note on the file. {cure}"),)


def _shown(words: str) -> str:
    said = without_shouting(" ".join(words.split()))
    return f'"{said[:_LONGEST_QUOTE]}{"…" * (len(said) > _LONGEST_QUOTE)}"'


def _holds(file: MailedFile) -> str:
    if file.kinds:
        return f"holds {listed(file.kinds)}"
    if file.holding.problem:
        return "cannot be read"
    return "may hold records" if file.holding.question else "is of a kind that I am to leave alone"


def _on_an_answer(answer: Tell, rest: Decision, words: str) -> Decision:
    event = answer.event
    intent: str = event.verdict if isinstance(event, readbacks.Answered) else RECORDS
    if isinstance(event, Chose) and event.option is None:
        intent = Verdict.UNCLEAR
    if intent == Verdict.UNCLEAR and (rest.urgency or _asks_for_something(rest, words)):
        return rest
    reason = "It answers a question about a file."
    if rest.urgency:
        return replace(rest, reason=f"{rest.reason} {reason}", actions=[*rest.actions, answer])
    return Decision(intent, reason, [answer])
