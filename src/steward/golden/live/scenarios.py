"""Turns golden cases into mail that the second mailbox can send, and that names nobody else."""

import re
from collections import Counter
from dataclasses import dataclass

from steward.golden.cases import Case, Earlier, Side, SyntheticMail
from steward.golden.labels import Action
from steward.golden.sets import GoldenSet
from steward.golden.synthetic_mail import raw_of
from steward.mail import read, readable

_ADDRESS = re.compile(r"(?<![\w.+'%-])[\w.+'%-]++@[\w.-]*\w")
_MARKS_OF_A_MACHINE = ("Auto-Submitted", "Precedence", "List-Id", "X-Autoreply")


@dataclass(frozen=True, slots=True)
class Scenario:
    case: str
    intent: str
    action: Action
    mails: tuple[SyntheticMail, ...]
    """Each answers the desk's last reply. Only the last one is judged."""


def scenarios(golden: GoldenSet, sender: str, role: str, address: str) -> list[Scenario]:
    """For each labelled case whose sender had this role. The intents take turns."""
    truths, found = golden.truths(), []
    turn: Counter[str] = Counter()
    for case in sorted(golden.cases(), key=lambda case: case.id):
        truth = truths[case.id]
        steps: list[Case | Earlier] = [one for one in case.thread if one.side is Side.INBOUND]
        steps.append(case)
        is_ours_to_play = case.role == role and all(one.verified for one in steps)
        has_the_team = any(one.side is Side.TEAM for one in case.thread)
        if truth.intent and truth.action and is_ours_to_play and not has_the_team:
            mails = [_retold(golden, one, sender, address) for one in steps]
            if all(mails):
                turn[truth.intent] += 1
                told = tuple(filter(None, mails))
                found.append(
                    (turn[truth.intent], Scenario(case.id, truth.intent, truth.action, told))
                )
    return [scenario for _, scenario in sorted(found, key=lambda pair: pair[0])]


def _retold(
    golden: GoldenSet, item: Case | Earlier, sender: str, address: str
) -> SyntheticMail | None:
    """None if its point lies in what is not sent: a file, a forward, or who else it names."""
    if (mail := readable(raw_of(golden, item, address))) is None:
        return None
    is_shared = bool({*mail.cc, *mail.reply_to} - {mail.sender}) or len(mail.to) > 1
    if mail.attachments or mail.forward or is_shared:
        return None
    written = SyntheticMail(
        sender=sender,
        subject=_ADDRESS.sub(sender, mail.subject),
        text=_ADDRESS.sub(sender, mail.text),
        headers={name: mail.header(name) for name in _MARKS_OF_A_MACHINE if mail.header(name)},
    )
    again = read(raw_of(golden, Earlier(mail=written, at=item.at), address))
    return written if bool(again.machine) == bool(mail.machine) else None
