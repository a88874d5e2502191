"""The actions that send mail, and the `Reply` that they carry, which always has grounds."""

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
    """The subject line, which is used unless the mail answers one that has a subject."""
    blocks: tuple[Block, ...]

    def __post_init__(self) -> None:
        if not isinstance(self.grounds, Grounds):
            raise TypeError(f"A reply needs grounds, not {self.grounds!r}.")
        if not self.blocks or not all(block.lines and all(block.lines) for block in self.blocks):
            raise ValueError("A reply must say something in each of its parts.")

    def ending_with(self, block: Block) -> "Reply":
        """Adds a block at the end of the reply, but above any footnotes."""
        said = max((at for at, one in enumerate(self.blocks) if one.kind != "note"), default=-1) + 1
        return Reply(self.grounds, self.topic, (*self.blocks[:said], block, *self.blocks[said:]))


@dataclass(frozen=True, slots=True)
class Verify:
    """An action that checks grounds now, for words that will be sent later in a joint answer."""

    grounds: Grounds


def reply(grounds: Grounds, topic: str, *blocks: Block | None) -> Reply:
    """Builds a reply. Blocks that are None are left out, which makes optional parts easy."""
    return Reply(grounds, topic, tuple(block for block in blocks if block is not None))


@dataclass(frozen=True, slots=True)
class Origin:
    """The parts of an incoming mail that are needed to answer it, now or days later."""

    sender: str
    subject: str
    references: tuple[str, ...]
    """The Message-IDs of the thread, oldest first and ending with the mail's own."""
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
    """An action that sends a mail. It answers `origin`, or starts a new thread if there is none."""

    to: tuple[str, ...]
    reply: Reply
    origin: Origin | None = None
    follows: int | None = None
    """The id of a matter whose thread this mail continues, although it is not an answer."""
    files: tuple[File, ...] = ()
    tag: str | None = None
    """With a tag, the matter that sends it is told `Delivered` or `Undelivered`."""
    yields: bool = False
    """Whether the mail is dropped if a person on the team answers its thread before it leaves."""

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
    """An action that marks a mail as unanswered on purpose. The watchdog reports any other."""

    needs_a_look: bool = False
    """Whether a person should look at the mail, which puts it at the top of the digest."""
