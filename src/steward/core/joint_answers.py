"""One answer to one mail, put together from parts of which some must first come true."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import ClassVar

from steward.core.matters import Action, MatterKind, Moment, Start, State, Tell, TimerFired, Turn
from steward.core.replies import Grounds, Origin, Reply, Send
from steward.mail.compose import File
from steward.mail.document import Block

ANSWER = "answer"

PATIENCE = timedelta(minutes=12)
"""How long the rest of an answer waits for a part."""


@dataclass(frozen=True, slots=True)
class Filled:
    number: int
    blocks: tuple[Block, ...]


@dataclass(frozen=True, slots=True)
class Slot:
    """A place in an answer, kept for what another matter will have to say."""

    matter_id: int
    number: int

    def fill(self, *blocks: Block) -> Tell:
        return Tell(self.matter_id, Filled(self.number, blocks))


@dataclass(frozen=True, slots=True)
class PendingPart:
    """Work that fills its slot when it is done. If it is late, `meanwhile` is said instead."""

    run: Callable[[Slot], Sequence[Action]]
    meanwhile: tuple[Block, ...] = ()


@dataclass(frozen=True, slots=True)
class Section:
    blocks: tuple[Block, ...]
    is_ready: bool


@dataclass(frozen=True, slots=True)
class Frame:
    """All of an answer but what it says. `about` is the desk's own note of its subjects."""

    origin: Origin
    grounds: Grounds
    topic: str
    about: tuple[str, ...] = ()
    greeting: Block | None = None
    signature: Block | None = None
    yields: bool = True

    def around(self, blocks: Sequence[Block], files: tuple[File, ...] = ()) -> list[Send]:
        """A greeting and a signature alone are no mail."""
        whole = tuple(filter(None, (self.greeting, *blocks, self.signature)))
        if not blocks:
            return []
        send = self.origin.answer(Reply(self.grounds, self.topic, whole))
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
    pieces: Sequence[Block | PendingPart],
    now: datetime,
    files: Sequence[File] = (),
    first: Sequence[Action] = (),
) -> Start:
    """What is done `first` belongs to this matter, so that replies to its mails find it."""
    sections = tuple(
        Section(piece.meanwhile, False)
        if isinstance(piece, PendingPart)
        else Section((piece,), True)
        for piece in pieces
    )
    gathering = Gathering(frame, sections, tuple(files), now + PATIENCE)

    def opening(moment: Moment) -> Turn:
        errands = [(n, piece) for n, piece in enumerate(pieces) if isinstance(piece, PendingPart)]
        if not errands:
            given = _give(gathering)
            return replace(given, actions=[*first, *given.actions])
        work = [action for n, one in errands for action in one.run(Slot(moment.matter_id, n))]
        return Turn(gathering, "The answer waits until all that it says is true.", [*first, *work])

    return Start(ANSWER, gathering, frame.origin.sender, opening)


def _step(state: Gathering | Given, event: object, moment: Moment) -> Turn:
    match state, event:
        case Gathering(), Filled(number, blocks):
            sections = list(state.sections)
            sections[number] = Section(blocks, True)
            state = replace(state, sections=tuple(sections))
            if all(section.is_ready for section in sections):
                return _give(state)
            return Turn(state, "A part is ready, and others are not.")
        case Gathering(), TimerFired():
            return _give(state)
        case Given(frame), Filled(_, blocks):
            return Turn(state, "A part came late, and goes on its own.", frame.around(blocks))
    raise TypeError(f"{type(state).__name__} does not expect {type(event).__name__}.")


def _give(state: Gathering) -> Turn:
    blocks = [block for section in state.sections for block in section.blocks]
    reason = "The answer is written." if blocks else "There turned out to be nothing to say."
    return Turn(Given(state.frame), reason, state.frame.around(blocks, state.files))


ANSWER_KIND = MatterKind(ANSWER, _step, (Gathering, Given))
