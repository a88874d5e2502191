"""Asks a person what an ambiguous file means, or whether a risky one should be imported."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from steward.core.files import wording
from steward.core.files.states import (
    QUESTION,
    READ_BACK,
    TAKING,
    Asked,
    Audience,
    Chose,
    Concern,
    Feed,
    FileQuestion,
    MailedFile,
    Proposal,
    Taking,
    WasAsked,
    with_answers,
)
from steward.core.matters import (
    Action,
    MatterKind,
    Moment,
    Opened,
    Start,
    Tell,
    TimerFired,
    Turn,
    View,
)
from steward.core.readbacks import PATIENCE, Closed, Closing, Consequence, ReadBacks, Withdrawn
from steward.core.records import Keep
from steward.core.replies import Send
from steward.core.settings import DeskSettings
from steward.mail.document import Block

_SENT_AGAIN = timedelta(days=1)


def feed_of(file: MailedFile, view: View) -> Feed:
    return view.record(Feed, file.topic) or Feed(file.topic)


def withdraw_questions(file: MailedFile, view: View) -> list[Action]:
    """Withdraws the open questions about the older files of this layout, which it replaces."""
    waiting = (*view.matters(QUESTION, file.topic), *view.matters(READ_BACK, file.topic))
    return [Tell(matter.id, Withdrawn()) for matter in waiting]


@dataclass(frozen=True)
class FileQuestions:
    settings: DeskSettings
    files_add_up: bool = False
    """As a bank's statements do, so that a newer file does not make up for one that was missed."""

    @property
    def read_backs(self) -> ReadBacks[Proposal]:
        return ReadBacks(READ_BACK, Proposal, self, lambda proposal: self._to(proposal.file))

    @property
    def kinds(self) -> Sequence[MatterKind]:
        return MatterKind(QUESTION, self._step, (Asked, WasAsked)), self.read_backs.kind

    def ask(
        self, file: MailedFile, question: FileQuestion, moment: Moment
    ) -> tuple[str, list[Action]]:
        """Returns the reason and the actions for asking. It does not ask again every night."""
        feed = feed_of(file, moment.view)
        waiting = (matter.state for matter in moment.view.matters(QUESTION, file.topic))
        if file.is_report and any(
            isinstance(one, Asked) and one.question.text == question.text for one in waiting
        ):
            reason = "The question about an earlier file like it is still open."
            if self.files_add_up:
                return reason, [Keep([replace(feed, passed_over=(*feed.passed_over, file))])]
            return reason, [Keep([replace(feed, newest=file)])]
        asked = Start(QUESTION, Asked(file, question, moment.now + PATIENCE), file.topic)
        return "A person is asked what it means.", self._afresh(asked, file, moment.view)

    def read_back(
        self, file: MailedFile, concerns: tuple[Concern, ...], moment: Moment
    ) -> tuple[str, list[Action]]:
        feed = feed_of(file, moment.view)
        if file.is_report and concerns == feed.refused:
            reason = "It was not loaded, since a person declined the same changes before."
            return reason, []
        is_unasked = file.is_report and not (file.agreed or file.answers)
        for matter in moment.view.matters(READ_BACK, file.topic) if is_unasked else ():
            shown = self.read_backs.proposal_in(matter.state).concerns
            if {one.key for one in concerns} <= {one.key for one in shown}:
                kept = [Keep([replace(feed, newest=file)])] if concerns == shown else []
                return "The read-back of an earlier file like it is still open.", [*kept]
        asked = self.read_backs.ask(Proposal(file, concerns), moment.now)
        return "It is read back first.", self._afresh(asked, file, moment.view)

    def topic(self, proposal: Proposal) -> str:
        return proposal.file.topic

    def describe(self, proposal: Proposal, moment: Moment) -> tuple[str, Sequence[Block]]:
        return wording.read_back(proposal.file, [one.line for one in proposal.concerns])

    def is_in_force(self, proposal: Proposal, view: View) -> bool:
        earlier = (
            one.state for one in view.matters(READ_BACK, proposal.file.topic, only_open=False)
        )
        return any(
            self.read_backs.proposal_in(state) == proposal
            for state in earlier
            if isinstance(state, Closed) and state.how is Closing.GRANTED
        )

    def grant(self, proposal: Proposal, by: str, moment: Moment) -> Consequence:
        feed = feed_of(proposal.file, moment.view)
        file = replace(feed.newest or proposal.file, agreed=proposal.concerns)
        settled = (*feed.settled, *(one.key for one in file.agreed if one.is_settled_once))
        audience = Audience(tuple(dict.fromkeys((by, *self._to(file)))), follows=moment.matter_id)
        actions: list[Action] = [
            Keep([replace(feed, newest=None, refused=(), settled=settled)]),
            Start(TAKING, Taking((file,), audience)),
        ]
        return Consequence(f"{wording.named(file)} is being loaded.", actions, is_told=False)

    def refuse(self, proposal: Proposal, by: str, moment: Moment) -> Consequence:
        file = wording.named(proposal.file)
        if self.is_in_force(proposal, moment.view):
            cure = "To put the records back, send me a file that has them as they should be."
            return Consequence(f"{file} was agreed to before, and I cannot take that back. {cure}")
        feed = replace(feed_of(proposal.file, moment.view), newest=None, refused=proposal.concerns)
        line = f"I did not load {file}, so the records stay as they are."
        if proposal.file.is_report:
            line += " I will also pass over later reports that would make the same changes."
        return Consequence(line, [Keep([feed])])

    def _to(self, file: MailedFile) -> tuple[str, ...]:
        return self.settings.operators if file.is_report else (file.sender,)

    def _is_missed(self, file: MailedFile, moment: Moment) -> bool:
        """A file that follows within the day is more likely the same one, put right."""
        return self.files_add_up and moment.now - file.written_at > _SENT_AGAIN

    def _afresh(self, asked: Start, file: MailedFile, view: View) -> list[Action]:
        feed = replace(feed_of(file, view), newest=None)
        return [*withdraw_questions(file, view), Keep([feed]), asked]

    def _step(self, state: Asked | WasAsked, event: object, moment: Moment) -> Turn:
        file, question = state.file, state.question
        match event:
            case Opened():
                asked = wording.question(file, question, moment.token)
                return Turn(state, "It was asked.", [Send(self._to(file), asked)])
            case Chose(origin, None):
                opening = "I cannot tell which answer you mean, so nothing has changed."
                again = wording.question(file, question, moment.token, opening)
                return Turn(state, opening, [origin.answer(again)])
            case Chose(origin, option) if option:
                feed = feed_of(file, moment.view)
                newest = feed.newest if state.is_open else None
                answers = with_answers(file.answers, option.answers)
                files = [
                    replace(one, answers=answers) for one in (newest or file, *feed.passed_over)
                ]
                audience = Audience(self._to(file), origin)
                taking = Taking(tuple(files), audience, closing=(wording.remembered(),))
                actions: list[Action] = [
                    Keep([replace(feed, passed_over=())]),
                    Start(TAKING, taking),
                ]
                return Turn(WasAsked(newest or file, question), "It is answered.", actions)
            case TimerFired() | Withdrawn() if self._is_missed(file, moment):
                told = wording.question(file, question, moment.token, wording.never_loaded(file))
                last_word = Send(self._to(file), told, follows=moment.matter_id)
                return Turn(WasAsked(file, question), "It is asked a last time.", [last_word])
            case TimerFired() | Withdrawn():
                return Turn(WasAsked(file, question), "The question is closed.")
        raise TypeError(f"{type(state).__name__} does not expect {type(event).__name__}.")
