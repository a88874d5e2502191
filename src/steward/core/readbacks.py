"""A read-back asks for consent: it repeats what Steward understood and waits for a clear yes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from steward.core import stored
from steward.core.grounds import Completed, OpenQuestion
from steward.core.joint_answers import Slot, grounded
from steward.core.matters import (
    Action,
    MatterKind,
    Moment,
    Opened,
    Start,
    State,
    TimerFired,
    Turn,
    View,
)
from steward.core.replies import Origin, Quiet, Send, reply
from steward.core.translations import Language
from steward.language.consent import Verdict
from steward.mail.document import Block, note, paragraph

PATIENCE = timedelta(days=7)

P = TypeVar("P")
P_in = TypeVar("P_in", contravariant=True)


@dataclass(frozen=True, slots=True)
class Consequence:
    """The result of granting or refusing a proposal: one line for the person, and the actions."""

    line: str
    actions: Sequence[Action] = ()
    is_told: bool = True
    """Whether `line` is mailed. If it is not, the actions report the result once it is true."""
    answer: Callable[[Origin], Action] | None = None
    """Work that answers the mail when it is done, in place of the line."""


class Terms(Protocol[P_in]):
    """The desk's part in a read-back: it describes a proposal, and acts on a yes or a no."""

    def topic(self, proposal: P_in) -> str:
        """Returns the proposal's topic. At most one read-back is open for each topic."""

    def describe(self, proposal: P_in, moment: Moment) -> tuple[str, Sequence[Block]]:
        """Returns the mail's subject and the blocks that say what was understood."""

    def is_in_force(self, proposal: P_in, view: View) -> bool: ...

    def grant(self, proposal: P_in, by: str, moment: Moment) -> Consequence: ...

    def refuse(self, proposal: P_in, by: str, moment: Moment) -> Consequence:
        """Handles a no. It is also called after an earlier yes, which it must then revoke."""


@dataclass(frozen=True, slots=True)
class Asking(State):
    proposal: dict[str, Any]
    until: datetime

    @property
    def due_at(self) -> datetime:
        return self.until


class Closing(StrEnum):
    GRANTED = "granted"
    REFUSED = "refused"
    LAPSED = "lapsed"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True, slots=True)
class Closed(State):
    is_open: ClassVar[bool] = False

    proposal: dict[str, Any]
    how: Closing


@dataclass(frozen=True, slots=True)
class Answered:
    origin: Origin
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class Withdrawn:
    pass


@dataclass(frozen=True)
class ReadBacks(Generic[P]):
    name: str
    proposal_type: type[P]
    terms: Terms[P]
    audience: Callable[[P], tuple[str, ...]]
    language: Callable[[P], Language] = lambda _: Language()
    asked_in: Callable[[P], Origin | None] = lambda _: None
    """The mail that the question answers. With none, the question starts a thread."""

    @property
    def kind(self) -> MatterKind:
        return MatterKind(self.name, self._step, (Asking, Closed))

    def is_open(self, proposal: P, view: View, now: datetime) -> bool:
        same_topic = view.matters(self.name, self.terms.topic(proposal))
        return any(is_asking(matter.state, now) for matter in same_topic)

    def ask(self, proposal: P, now: datetime, slot: Slot | None = None) -> Start:
        """Starts a read-back in a mail of its own or, if `slot` is given, inside a joint answer."""
        asking = Asking(stored.dump(proposal), now + PATIENCE)
        if slot is None:
            return Start(self.name, asking, self.terms.topic(proposal))

        def opening(moment: Moment) -> Turn:
            question = self._question(asking, moment).reply
            return Turn(
                asking,
                "It was read back.",
                [slot.fill(grounded(question.grounds, *question.blocks))],
            )

        return Start(self.name, asking, self.terms.topic(proposal), opening)

    def proposal_in(self, state: State) -> P:
        if not isinstance(state, Asking | Closed):
            raise TypeError(f"{type(state).__name__} is no read-back.")
        return stored.load(state.proposal, [self.proposal_type])

    def _step(self, state: Asking | Closed, event: object, moment: Moment) -> Turn:
        if isinstance(state, Asking) and not is_asking(state, moment.now):
            state = Closed(state.proposal, Closing.LAPSED)  # Whether or not its timer has fired.
        proposal = self.proposal_in(state)
        match state, event:
            case Asking() as asking, Opened():
                return Turn(state, "It was read back.", [self._question(asking, moment)])
            case Asking(), Answered(origin, Verdict.YES):
                granted = self.terms.grant(proposal, origin.sender, moment)
                return self._close(state, Closing.GRANTED, granted, origin)
            case _, Answered(origin, Verdict.NO):
                refused = self.terms.refuse(proposal, origin.sender, moment)
                return self._close(state, Closing.REFUSED, refused, origin)
            case Asking(until=until), Answered(origin):
                last_day = _day(until, moment)
                text = (
                    f"That is not a plain yes or no, so the question stays open until {last_day}."
                )
                return Turn(state, text, [_nothing_granted(state, origin, text)])
            case Closed(), Answered(origin, Verdict.YES):
                return self._late_yes(state, origin, moment)
            case Asking(), Withdrawn():
                return Turn(Closed(state.proposal, Closing.WITHDRAWN), "It was withdrawn.")
            case Closed(how=how), TimerFired() | Withdrawn():
                return Turn(state, f"The question is closed: {how}.")
        raise TypeError(f"{type(state).__name__} does not expect {type(event).__name__}.")

    def _question(self, state: Asking, moment: Moment) -> Send:
        proposal, until = self.proposal_in(state), state.until
        subject, understood = self.terms.describe(proposal, moment)
        language = self.language(proposal)
        day = (
            _day(until, moment) if language == Language() else language.moment(moment.local(until))
        )
        asking = paragraph(language.say("Reply YES to agree or NO to decline, by {day}.", day=day))
        silence = language.say("With no answer, nothing changes.")
        closing = note(f"{silence} Reference: {moment.token}")
        question = reply(OpenQuestion(state), subject, *understood, asking, closing)
        origin, audience = self.asked_in(proposal), self.audience(proposal)
        return origin.answer(question, also=audience) if origin else Send(audience, question)

    def _close(
        self, state: Asking | Closed, how: Closing, consequence: Consequence, origin: Origin
    ) -> Turn:
        closed = Closed(state.proposal, how)
        told = reply(Completed(closed), how.capitalize(), paragraph(consequence.line))
        audience = self.audience(self.proposal_in(state))
        answer: Action = origin.answer(told, also=audience) if consequence.is_told else Quiet()
        if consequence.answer is not None:
            answer = consequence.answer(origin)
        actions = [*consequence.actions, answer]
        return Turn(closed, consequence.line, actions)

    def _late_yes(self, state: Closed, origin: Origin, moment: Moment) -> Turn:
        proposal = self.proposal_in(state)
        if self.terms.is_in_force(proposal, moment.view):
            return Turn(state, "It is granted already, and everyone was told.", [Quiet()])
        if not self.is_open(proposal, moment.view, moment.now):
            fresh = self.ask(proposal, moment.now)
            return Turn(state, "The question had closed, so it is asked afresh.", [fresh, Quiet()])
        text = "That question has closed. I have asked it again since: answer the newer mail."
        return Turn(state, text, [_nothing_granted(state, origin, text)])


def is_asking(state: State, now: datetime) -> bool:
    return isinstance(state, Asking) and now < state.until


def is_granted(state: State) -> bool:
    return isinstance(state, Closed) and state.how is Closing.GRANTED


def _nothing_granted(state: Asking | Closed, origin: Origin, why: str) -> Send:
    topic = "Nothing is granted"
    return origin.answer(reply(OpenQuestion(state), topic, paragraph(f"{topic}. {why}")))


def _day(when: datetime, moment: Moment) -> str:
    local = moment.local(when)
    return f"{local:%H:%M on %A, %b} {local.day}"
