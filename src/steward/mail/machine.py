"""Recognise mail that no person is waiting to have answered."""

from dataclasses import dataclass
from enum import StrEnum

from steward.mail.mime import Part


class MachineKind(StrEnum):
    BOUNCE = "bounce"
    DELAY = "delay"
    AUTO_REPLY = "auto_reply"
    RECEIPT = "receipt"
    FEEDBACK = "feedback"
    LIST = "list"
    NOTIFICATION = "notification"
    CALENDAR = "calendar"
    REACTION = "reaction"


@dataclass(frozen=True, slots=True)
class Machine:
    kind: MachineKind
    reason: str
    about: tuple[str, ...] = ()
    failed: tuple[str, ...] = ()


def recognise(root: Part) -> Machine | None:
    if root.content_type == "multipart/report":
        return Machine(MachineKind.BOUNCE, "It is a delivery report.", root.headers.references())
    if root.headers.keyword("auto-submitted") not in ("", "no"):
        return Machine(MachineKind.AUTO_REPLY, "The sender marked it as automatic.")
    if "list-id" in root.headers:
        return Machine(MachineKind.LIST, "It came through a mailing list.")
    return None
