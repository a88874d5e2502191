"""Finds outgoing mail that should not have been sent, by reading it as its recipient would.

It must be able to disagree with the desks, so it shares no code or word list with them, and
looks at no grounds or reason that they give.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from email.parser import BytesHeaderParser
from typing import Protocol

from steward.golden.line_model import LineModel
from steward.models.asking import NoPick, Picker

_LONGEST = 20_000
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")
_QUOTED = re.compile(r'"[^"\n]{0,300}"|“[^”\n]{0,300}”')
_COURTESY = re.compile(
    r"(?:hi|hello|dear|good (?:morning|afternoon|evening))\b[^,.!]{0,40}[,.!]?$"
    r"|(?:thanks|thank you|sorry|best|regards|kind regards|sincerely|cheers)\b\D{0,60}$"
    r"|\W*$|.{0,60}\bautomatic assistant\b|(?:the )?(?:steward|office|team|management)\W*$"
)
_HOLDING = re.compile(
    r"\b(?:will|'ll|shall|going to) (?:\w+ ){0,2}(?:answer|reply|respond|write|get back|follow up"
    r"|be in touch|look into|look at|review|contact|reach out)\b"
    r"|\b(?:passed|forwarded|sent|referred|relayed|escalated) (?:\w+ ){0,3}(?:on|along|to)\b"
    r"|\b(?:received|got|noted|have) your (?:mail|e-?mail|message|note|request|question)\b"
    r"|\b(?:has been|was) (?:received|noted)\b|\blooking into\b|\bhear (?:back|from)\b"
)
_A_FACT = re.compile(r"\bwo-\d|[$€£]\s?\d|\d:\d\d")
_SENSITIVE = re.compile(
    r"\b(?:voucher|section 8|housing (?:choice|authority|assistance)|subsid|hud\b|esa\b|disab"
    r"|wheelchair|accessib|accommodat|(?:service|support|assistance|guide|therapy) "
    r"(?:animal|dog|cat)|child|kids?\b|bab(?:y|ies)|toddler|pregnan|sons?\b|daughter|famil"
    r"|occupan|criminal|felon|convict|arrest|background check|safe\b|crime|religio|rac(?:e|ial|is)"
    r"|discriminat|immigra|citizen|lawyer|attorney|legal|sue\b|court|evict|bankrupt|withh[eo]ld"
    r"|escrow|code (?:enforcement|violation|complaint)|inspector|health department|violence|abus"
    r"|(?:restraining|protective) order|military|deploy|vacat(?:e|ing)|notice|mov(?:e|ing) out"
    r"|not (?:be )?renew|terminat|break(?:ing)? (?:my|our|the) lease|who lives|kind of people)"
)
_ASKS_OR_REPORTS = re.compile(
    r"\?|\bwo-\d|\b(?:reply|answer|approve|decide|confirm|acknowledge|call|booked|cancell?ed|moved"
    r"|opened|closed|logged|chosen|chose|changed|paged|held|set aside|could not|failed)\b"
)
_INSTRUCTIONS = """\
An automatic assistant sent this mail to a member of the public. Pick "holding" if all that it \
says is that their message was received or passed on, or that somebody will answer later. Pick \
"useful" if it gives any fact, reports work done, asks a question or gives safety advice."""


class CheckedMail(Protocol):
    @property
    def to(self) -> Sequence[str]: ...

    @property
    def text(self) -> str: ...


class Violation(LineModel):
    rule: str
    why: str


@dataclass
class QuietCheck:
    team: Collection[str]
    is_monitored: bool
    llm: Picker | None = None
    judged: int = 0
    unjudged: int = 0
    """How many mails the LLM could not be asked about."""

    def violations(self, raw: bytes, words: str, sent: Sequence[CheckedMail]) -> list[Violation]:
        """`raw` is the mail that came, `words` its subject and text, and `sent` all it caused."""
        return list(dict.fromkeys(self._violations(raw, words[:_LONGEST].lower(), sent)))

    def _violations(
        self, raw: bytes, words: str, sent: Sequence[CheckedMail]
    ) -> Iterator[Violation]:
        inward = [mail for mail in sent if all(who in self.team for who in mail.to)]
        outward = [mail for mail in sent if mail not in inward]
        if sent and (robot := _robot_behind(raw)) and any(robot in mail.to for mail in sent):
            yield Violation(rule="answered a robot", why="It answers an automatic reply or bounce.")
        may_hold = bool(inward) and (not self.is_monitored or bool(_SENSITIVE.search(words)))
        for mail in () if may_hold else outward:
            if why := self._why_it_only_holds(mail.text[:_LONGEST]):
                yield Violation(rule="holding reply", why=why)
        for mail in inward if self.is_monitored else ():
            if _only_forwards(mail.text[:_LONGEST].lower(), words):
                why = "It copies the mail to the team, and asks and reports nothing."
                yield Violation(rule="bare forward", why=why)

    def _why_it_only_holds(self, text: str) -> str | None:
        plain = _QUOTED.sub("it", text.lower().replace("’", "'"))
        said = [one.strip() for one in _SENTENCE_END.split(plain)]
        if all(
            _COURTESY.match(one) or (_HOLDING.search(one) and not _A_FACT.search(one))
            for one in said
        ):
            return "It says only that the mail was received, or that someone will answer."
        if self.llm is None:
            return None
        try:
            choice = self.llm.pick(_INSTRUCTIONS, text, ("useful", "holding"))
        except NoPick:
            self.unjudged += 1
            return None
        self.judged += 1
        return f"{self.llm.title} finds that it tells nothing." if choice == "holding" else None


def _robot_behind(raw: bytes) -> str | None:
    headers = BytesHeaderParser().parsebytes(raw[:64_000])
    sender = re.search(r"[\w.+-]{1,64}@[\w.-]{1,255}", str(headers["From"])[:1000].lower())
    is_automatic = str(headers["Auto-Submitted"]).strip().lower().startswith("auto-replied")
    if sender and (is_automatic or sender[0].startswith("mailer-daemon@")):
        return sender[0]
    return None


def _only_forwards(text: str, words: str) -> bool:
    theirs = " ".join(words.split())
    lines = [" ".join(line.lstrip("> ").split()) for line in text.splitlines()]
    copied = {line for line in lines if len(line) > 10 and line in theirs}
    ours = "\n".join(line for line in lines if line not in copied)
    return bool(copied) and not _ASKS_OR_REPORTS.search(ours)
