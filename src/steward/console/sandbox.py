"""A sample desk that a visitor writes to. Its answers come from the real pipeline."""

from dataclasses import dataclass, field
from datetime import timedelta
from threading import Lock
from typing import Self

from steward.demo.scenes import Play
from steward.demo.stage import InboxMail, Stage
from steward.runtime.intake import take
from steward.runtime.outcomes import Outcome


@dataclass(frozen=True, slots=True)
class VisitorMail:
    """A mail of the visitor's."""

    sender: str
    subject: str
    text: str
    mail_id: int
    outcome: Outcome


@dataclass
class Sandbox:
    stage: Stage
    ideas: tuple[str, ...] = ()
    sender: str = ""
    """Whom the visitor last wrote a new mail as."""
    _entries: list[VisitorMail | InboxMail] = field(default_factory=list)
    _lock: Lock = field(default_factory=Lock)

    @classmethod
    def after(cls, play: Play, stage: Stage) -> Self:
        """Takes over a stage on which the play's scenes are over."""
        play.leave_work(stage)
        stage.collect()
        return cls(stage, play.ideas)

    def conversation(self) -> list[VisitorMail | InboxMail]:
        """Oldest first. An entry keeps its number."""
        with self._lock:
            self._entries += self.stage.collect()
            return list(self._entries)

    def write(self, sender: str, subject: str, text: str, answering: InboxMail | None) -> None:
        with self._lock:
            self._entries += self.stage.collect()
            self.sender = self.sender if answering else sender
            mail = self.stage.write(sender, text, subject, answering=answering)
            outcome = self.stage.deliver(mail)
            stored = take(self.stage.home, self.stage.hosted, mail.as_bytes())  # Finds its number.
            self._entries.append(
                VisitorMail(sender, str(mail["Subject"]), text, stored.mail_id, outcome)
            )

    def pass_a_day(self) -> None:
        with self._lock:
            self.stage.pass_time(timedelta(days=1))
