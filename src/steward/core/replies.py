"""What we may say, and to whom. A reply cannot be built without grounds."""

from collections.abc import Iterable
from dataclasses import dataclass

from steward.core.grounds import Grounds
from steward.mail import Mail, base_subject
from steward.mail.compose import File
from steward.mail.document import Block


@dataclass(frozen=True, slots=True)
class Reply:
    grounds: Grounds
    topic: str
    """The subject, where there is none to answer."""
    blocks: tuple[Block, ...]

    def __post_init__(self) -> None:
        if not isinstance(self.grounds, Grounds):
            raise TypeError(f"A reply needs grounds, not {self.grounds!r}.")
        if not self.blocks or not all(block.lines and all(block.lines) for block in self.blocks):
            raise ValueError("A reply must say something in each of its parts.")

    def ending_with(self, block: Block) -> "Reply":
        """Only the notes at its foot stay below the block."""
        said = max((at for at, one in enumerate(self.blocks) if one.kind != "note"), default=-1) + 1
        return Reply(self.grounds, self.topic, (*self.blocks[:said], block, *self.blocks[said:]))


@dataclass(frozen=True, slots=True)
class Verify:
    """Has the commit check grounds now, for words that will leave later in a joint answer."""

    grounds: Grounds


def reply(grounds: Grounds, topic: str, *blocks: Block | None) -> Reply:
    """A block that is None is left out, so that optional parts can stand in their place."""
    return Reply(grounds, topic, tuple(block for block in blocks if block is not None))


@dataclass(frozen=True, slots=True)
class Origin:
    """As much of a mail as it takes to answer it, now or days later."""

    sender: str
    subject: str
    references: tuple[str, ...]
    """Oldest first, ending with the mail's own id."""
    copied: tuple[str, ...] = ()
    """Trusted people who were on the mail, and so see the answer too."""

    @classmethod
    def of(cls, mail: Mail, sender: str, trusted: Iterable[str]) -> "Origin":
        own_id = (mail.message_id,) if mail.message_id else ()
        others = {*mail.to, *mail.cc} - {sender}
        return cls(
            sender,
            base_subject(mail.subject),
            (*reversed(mail.references), *own_id) if own_id else (),
            tuple(address for address in trusted if address in others),
        )

    def answer(self, reply: Reply, *, also: Iterable[str] = ()) -> "Send":
        return Send(tuple(dict.fromkeys((self.sender, *self.copied, *also))), reply, self)


@dataclass(frozen=True, slots=True)
class Send:
    """With no origin, the mail starts a thread of its own."""

    to: tuple[str, ...]
    reply: Reply
    origin: Origin | None = None
    follows: int | None = None
    """A matter in whose thread the mail goes on, though it answers nobody."""
    files: tuple[File, ...] = ()
    tag: str | None = None
    """With a tag, the matter that sends it is told `Delivered` or `Undelivered`."""
    yields: bool = False
    """It is dropped if a person on the team answers its thread before it leaves."""

    @property
    def subject(self) -> str:
        if self.origin and self.origin.subject:
            return f"Re: {self.origin.subject}"
        return self.reply.topic


@dataclass(frozen=True, slots=True)
class Alert:
    """Tells the desk's operators, at most once a day for each `cause`."""

    cause: str
    reply: Reply
    unreachable: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Quiet:
    """Marks the mail's silence as designed. Without it, the watchdog reports the silence."""

    needs_a_look: bool = False
    """Nobody has dealt with the mail, so it heads the digest."""
