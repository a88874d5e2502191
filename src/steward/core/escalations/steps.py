"""The step function of an escalation, and the ways to open one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from steward.core.escalations import wording
from steward.core.escalations.states import (
    ESCALATION,
    AskerAdded,
    Closed,
    Open,
    OwnerMessage,
    OwnerReplyKind,
    OwnerWrote,
    Promise,
    Referral,
    Relaying,
    Reminded,
    Settled,
)
from steward.core.grounds import Completed
from steward.core.joint_answers import grounded
from steward.core.matters import (
    Action,
    Delivered,
    MatterKind,
    Moment,
    Opened,
    Start,
    Tell,
    TimerFired,
    Turn,
    Undelivered,
    View,
)
from steward.core.replies import Quiet, Reply, Send
from steward.core.team import answer_since
from steward.language.consent import Verdict

_ASKING, RELAY = "asking", "relay"
_ANSWERED_DIRECTLY = Settled("A person on the team answered it directly.")


@dataclass(frozen=True)
class Escalations:
    owner: str
    backup: tuple[str, ...]
    names: Mapping[str, str]
    """What each address on the team is called in mail to others."""
    learn: Callable[[Referral, OwnerMessage, Moment], Sequence[Action]]
    """Called once, when the first answer has reached the asker."""
    takes_no_mail: Callable[[str], bool]

    @property
    def kind(self) -> MatterKind:
        return MatterKind(ESCALATION, self._step, (Open, Relaying, Closed))

    def refer(self, referral: Referral, view: View, promise: Promise | None = None) -> Action:
        """Opens an escalation, or adds to one that the same person has open in the same thread."""
        for matter in view.matters(ESCALATION, referral.origin.sender):
            if isinstance(matter.state, Open) and _goes_on(matter.state.referral, referral):
                return Tell(matter.id, AskerAdded(referral, promise))
        return _start(referral, promise)

    def answer(self, referral: Referral, message: OwnerMessage) -> Start:
        """Relays an answer that a person gave without having been asked."""
        opening = partial(self._relay, referral, message)
        return Start(ESCALATION, Relaying(referral, message), referral.origin.sender, opening)

    def settle(self, view: View, how: str, which: Callable[[Referral], bool]) -> list[Action]:
        return [
            Tell(matter.id, Settled(how))
            for matter in view.matters(ESCALATION)
            if isinstance(matter.state, Open) and which(matter.state.referral)
        ]

    def settle_those_answered(self, view: View, askers: Sequence[str | None]) -> list[Action]:
        """Closes the escalations of these askers that the team answered. None means all."""
        return [
            Tell(matter.id, _ANSWERED_DIRECTLY)
            for asker in dict.fromkeys(askers)
            for matter in view.matters(ESCALATION, asker)
            if isinstance(matter.state, Open) and _is_answered(matter.state.referral, view)
        ]

    def _step(self, state: Open | Relaying | Closed, event: object, moment: Moment) -> Turn:
        match state, event:
            case Open(Referral(until=until)), TimerFired() if until and until <= moment.now:
                return self._step(state, Settled("Its time has passed."), moment)
            case Open(), Opened():
                asking, referral = self._ask(state, moment), replace(state.referral, files=())
                return Turn(replace(state, referral=referral), "The team is asked.", [asking])
            case Open(), Delivered(tag) as delivered if tag == _ASKING:
                told = [
                    one.slot.fill(grounded(Completed(delivered), *one.blocks))
                    for one in state.promises
                ]
                return Turn(replace(state, promises=()), "The team has the question.", told)
            case Open(), Undelivered(tag) if tag == _ASKING and self.backup:
                opening = f"This did not reach {self.owner}, so it comes to you."
                question = self._question(state.referral, moment, opening)
                return Turn(state, "The backup is asked.", [Send(self.backup, question)])
            case Open(), TimerFired():  # An earlier release set it, for a reminder of its own.
                return Turn(state, "It waits in the queue.")
            case Open(), Reminded():
                return Turn(replace(state, reminders=state.reminders + 1), "It is in the reminder.")
            case Open(), AskerAdded():
                return self._add(state, event, moment)
            case _, AskerAdded(referral, promise):  # The same mail has just settled this one.
                return Turn(state, "What is added is a new question.", [_start(referral, promise)])
            case Open(referral), Settled(how):
                return Turn(Closed(referral, how), how)
            case _, OwnerWrote():
                return self._hear(state, event, moment)
            case Relaying(referral, message), Delivered(tag) if tag == RELAY:
                referral = replace(referral, answers=(*referral.answers, message))
                if message.is_put_off:
                    return Turn(Open(referral), "The asker has been promised an answer.")
                how = f"{message.origin.sender} answered it."
                learning = self.learn(referral, message, moment)
                return Turn(Closed(replace(referral, general=None), how), how, learning)
            case Relaying(referral) | Closed(referral), Undelivered(tag) if tag == RELAY:
                return Turn(Open(referral), "The answer did not arrive.")
            case _, Delivered() | Undelivered():
                return Turn(state, "What became of that mail changes nothing.")
        raise TypeError(f"{type(state).__name__} does not expect {type(event).__name__}.")

    def _question(self, referral: Referral, moment: Moment, opening: str | None) -> Reply:
        has_an_address = not self.takes_no_mail(referral.origin.sender)
        return wording.question(referral, moment, opening, has_an_address=has_an_address)

    def _ask(self, state: Open, moment: Moment, opening: str | None = None) -> Send:
        question, files = self._question(state.referral, moment, opening), state.referral.files
        return Send((self.owner,), question, follows=moment.matter_id, files=files, tag=_ASKING)

    def _add(self, state: Open, added: AskerAdded, moment: Moment) -> Turn:
        earlier, later = state.referral, added.referral
        promises = (*state.promises, *filter(None, [added.promise]))
        opening = f"There is more on the open question from {later.name}."
        asking = self._ask(replace(state, referral=later), moment, opening)
        # The queue shows it all, under the standing of the latest mail only if both agree.
        whole = replace(
            later,
            question="\n[Later:] ".join(dict.fromkeys((earlier.question, later.question))),
            at=earlier.at,
            written_at=earlier.written_at,
            standing=earlier.standing
            if earlier.standing == later.standing
            else f"First mail: {earlier.standing} Latest mail: {later.standing}",
            why=earlier.why,
            facts=tuple(dict.fromkeys((*earlier.facts, *later.facts))),
            about=tuple(dict.fromkeys((*earlier.about, *later.about))),
            general=None,
            answers=earlier.answers,
            files=(),
            until=earlier.until and later.until,
        )
        state = replace(state, referral=whole, promises=promises)
        return Turn(state, "The team is told what was added.", [asking])

    def _hear(self, state: Open | Relaying | Closed, wrote: OwnerWrote, moment: Moment) -> Turn:
        referral, message = state.referral, wrote.message
        if isinstance(state, Relaying):
            state = Closed(referral, f"{state.message.origin.sender} answered it.")
        if wrote.verdict and (turn := self._hear_verdict(state, wrote, moment)):
            return turn
        if wrote.meaning is OwnerReplyKind.NOTHING:
            return Turn(state, "It holds no answer, so nothing changes.", [Quiet()])
        if wrote.meaning is OwnerReplyKind.NOTE:
            how = f"{message.origin.sender} is dealing with it."
            return Turn(Closed(referral, how), how, [Quiet()])
        # After it has closed, the asker may have had another answer already.
        if wrote.meaning is OwnerReplyKind.DOUBTFUL or not (
            isinstance(state, Open) or state.doubtful
        ):
            return _ask_whether_to_send(state, message, moment)
        referral = referral if wrote.may_teach else replace(referral, general=None)
        turn = self._relay(referral, message, moment)
        if not wrote.kept_back:
            return turn
        told = wording.kept_back(referral, message, wrote.kept_back, moment.token)
        return replace(turn, actions=[*turn.actions, message.origin.answer(told)])

    def _hear_verdict(self, state: Open | Closed, wrote: OwnerWrote, moment: Moment) -> Turn | None:
        """Handles a reply to "Shall I send this?". Returns None if it does not answer that."""
        referral, message, held = state.referral, wrote.message, state.doubtful
        is_the_word = wrote.says_send and wrote.verdict is Verdict.YES
        if held is None and referral.draft and isinstance(state, Open):
            held = replace(message, text=referral.draft, is_indirect=False, is_put_off=False)
            if wrote.verdict is Verdict.NO:
                return self._step(state, Settled("Its words are not to be sent."), moment)
        elif held is None:
            nothing = message.origin.answer(wording.nothing_to_send(referral, moment.token))
            return (
                Turn(state, "No words are waiting to be sent.", [nothing]) if is_the_word else None
            )
        elif not (is_the_word or _follows(message, held)):
            # A "yes" to a reminder, or from a colleague, may be the answer for the asker.
            is_bare = wrote.verdict is not Verdict.UNCLEAR
            return _ask_whether_to_send(state, message, moment) if is_bare else None
        held = replace(held, origin=message.origin)
        if wrote.verdict is Verdict.YES:
            # Words that had to be asked about are not fit for others to be sent.
            return self._relay(replace(referral, general=None), held, moment)
        if wrote.verdict is Verdict.NO:
            return Turn(replace(state, doubtful=None), "It is not to be sent.", [Quiet()])
        if wrote.meaning is OwnerReplyKind.NOTE:
            return None
        return _ask_whether_to_send(state, held, moment, "That is not a plain yes or no.")

    def _relay(self, referral: Referral, message: OwnerMessage, moment: Moment) -> Turn:
        answer = wording.relayed(referral, message, self.names[message.origin.sender], moment)
        send = replace(referral.origin.answer(answer), files=message.files, tag=RELAY)
        return Turn(Relaying(referral, replace(message, files=())), "It is relayed.", [send])


def _start(referral: Referral, promise: Promise | None) -> Start:
    state = Open(referral, promises=(promise,) if promise else ())
    return Start(ESCALATION, state, referral.origin.sender)


def _ask_whether_to_send(
    state: Open | Closed, message: OwnerMessage, moment: Moment, why: str = ""
) -> Turn:
    closed = f"This was closed: {state.how}" if isinstance(state, Closed) else ""
    why = why or closed or "This may be meant only for me."
    asking = wording.doubt(state.referral, message, moment.token, why)
    reason = "It is not clear that this is for the asker."
    return Turn(replace(state, doubtful=message), reason, [message.origin.answer(asking)])


def _follows(later: OwnerMessage, earlier: OwnerMessage) -> bool:
    return any(own_id in later.origin.references for own_id in earlier.origin.references[-1:])


def _goes_on(earlier: Referral, later: Referral) -> bool:
    """Whether a referral continues an earlier one. One mail may raise several separate things."""
    if earlier.draft or later.draft:
        return False
    if earlier.origin == later.origin:
        return earlier.about == later.about
    return bool(set(earlier.origin.references) & set(later.origin.references))


def _is_answered(referral: Referral, view: View) -> bool:
    return answer_since(referral.origin, referral.at, view) is not None
