"""Imports a mail's files one after another, and reports the results in one mail."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from steward.core.files import wording
from steward.core.files.questions import FileQuestions, feed_of, withdraw_questions
from steward.core.files.scheduled_reports import Reports
from steward.core.files.states import (
    TAKING,
    Audience,
    Concerning,
    Done,
    Faulty,
    Feed,
    FileQuestion,
    Ignored,
    MailedFile,
    Outdated,
    TakeFile,
    Taken,
    Taking,
)
from steward.core.grounds import Completed, LookedUp
from steward.core.matters import Action, DecideAgain, Failed, MatterKind, Moment, Opened, Turn
from steward.core.records import Keep
from steward.core.replies import Reply, Send, reply
from steward.core.settings import DeskSettings
from steward.mail.document import Block, note

_REMINDER = timedelta(days=7)


def file_kinds(
    settings: DeskSettings, first_waits: Mapping[str, timedelta], *, files_add_up: bool = False
) -> Sequence[MatterKind]:
    """`first_waits` is how long a second report of each kind of records is waited for."""
    asking = FileQuestions(settings, files_add_up)
    taking = MatterKind(TAKING, _Steps(settings, asking).step, (Taking, Done))
    return taking, *asking.kinds, Reports(settings, first_waits).kind


@dataclass(frozen=True, slots=True)
class _Result:
    reason: str
    said: Block | None = None
    actions: Sequence[Action] = ()


@dataclass(frozen=True)
class _Steps:
    settings: DeskSettings
    asking: FileQuestions

    def step(self, state: Taking, event: object, moment: Moment) -> Turn:
        file, *rest = state.files
        if isinstance(event, Opened):
            return Turn(state, f"{wording.named(file)} is being read.", [TakeFile(file)])
        result = self._result(file, event, state.audience, moment)
        said = (*state.said, *filter(None, [result.said]))
        if rest:
            following = replace(state, files=tuple(rest), said=said)
            return Turn(following, result.reason, [*result.actions, TakeFile(rest[0])])
        # An answer is remembered only once the file could be read with it.
        closing = () if file.answers and not isinstance(event, Taken) else state.closing
        grounds = Completed(event) if isinstance(event, Taken) else LookedUp(file)
        told = _told(state.audience, reply(grounds, "Your file", *said, *closing)) if said else []
        again = [DecideAgain((file.mail_id,))] if state.has_words else []
        return Turn(Done(), result.reason, [*told, *result.actions, *again])

    def _result(self, file: MailedFile, event: object, to: Audience, moment: Moment) -> _Result:
        match event:
            case Taken(summary):
                feed = feed_of(file, moment.view)
                fresh = [
                    Keep([Feed(feed.topic, passed_over=feed.passed_over, settled=feed.settled)])
                ]
                closed = withdraw_questions(file, moment.view)
                return _saying(wording.taken(file, summary), [*fresh, *closed])
            case Outdated():
                return _saying(wording.outdated(file))
            case Ignored():
                return _saying(wording.ignored(file))
            case FileQuestion():
                reason, actions = self.asking.ask(file, event, moment)
                return _Result(reason, None, actions)
            case Concerning(concerns):
                reason, actions = self.asking.read_back(file, concerns, moment)
                return _Result(reason, None, actions)
            case Faulty(problem) | Failed(problem):
                said = wording.faulty(file, problem)
                return _saying(said, () if to.to else self._tell_of_a_fault(file, said, moment))
        raise TypeError(f"Taking does not expect {type(event).__name__}.")

    def _tell_of_a_fault(self, file: MailedFile, said: Block, moment: Moment) -> list[Action]:
        feed = feed_of(file, moment.view)
        if feed.failing_since and moment.now < feed.failing_since + _REMINDER:
            return []
        closing = note(
            "I will load the next one that I can read, and say this once a week until then."
        )
        told = reply(LookedUp(file), "A report could not be loaded", said, closing)
        return [
            Keep([replace(feed, failing_since=moment.now)]),
            Send(self.settings.operators, told),
        ]


def _saying(said: Block, actions: Sequence[Action] = ()) -> _Result:
    return _Result(" ".join(said.lines), said, actions)


def _told(audience: Audience, told: Reply) -> list[Send]:
    if audience.origin:
        return [audience.origin.answer(told, also=audience.to)]
    return [Send(audience.to, told, follows=audience.follows)] if audience.to else []
