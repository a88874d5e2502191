"""Joins several parts into one answer to a mail, and waits for parts that are not yet true.

For example, "I have sent this to the plumber" may be said only after the mail to the plumber has
left. The answer keeps a slot for that sentence, and the work order fills the slot later.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import ClassVar

from steward.core.grounds import Gathered, Grounds, LookedUp
from steward.core.matters import Action, MatterKind, Moment, Start, State, Tell, TimerFired, Turn
from steward.core.replies import Origin, Reply, Send, Verify
from steward.mail.compose import File
from steward.mail.document import Block

ANSWER = "answer"

PATIENCE = timedelta(minutes=12)
"""How long the rest of an answer waits for a part."""


@dataclass(frozen=True, slots=True)
class GroundedBlock:
    """One block of an answer, and the grounds for saying it."""

    grounds: Grounds = field(compare=False)
    block: Block


def grounded(grounds: Grounds, *blocks: Block) -> list[GroundedBlock]:
    return [GroundedBlock(grounds, block) for block in blocks]


@dataclass(frozen=True, slots=True)
class Filled:
    number: int
    said: Sequence[GroundedBlock]


@dataclass(frozen=True, slots=True)
class Slot:
    """A place in an answer, kept for what another matter will have to say."""

    matter_id: int
    number: int

    def fill(self, said: Sequence[GroundedBlock]) -> Tell:
        return Tell(self.matter_id, Filled(self.number, said))


@dataclass(frozen=True, slots=True)
class PendingPart:
    """A part of an answer that depends on unfinished work.

    `run` starts the work, which fills the given slot when it is done. If that takes too long, the
    answer is sent with `meanwhile` in its place.
    """

    run: Callable[[Slot], Sequence[Action]]
    meanwhile: tuple[Block, ...] = ()


@dataclass(frozen=True, slots=True)
class Section:
    blocks: tuple[Block, ...]
    is_ready: bool
    grounds: tuple[str, ...] = ("not recorded by the release that wrote it",)
    """The descriptions of its grounds, which have been checked."""

    @classmethod
    def of(cls, said: Sequence[GroundedBlock], *, is_ready: bool = True) -> "Section":
        grounds = (text for one in said for text in one.grounds.descriptions)
        return cls(tuple(one.block for one in said), is_ready, tuple(dict.fromkeys(grounds)))


@dataclass(frozen=True, slots=True)
class Frame:
    """The recipient, subject, greeting and signature of an answer.

    `about` holds the desk's own tags for what the answer concerns, such as a work order's id.
    """

    origin: Origin
    topic: str
    about: tuple[str, ...] = ()
    greeting: Block | None = None
    signature: Block | None = None
    yields: bool = True

    def around(self, sections: Sequence[Section], files: tuple[File, ...] = ()) -> list[Send]:
        """Builds the mail around these sections, or no mail if they are all empty."""
        blocks = [block for section in sections for block in section.blocks]
        whole = tuple(filter(None, (self.greeting, *blocks, self.signature)))
        if not blocks:
            return []
        grounds = Gathered(text for one in sections if one.blocks for text in one.grounds)
        send = self.origin.answer(Reply(grounds, self.topic, whole))
        return [replace(send, files=files, yields=self.yields)]


@dataclass(frozen=True, slots=True)
class Gathering(State):
    frame: Frame
    sections: tuple[Section, ...]
    files: tuple[File, ...]
    until: datetime

    @property
    def due_at(self) -> datetime:
        return self.until


@dataclass(frozen=True, slots=True)
class Given(State):
    is_open: ClassVar[bool] = False

    frame: Frame


def answer(
    frame: Frame,
    pieces: Sequence[GroundedBlock | PendingPart],
    now: datetime,
    files: Sequence[File] = (),
    first: Sequence[Action] = (),
) -> Start:
    """Opens the matter that collects the parts of an answer and then sends it.

    The actions in `first` run inside this matter, so that replies to their mails are linked to it.
    """
    sections = tuple(
        Section.of(grounded(LookedUp(piece), *piece.meanwhile), is_ready=False)
        if isinstance(piece, PendingPart)
        else Section.of([piece])
        for piece in pieces
    )
    gathering = Gathering(frame, sections, tuple(files), now + PATIENCE)
    checks = _checks([piece for piece in pieces if isinstance(piece, GroundedBlock)])

    def opening(moment: Moment) -> Turn:
        pending = [(n, piece) for n, piece in enumerate(pieces) if isinstance(piece, PendingPart)]
        if not pending:
            return _give(gathering, [*first, *checks])
        work = [action for n, one in pending for action in one.run(Slot(moment.matter_id, n))]
        reason = "The answer waits until all that it says is true."
        return Turn(gathering, reason, [*first, *checks, *work])

    return Start(ANSWER, gathering, frame.origin.sender, opening)


def _checks(said: Sequence[GroundedBlock]) -> list[Verify]:
    return [Verify(grounds) for grounds in dict.fromkeys(one.grounds for one in said)]


def _step(state: Gathering | Given, event: object, moment: Moment) -> Turn:
    match state, event:
        case Gathering(), Filled(number, said):
            sections = list(state.sections)
            sections[number] = Section.of(said)
            state = replace(state, sections=tuple(sections))
            if all(section.is_ready for section in sections):
                return _give(state, _checks(said))
            return Turn(state, "A part is ready, and others are not.", _checks(said))
        case Gathering(), TimerFired():
            return _give(state)
        case Given(frame), Filled(_, said):
            actions: list[Action] = [*_checks(said), *frame.around([Section.of(said)])]
            return Turn(state, "A part came late, and goes on its own.", actions)
    raise TypeError(f"{type(state).__name__} does not expect {type(event).__name__}.")


def _give(state: Gathering, first: Sequence[Action] = ()) -> Turn:
    mails = state.frame.around(state.sections, state.files)
    reason = "The answer is written." if mails else "There turned out to be nothing to say."
    return Turn(Given(state.frame), reason, [*first, *mails])


ANSWER_KIND = MatterKind(ANSWER, _step, (Gathering, Given))
