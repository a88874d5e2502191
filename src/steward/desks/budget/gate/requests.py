"""A specific request: which envelopes, how much, and from where to where."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from steward.core.money import Money
from steward.desks.budget.engine.plans import Way
from steward.desks.budget.gate import vocabulary as words
from steward.desks.budget.gate.amounts import Amount, find_amounts
from steward.desks.budget.gate.modifiers import Modifiers
from steward.desks.budget.gate.names import Fit, Mention, find_mentions

# Names and amounts are replaced by these, so that "Late Fees" is not late and "401k" no amount.
_NAME, _SUM = "\ue000", "\ue001"
_FILLER = r"(?:(?:the|my|our)\s+)?[^\w\n\ue000\ue001]{0,4}"
_ARROW = r"(?:-{1,2}>|=>|→|➡|⇒|➔)"
_FROM = re.compile(rf"\b(?:from|out of|using|off)\b:?\s*{_FILLER}$")
_TO = re.compile(rf"(?:\b(?:to|into|towards?|onto)\b:?|{_ARROW})\s*{_FILLER}$")
_LOOSELY_TO = re.compile(rf"\b(?:in|for|cover|fund|give|top up|top off|fix)\s+{_FILLER}$")
_LOOSELY_FROM = re.compile(rf"\b(?:use|with|{_SUM}+ of)\s+{_FILLER}$")
_GIVES = re.compile(
    rf"[^\w\n]{{0,4}}(?:{_SUM}+\s*)?(?:{_ARROW}|(?:to|into)\s+{_FILLER}{_NAME}|gave\b)"
)
_RECEIVES = re.compile(r"\W{0,3}(?:received|got)\b")
_END_LINES = re.compile(rf"(?ms)^\W*from:\W*{_NAME}.*^\W*to:|^\W*to:\W*{_NAME}.*^\W*from:")
_SPARE_IT = re.compile(
    r"\b(?:(?:don'?t|do not|never|without|rather not) (?:touch|use|using|touching|raid"
    r"|(?:take|taking|pull|borrow)(?: it| that| any\w*| money)? (?:from|out of))"
    rf"|not (?:from|out of)|except|anything but)\s+{_FILLER}(?:{_NAME}+,? (?:or|and) )?$"
)
_LEFT_ALONE = re.compile(r" alone\b")
_STRANGE_END = re.compile(r"\b(?:from|out of|to|into):?\s+(?:(?:the|my|our)\s+)?([^\W\d_]{3,30})\b")


class Want(StrEnum):
    FIX = "fix"
    MOVE = "move"
    MOVED = "moved"
    DEPOSIT = "deposit"


@dataclass(frozen=True, slots=True)
class Doubt:
    """Words that fit several envelopes, or none. They stand in the request in place of a name."""

    typed: str
    candidates: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Request:
    want: Want = Want.FIX
    mentions: tuple[str, ...] = ()
    source: str | None = None
    target: str | None = None
    amount: Money | None = None
    way: Way | None = None
    spared: tuple[str, ...] = ()
    """Envelopes that must not give."""
    modifiers: Modifiers = field(default_factory=Modifiers)
    doubts: tuple[Doubt, ...] = ()
    unclear_amount: str | None = None

    @property
    def scope(self) -> tuple[str, ...]:
        """The primary envelope first."""
        return tuple(name for name in self._named if name not in self._doubted)

    @property
    def primary(self) -> str | None:
        first = next(iter(self._named), None)
        return None if first in self._doubted else first

    @property
    def _named(self) -> list[str]:
        ends = [name for name in (self.target, self.source) if name is not None]
        return list(dict.fromkeys([*ends, *self.mentions]))

    @property
    def _doubted(self) -> set[str]:
        return {doubt.typed for doubt in self.doubts}

    def settled(self, doubt: Doubt, name: str) -> "Request":
        def meant(word: str) -> str:
            return name if word == doubt.typed else word

        return replace(
            self,
            mentions=tuple(map(meant, self.mentions)),
            source=self.source and meant(self.source),
            target=self.target and meant(self.target),
            doubts=tuple(other for other in self.doubts if other != doubt),
        )


@dataclass(frozen=True, slots=True)
class Reading:
    request: Request
    rest: str
    """The text in lower case, with names and amounts blanked out."""
    is_specific: bool
    confidence: float
    evidence: str


def read_request(
    text: str, names: Sequence[str], currency: str, *, answering: bool = False
) -> Reading:
    """When `answering` a question of ours, a bare number or "Dining to Gifts" is enough."""
    lowered = words.plain(text).replace(_NAME, " ").replace(_SUM, " ")
    mentions = _worth_keeping(find_mentions(text, names), lowered)
    rest = _blank(lowered, mentions, _NAME)
    amounts = find_amounts(rest, currency, expected=answering)
    rest = _blank(rest, amounts, _SUM)

    spared = [mention for mention in mentions if _is_spared(mention, rest)]
    wanted = [mention for mention in mentions if mention not in spared]

    verb = words.MOVED.search(rest) or words.TO_MOVE.search(rest)
    is_marked = re.search(_ARROW, rest) or _END_LINES.search(rest) or (amounts and _has_end(rest))
    is_transfer = (verb or is_marked or answering) and (
        spared or not words.NOT_TO_MOVE.search(rest)
    )
    source, target = _ends(wanted, rest) if is_transfer else (None, None)
    timing = words.TIMING.search(rest)
    want = _want(rest, source, target, has_problem=bool(timing))
    doubts = [Doubt(_label(m), m.candidates) for m in wanted if len(m.candidates) > 1]
    if want is not Want.FIX and (stranger := _strange_end(rest, text, source, target)):
        doubts.append(Doubt(stranger, ()))
        source, target = (source, stranger) if source else (stranger, target)
    # In "Groceries is $80 short, move $50 from Dining", the order's own amount counts.
    ordered = [a for a in amounts if verb and want is not Want.FIX and a.start > verb.start()]
    amount = next(iter(ordered or amounts), None)

    request = Request(
        want,
        tuple(dict.fromkeys(map(_label, wanted))),
        source,
        target,
        amount.money if amount else None,
        _way(rest, answering),
        tuple(name for mention in spared for name in mention.candidates),
        doubts=tuple(dict.fromkeys(doubts)),
        unclear_amount=amount.typed if amount and amount.money is None else None,
    )
    clues = {"an amount": amounts, "a timing word": timing, "a transfer": source and target}
    evidence = " and ".join(clue for clue, found in clues.items() if found)
    worst = max((mention.fit for mention in mentions), default=Fit.EXACT)
    confidence = 0.5 if doubts else 0.95 if worst <= Fit.PLURAL else 0.8
    return Reading(request, rest, bool(wanted and evidence), confidence, evidence)


def _worth_keeping(mentions: list[Mention], lowered: str) -> list[Mention]:
    """One word of a longer name counts only if nothing fits better, or as a transfer's end."""
    if all(mention.fit is Fit.PART for mention in mentions):
        return mentions

    def is_an_end(mention: Mention) -> bool:
        before, after = lowered[: mention.start][-40:], lowered[mention.end :]
        gives = re.match(rf"\s*(?:{_ARROW}|to\b|into\b)", after)
        return bool(_FROM.search(before) or _TO.search(before) or gives)

    return [m for m in mentions if m.fit is not Fit.PART or " " in m.typed or is_an_end(m)]


def _label(mention: Mention) -> str:
    return mention.candidates[0] if len(mention.candidates) == 1 else f'"{mention.typed}"'


def _blank(text: str, spans: Sequence[Mention | Amount], mark: str) -> str:
    for span in spans:
        text = text[: span.start] + mark * (span.end - span.start) + text[span.end :]
    return text


def _has_end(rest: str) -> bool:
    return bool(re.search(rf"\b(?:from|to|into)\s+{_FILLER}{_NAME}", rest))


def _ends(mentions: list[Mention], rest: str) -> tuple[str | None, str | None]:
    def first(
        before: re.Pattern[str], after: re.Pattern[str] | None, but: str | None
    ) -> str | None:
        for mention in mentions:
            fits = before.search(rest[: mention.start][-40:]) or (
                after and after.match(rest, mention.end)
            )
            if fits and _label(mention) != but:
                return _label(mention)
        return None

    source = first(_FROM, _GIVES, None) or first(_LOOSELY_FROM, None, None)
    target = first(_TO, _RECEIVES, source) or first(_LOOSELY_TO, None, source)
    others = list(dict.fromkeys(_label(m) for m in mentions if _label(m) != source))
    if source and not target and len(others) == 1:  # "Groceries is short. Take it from Dining."
        target = others[0]
    return source, target


def _is_spared(mention: Mention, rest: str) -> bool:
    return bool(
        _SPARE_IT.search(rest[: mention.start][-60:]) or _LEFT_ALONE.match(rest, mention.end)
    )


def _want(rest: str, source: str | None, target: str | None, has_problem: bool) -> Want:
    is_done = words.MOVED.search(rest) and not words.NOT_TO_MOVE.search(rest)
    if is_done and not words.WANTED_MOVED.search(rest):
        return Want.MOVED if source or target or not has_problem else Want.FIX
    orders_a_sum = re.search(rf"\b(?:add|move|put|transfer|send) {_SUM}", rest)
    return Want.MOVE if source or (target and (orders_a_sum or not has_problem)) else Want.FIX


def _strange_end(rest: str, text: str, source: str | None, target: str | None) -> str | None:
    """The other end of a transfer, if it names no envelope: guessing one would be worse."""
    if bool(source) == bool(target):
        return None
    wanted = ("to", "into") if source else ("from", "out")
    for match in _STRANGE_END.finditer(rest):
        after = rest[match.start(1) :]
        is_known = match[1] in words.EVERYDAY_WORDS or words.TO_MOVE.match(after)
        if match[0].startswith(wanted) and not (is_known or words.POOL.match(after)):
            return f'"{text[match.start(1) : match.end(1)]}"'
    return None


def _way(rest: str, answering: bool) -> Way | None:
    if words.EACH_DEPOSIT.search(rest) or (answering and words.RULE.search(rest)):
        return Way.SHARE
    if words.ROUTING.search(rest) and (answering or words.TO_MOVE.search(rest)):
        return Way.REROUTE
    return Way.TRANSFER if answering and words.TRANSFER_NOW.search(rest) else None
